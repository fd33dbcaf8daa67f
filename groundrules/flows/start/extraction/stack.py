"""Finds the technologies that a text names, spelled as its author typed them."""

import re

from groundrules.evidence.technologies import named, stack_spans
from groundrules.text.negation import NEGATION
from groundrules.text.patterns import lazy
from groundrules.text.words import distinct

_VERSION = lazy(r" v?\d{1,4}(?:\.[\dx]{1,3}){0,2}\+?(?![\w%-]|\.\d| (?:users|days|weeks|months|ms)\b)")
_REFUSED = lazy(rf"(?i)\b(?:{NEGATION}|unlike|than|replaces?)(?: us(?:e|ing))? $")
_LEADING_NAME = lazy(r"(?:Go|Rust|React|Ruby|Swift|Angular|Express|Bun)(?=[,.;+/]| (?:and|with|for|on|[-+(\d])|$)")
_CHOICE = lazy(
    r"(?i)(?:(?:we )?(?:will )?(?:use|using|buil[dt] (?:with|on)|written in) |[\w ]{2,24}: )?\0(?:(?:,| and| with) \0)*"
    r"(?: (?:for|as)(?: [\w-]+){1,3})?\.?"
)
_WORD = lazy(r"\b[a-z]+\b")
_SEPARATOR = lazy(r"[,;，、\n]")


def names(text: str) -> list[str]:
    """Read an answer about the stack. A part that is only a name counts even if the name is unknown."""
    parts = [part.strip(" .\t\r").removeprefix("and ") for part in _SEPARATOR.split(text)]
    found = [(part, _in_answer(part)) for part in parts if part]
    if not any(own for _, own in found):
        return distinct(part for part, _ in found)
    return distinct(name for part, own in found if own or _is_name(part) for name in own or [part])


def _in_answer(part: str) -> list[str]:
    """Find the names in a part of an answer, where "go" and "react" count however they are typed."""
    spelt = _WORD.sub(
        lambda word: found.name if (found := named(word[0])) and found.name.lower() == word[0] else word[0], part
    )
    return [part[start:end] for start, end in _spans(spelt)]


def known(text: str) -> list[str]:
    return [text[start:end] for start, end in _spans(text)]


def is_choice(text: str) -> bool:
    """Tell whether the text only names a part of the stack, as "Use SQLite for storage" does."""
    for start, end in reversed(_spans(text)):
        text = f"{text[:start]}\0{text[end:]}"
    return bool(_CHOICE.fullmatch(text))


def _spans(text: str) -> list[tuple[int, int]]:
    spans = stack_spans(text)
    if match := _LEADING_NAME.match(text):
        spans.append(match.span())
    found, reached = [], 0
    for start, end in sorted(spans, key=lambda span: (span[0], -span[1])):
        if start >= reached and not _REFUSED.search(text[max(start - 24, 0) : start]):
            found.append((start, version.end() if (version := _VERSION.match(text, end)) else end))
        reached = max(reached, end)
    return found


def without_repeats(found: list[str]) -> list[str]:
    """Merge names such as `Python` and `Python 3.12`, keeping the one with the version."""
    fullest: dict[str, str] = {}
    for name in found:
        key = re.sub(r" v?\d.*|\.?js$| css$|ql$|(?<=html)5|(?<=css)3", "", name.lower())
        if key not in fullest or (name[-1] in "0123456789+" and len(name) > len(fullest[key])):
            fullest[key] = name
    return list(fullest.values())


def _is_name(part: str) -> bool:
    return len(part.split()) <= 2 and not _REFUSED.match(part.partition(" ")[0] + " ")
