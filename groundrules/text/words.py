"""Comparing and shortening people's sentences."""

import functools
import itertools
import re
from collections.abc import Iterable

from groundrules.text.patterns import lazy

_COMMON = frozenset(
    re.findall(
        r"\w+",
        """about add after all also and any are been before but can could did does each for from get given has have how
        into its just make may more must new not now only other our out shall should some such than that the their them
        then there these they this use user want was were what when where which while who will with would you your""",
    )
)
_WORD = lazy(r"[\u3040-\u9fff\uac00-\ud7af]|[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[^\W\d_]+")
_ENDING = lazy(r"(?<=...)(ations?|ing|ed|es|e|(?<!s)s)$")
_SENTENCE_END = lazy(r"(?<=[.!?。])\s+")
_NEVER_LAST = lazy(
    r"(?i)\b(?:e\.? ?g|i\.? ?e|vs|cf|approx|incl|excl|esp|resp|fig|eq|mr|mrs|dr|prof|v|ver|al|viz|z\. ?b|т\. ?[едп]"
    r"|напр)\.$"
)
_INITIALS = lazy(r"(?<![\w./])(?:(?:[^\W\d_]\.){2,}|[A-Z]\. [A-Z]\.|St\.|Ph\.D\.)$|(?<=\d)[ap]\.m\.$")
_SHORTENED = lazy(
    r"(?i)\b(?:etc|m(?:in|ax)s?|avg|nos?|nr|ca|est|hrs?|secs?|qty|dept|misc|inc|ltd|corp|rd|ave"
    r"|jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec)\.$"
)
_SMALL_WORD = lazy(r"[^\W\d_]++(?![\w(/]|\.\w)")  # not `main.py` or `get_user`
_SUBJECT = lazy(
    r"(?:The|An?|It|Its|This|These|They|We|I|You|Each|Every|All|No|If|When|i|we)\b(?![.-])"
    r"|(?!(?:and|or|but|that|which|who|it|they)\b)[\w-]+ (?:is|are|has|does|can|must|shall|should|will)\b"
)
_CODE = lazy(r"(?<!`)(`{1,3})(?!`).{1,400}?(?<!`)\1(?!`)")
_CLAUSE_END = lazy(
    r"[.;:,。；，](?=\s)| \((?=[^()]*\)\.?$)| [-–—] | (?:so that|so|which|that|because|when|if|instead|in order) "
)


@functools.lru_cache(maxsize=8192)
def terms(text: str) -> frozenset[str]:
    """The words that tell what a text is about, cut to their stems."""
    words = (word.lower() for word in _WORD.findall(text))
    return frozenset(_ENDING.sub("", w) for w in words if w not in _COMMON and (len(w) > 2 or not w.isascii()))


def folded(text: str) -> str:
    """The same for texts that differ only in case, spacing and the marks around words."""
    return " ".join(re.sub(r"[`*_\"'.,;:!]", " ", text.casefold()).split())


def distinct(texts: Iterable[str]) -> list[str]:
    firsts: dict[str, str] = {}
    for text in texts:
        firsts.setdefault(folded(text), text)
    return list(firsts.values())


def without_echoes(texts: list[str]) -> list[str]:
    """Without the first, a title, where the next says the same and more."""
    return texts[1:] if len(texts) > 1 and terms(texts[0]) and terms(texts[0]) <= terms(texts[1]) else texts


def sentence(text: str) -> str:
    """With a full stop, so that it can be followed by another."""
    return (
        text if not text or text[-1] in ".!?:;。！？…" else text + ("。" if "\u3040" <= text[-1] <= "\u9fff" else ".")
    )


def runs_on(text: str, after: int) -> bool:
    """Whether the sentence goes on past the full stop that stands just before `after`."""
    before, rest = text[max(after - 12, 0) : after], text[after : after + 60].lstrip()
    if not before.endswith("."):
        return False
    if _NEVER_LAST.search(before):
        return True
    if _SUBJECT.match(rest):
        return False
    if _INITIALS.search(before) or (before[-2:-1].isupper() and _INITIALS.match(f"{before[-2:]} {rest[:2]}")):
        return True
    is_small = bool((word := _SMALL_WORD.match(rest)) and word[0].islower())
    if _SHORTENED.search(before):
        return is_small or rest[:1].isdecimal()
    return is_small and not text[:1].islower()  # some people type no capitals at all


def unstopped(text: str) -> str:
    """Without its last full stop, unless that belongs to initials."""
    return text if text.endswith("..") or _INITIALS.search(text[-12:]) else text.removesuffix(".")


def first_sentences(text: str, limit: int) -> str:
    """As many whole sentences as have `limit` words; a longer first one is cut."""
    kept: list[str] = []
    gaps = _SENTENCE_END.finditer(text)
    ends = (gap.end() for gap in gaps if not (runs_on(text, gap.start()) or _is_in_code(text, gap.start())))
    for part in (text[start:end] for start, end in itertools.pairwise(itertools.chain([0], ends, [len(text)]))):
        if len(kept) + len(part.split()) > limit:
            return " ".join(kept) if kept else _cut(" ".join(part.split()[:limit]))
        kept += part.split()
    return text


def headline(text: str, width: int = 72) -> str:
    """The text, or its opening clause where it is too long for a title."""
    text = " ".join(text.split())
    if len(text) <= width:
        return unstopped(text)
    marks = _CLAUSE_END.finditer(text[:1000])
    ends = [m.start() for m in marks if not (runs_on(text, m.end()) or _is_in_code(text, m.start()))]
    if fitting := [end for end in ends if width // 3 <= end <= width]:
        return unstopped(text[: fitting[-1] + (text[fitting[-1]] == ".")])
    return _cut(text[:width].rpartition(" ")[0] or text[:width])


def _is_in_code(text: str, place: int) -> bool:
    return any(span.start() < place < span.end() for span in _CODE.finditer(text, max(place - 2000, 0), place + 2000))


def _cut(start: str) -> str:
    """A code span that is cut open is closed."""
    opened = re.search("`+", _CODE.sub("", start))
    return f"{start}{' ' * (len(opened[0]) > 1) + opened[0] if opened else ''}…"
