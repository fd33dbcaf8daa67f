"""Splits text into sentences. Abbreviations, asides in brackets and code spans end none."""

import re
from collections.abc import Iterator

from groundrules.text.code_spans import code_hidden
from groundrules.text.patterns import lazy

_BOUNDARY = lazy(r"[(\[]|[)\]]|(?<![.!?])[.!?]++[\"”')]{0,2}\s++|[。！？]++[”」）]?\s*+")
_ENUMERATOR = lazy(r"(?:^|[:;.] )\d{1,2}\.$")
_NEVER_LAST = lazy(
    r"(?i)\b(?:e\.? ?g|i\.? ?e|vs|cf|approx|incl|excl|esp|resp|fig|eq|mr|mrs|dr|prof|v|ver|al|viz|z\. ?b|т\. ?[едп]"
    r"|напр)\.$"
)
INITIALS = lazy(r"(?<![\w./])(?:(?:[^\W\d_]\.){2,}|[A-Z]\. [A-Z]\.|St\.|Ph\.D\.)$|(?<=\d)[ap]\.m\.$")
_SHORTENED = lazy(
    r"(?i)\b(?:etc|m(?:in|ax)s?|avg|nos?|nr|ca|est|hrs?|secs?|qty|dept|misc|inc|ltd|corp|rd|ave"
    r"|jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec)\.$"
)
_SMALL_WORD = lazy(r"[^\W\d_]++(?![\w(/]|\.\w)")  # not `main.py` or `get_user`
_SUBJECT = lazy(
    r"(?:The|An?|It|Its|This|These|They|We|I|You|Each|Every|All|No|If|When|i|we)\b(?![.-])"
    r"|(?!(?:and|or|but|that|which|who|it|they)\b)[\w-]+ (?:is|are|has|does|can|must|shall|should|will)\b"
)
_LONGEST_ASIDE = 200


def split_sentences(text: str) -> list[str]:
    """Return the sentences of a text, each with its closing mark. An empty text has none."""
    return [sentence for _, sentence in sentences(text)]


def sentences(text: str) -> Iterator[tuple[int, str]]:
    """Yield each sentence, after the number of line breaks that come before it."""
    mask, start, breaks, opened = code_hidden(text), 0, 0, []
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


def runs_on(text: str, after: int) -> bool:
    """Tell whether the sentence goes on past the full stop that stands just before `after`."""
    before, rest = text[max(after - 12, 0) : after], text[after : after + 60].lstrip()
    if not before.endswith("."):
        return False
    if _NEVER_LAST.search(before):
        return True
    if _SUBJECT.match(rest):
        return False
    if INITIALS.search(before) or (before[-2:-1].isupper() and INITIALS.match(f"{before[-2:]} {rest[:2]}")):
        return True
    is_small = bool((word := _SMALL_WORD.match(rest)) and word[0].islower())
    if _SHORTENED.search(before):
        return is_small or rest[:1].isdecimal()
    return is_small and not text[:1].islower()  # some people type no capitals at all
