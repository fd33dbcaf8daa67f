"""Where one sentence ends and the next begins."""

import re
from collections.abc import Iterator

from groundrules.request.inline import masked
from groundrules.text.patterns import lazy
from groundrules.text.words import runs_on

_BOUNDARY = lazy(r"[(\[]|[)\]]|(?<![.!?])[.!?]++[\"”')]{0,2}\s++|[。！？]++[”」）]?\s*+")
_ENUMERATOR = lazy(r"(?:^|[:;.] )\d{1,2}\.$")
_UNFINISHED = lazy(
    r"(?:[,(/+→—-]|\b(?:an?|the|of|to|in|on|for|and|or|with|that|is|are|by|from|as|at|be|if|when|than|but|its|via))$"
)
_LONGEST_ASIDE = 200
_NARROWEST_WRAP, _WIDEST_WRAP = 56, 130


def sentences(text: str) -> Iterator[tuple[int, str]]:
    """Each sentence, after the number of line breaks that come before it."""
    mask, start, breaks, opened = masked(text), 0, 0, []
    for match in _BOUNDARY.finditer(mask):
        if match[0] in "([":
            opened.append(match.start())
            continue
        if opened and (")" in match[0] or "]" in match[0]):
            opened.pop()
        is_aside = bool(opened) and match.start() - opened[-1] < _LONGEST_ASIDE
        if match[0] not in ")]" and not is_aside and _ends_sentence(mask, match):
            yield breaks, text[start : match.end()].strip()
            breaks += text.count("\n", start, match.end())
            start = match.end()
    if text[start:].strip():
        yield breaks, text[start:].strip()


def _ends_sentence(text: str, stop: re.Match[str]) -> bool:
    after = stop.start() + len(stop[0].rstrip())
    before = text[max(0, stop.start() - 10) : after]
    following = text[stop.end() : stop.end() + 1]
    if before.endswith(('"', "”", ")", "'")) and following.islower():
        return False
    is_operator = before[-2:-1].isspace() and following.islower()
    is_mark = is_operator or following == "→" or before.endswith("...") or _ENUMERATOR.search(before)
    return not (is_mark or runs_on(text, after))


def is_wrapped(line: str, following: str, width: int, *, may_be_title: bool = False) -> bool:
    """Whether a line runs on into the next, in a paragraph whose longest line has `width` characters."""
    if _UNFINISHED.search(line[-8:]) or line.count("`") % 2 or following.startswith(("I want ", "So that ")):
        return True
    word = following.partition(" ")[0]
    was_full = width <= _WIDEST_WRAP and len(line) + len(word) >= max(width - 8, _NARROWEST_WRAP)
    if may_be_title:
        return was_full and not word.istitle()
    return was_full or word[:1].islower()
