"""Reads the gate's lists of English words and phrases from `banks/`, each on first use."""

import functools
import re
from typing import Any

from groundrules.system.resources import packaged
from groundrules.text.words import terms


def table(name: str) -> Any:
    return packaged("banks", "gate_words.yaml")[name]


@functools.cache
def word_list(name: str) -> frozenset[str]:
    """Return the words of a list as they are written. An entry `+other` brings in another list."""
    entries = table("lists")[name].split()
    return frozenset(word for entry in entries for word in (word_list(entry[1:]) if entry[0] == "+" else [entry]))


@functools.cache
def term_list(name: str) -> frozenset[str]:
    """Return the words of a list in the form that `terms` gives them."""
    return terms(" ".join(word_list(name)))


@functools.cache
def phrases(name: str) -> re.Pattern[str]:
    """Return a pattern that finds any phrase of a list, as whole words."""
    entry = packaged("banks", "gate_phrases.yaml")["phrases"][name]
    return whole_words("|".join(entry["any_of"]))


@functools.cache
def pattern(name: str) -> re.Pattern[str]:
    """Return a pattern as the bank writes it."""
    return re.compile("|".join(packaged("banks", "gate_phrases.yaml")["patterns"][name]["any_of"]))


def whole_words(source: str) -> re.Pattern[str]:
    return re.compile(rf"(?i)\b(?:{source})(?!\w)")


def standardised(text: str) -> str:
    """Bring the ways of saying one thing to one wording. The text is in lower case, with its amounts marked."""
    for find, wording in _rewrites():
        text = find.sub(wording, text)
    return text


@functools.cache
def _rewrites() -> list[tuple[re.Pattern[str], str]]:
    return [(re.compile(rule["find"]), rule["write"]) for rule in packaged("banks", "gate_phrases.yaml")["rewrites"]]
