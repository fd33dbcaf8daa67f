"""Comparing and shortening people's sentences."""

import functools
import re
from collections.abc import Iterable

_COMMON = frozenset(
    re.findall(
        r"\w+",
        """about add after all also and any are been before but can could did does each for from get given has have how
        into its just make may more must new not now only other our out shall should some such than that the their them
        then there these they this use user want was were what when where which while who will with would you your""",
    )
)
_WORD = re.compile(r"[\u3040-\u9fff\uac00-\ud7af]|[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[^\W\d_]+")
_ENDING = re.compile(r"(?<=...)(ations?|ing|ed|es|e|(?<!s)s)$")
_SENTENCE_END = re.compile(r"(?<=[.!?。])(?<!e\.g\.)(?<!i\.e\.)\s+")
_CLAUSE_END = re.compile(r"[.;:,。；，](?=\s)| \(| [-–—] | (?:so that|so|which|that|because|when|if|instead|in order) ")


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


def sentence(text: str) -> str:
    """With a full stop, so that it can be followed by another."""
    return text if not text or text[-1] in ".!?:;。！？…" else f"{text}."


def first_sentences(text: str, limit: int) -> str:
    """As many whole sentences as have `limit` words; a longer first one is cut."""
    kept: list[str] = []
    for part in _SENTENCE_END.split(text):
        if len(kept) + len(part.split()) > limit:
            return " ".join(kept) if kept else f"{' '.join(part.split()[:limit])}…"
        kept += part.split()
    return text


def headline(text: str, width: int = 72) -> str:
    """The text, or its opening clause where it is too long for a title."""
    text = " ".join(text.split())
    if len(text) <= width:
        return text.removesuffix(".") if not text.endswith("..") else text
    ends = [m.start() for m in _CLAUSE_END.finditer(text, 0, width + 12) if text.count("`", 0, m.start()) % 2 == 0]
    if fitting := [end for end in ends if width // 3 <= end <= width]:
        return text[: fitting[-1]]
    cut = text[:width].rpartition(" ")[0] or text[:width]
    return f"{cut}{'`' * (cut.count('`') % 2)}…"
