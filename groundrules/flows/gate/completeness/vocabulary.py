"""Tells the words that name something from those that could stand in any ticket."""

import functools
import re

from groundrules.flows.gate.word_lists import pattern, term_list
from groundrules.request.inline import folded
from groundrules.text.patterns import lazy
from groundrules.text.words import terms

_LOGGING = lazy(r"(?i)\blogging\b")
_LINK = lazy(r"(?:https?://|www\.)\S+")
_BLANK = lazy(r"(?<![\w`])(?:\[[^\[\]]{0,200}+\]|<[^<>]{0,200}+>|\{\{[^{}]{0,200}+\}\})")
_PICTURE = lazy(r"(?<![\w.-])[\w.-]{1,80}\.(?:png|jpe?g|gif|mov|mp4)\b", re.IGNORECASE)
_NAME = lazy(
    r"`[^`]|\w\(|(?<![\w-])--?[a-z]|[a-z\d]_[a-z]|[A-Z]_[A-Z]|\b[a-z]{2,40}[A-Z][a-z]|\b[A-Z][a-z]{2,40}[A-Z][a-z]"
    r"| to v?\d+\.\d"  # a version, which makes a dependency of the word before it
    r"|\w\w\.[a-z]{2}|\w\.[ch]\b|(?<!\S)/\w|\b(?:README|CHANGELOG|LICENSE|Dockerfile|Makefile)\b"
)
_LITERAL = lazy(
    r"`[^`]++`|\"[^\"]{1,200}+\"|“[^”]{1,200}+”|(?<![A-Za-z\d#.-])(?:\d[\d.,]*+(?![A-Z])|[A-Z]{3,8}+s?(?![A-Za-z\d_]))"
)

lowered = functools.lru_cache(maxsize=8192)(folded)


@functools.lru_cache(maxsize=8192)
def filled_in(text: str) -> str:
    """Remove links, pictures and the blanks of a template."""
    return _BLANK.sub("", _PICTURE.sub("", _LINK.sub("", text)))


def without_reason(text: str) -> str:
    """Cut the "so that" off a user story, since "easily" there is a hope and no requirement."""
    return text.partition(" so that ")[0] if text.lower().startswith("as ") else text


def subjects(text: str) -> frozenset[str]:
    """Return the stems that say what the text is about."""
    return terms(filled_in(text)) - term_list("filler")


def specifics(text: str) -> frozenset[str]:
    """Return the subjects that are no technique. "Logging" is one, but shares its stem with the verb "log"."""
    return subjects(_LOGGING.sub("", text)) - term_list("techniques")


def things(text: str) -> frozenset[str]:
    """Return the stems that could tell one part of a program from another."""
    return specifics(text) - term_list("generic_parts")


def names_code(text: str) -> bool:
    """Tell whether the text holds a path, a flag or an identifier."""
    return bool(_NAME.search(filled_in(text)))


def literals(text: str) -> set[str]:
    """Return what reads the same in any language: code, paths, quotations, figures and abbreviations."""
    words = _LITERAL.sub(" ", text := filled_in(text)).split()
    return {*_LITERAL.findall(text), *filter(_NAME.search, words)}


def without_literals(text: str) -> str:
    return " ".join(word for word in _LITERAL.sub(" ", filled_in(text)).split() if not _NAME.search(word))


def names_place(text: str) -> bool:
    return names_code(text) or bool(pattern("named_place").search(lowered(text)))
