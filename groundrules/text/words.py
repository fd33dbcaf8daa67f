"""Compares and shortens people's sentences."""

import functools
import re
from collections.abc import Iterable

from groundrules.text.code_spans import CODE_SPAN, code_hidden
from groundrules.text.patterns import lazy
from groundrules.text.sentences import INITIALS, runs_on, sentences
from groundrules.text.stems import stem, without_ation

_COMMON = frozenset(
    re.findall(
        r"\w+",
        """about add after all also and any are been before but can could did does each for from get given has have how
        into its just make may more must new not now only other our out shall should some such than that the their them
        then there these they this use user want was were what when where which while who will with would you your""",
    )
)
_WORD = lazy(r"[\u3040-\u9fff\uac00-\ud7af]|[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[^\W\d_]+")
_CLAUSE_END = lazy(
    r"[.;:,。；，](?=\s)| \((?=[^()]*\)\.?$)| [-–—] | (?:so that|so|which|that|because|when|if|instead|in order) "
)


@functools.lru_cache(maxsize=8192)
def terms(text: str) -> frozenset[str]:
    """Return the words that tell what a text is about, cut to their stems."""
    words = (word.lower() for word in _WORD.findall(text))
    telling = (word for word in words if word not in _COMMON and (len(word) > 2 or not word.isascii()))
    return frozenset(without_ation(stem(word)) for word in telling)


def folded(text: str) -> str:
    """Return a key that is the same for texts that differ only in case, spacing and the marks around words."""
    return " ".join(re.sub(r"[`*_\"'.,;:!]", " ", text.casefold()).split())


def distinct(texts: Iterable[str]) -> list[str]:
    firsts: dict[str, str] = {}
    for text in texts:
        firsts.setdefault(folded(text), text)
    return list(firsts.values())


def without_echoes(texts: list[str]) -> list[str]:
    """Drop the first text, a title, if the second says the same and more."""
    return texts[1:] if len(texts) > 1 and terms(texts[0]) and terms(texts[0]) <= terms(texts[1]) else texts


def sentence(text: str) -> str:
    """End the text with a full stop, so that another sentence can follow it."""
    return (
        text if not text or text[-1] in ".!?:;。！？…" else text + ("。" if "\u3040" <= text[-1] <= "\u9fff" else ".")
    )


def unstopped(text: str) -> str:
    """Drop the text's last full stop, unless that belongs to initials."""
    return text if text.endswith("..") or INITIALS.search(text[-12:]) else text.removesuffix(".")


def first_sentences(text: str, limit: int) -> str:
    """Return as many whole sentences as fit in `limit` words. A longer first sentence is cut."""
    kept: list[str] = []
    for _, part in sentences(text):
        if len(kept) + len(part.split()) > limit:
            return " ".join(kept) if kept else _cut(" ".join(part.split()[:limit]))
        kept += part.split()
    return text


def headline(text: str, width: int = 72) -> str:
    """Return the text, or its opening clause if it is too long for a title."""
    text = " ".join(text.split())
    if len(text) <= width:
        return unstopped(text)
    marks = _CLAUSE_END.finditer(code_hidden(text[:3000])[:1000])
    ends = [m.start() for m in marks if not runs_on(text, m.end())]
    if fitting := [end for end in ends if width // 3 <= end <= width]:
        return unstopped(text[: fitting[-1] + (text[fitting[-1]] == ".")].removesuffix(","))
    return _cut(text[:width].rpartition(" ")[0] or text[:width])


def _cut(start: str) -> str:
    """Mark the text as cut off, and close a code span that the cut left open."""
    opened = re.search("`+", CODE_SPAN.sub("", start))
    if not opened:
        return f"{start}…"
    return f"{start}`…" if opened[0] == "`" else f"{start} {opened[0]}…"
