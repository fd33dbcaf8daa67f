"""Gives the stems, synonyms and mutually exclusive words that claims are compared by."""

import functools
import re
from typing import NamedTuple

from groundrules.evidence.technologies import technologies
from groundrules.flows.gate.word_lists import table, word_list
from groundrules.request import verbs
from groundrules.text import stems as stemmer
from groundrules.text.patterns import lazy

VERB_AXES = frozenset({"visibility", "switch", "fate", "change"})
# Where a space belongs in the words that the rewrites run together.
_JOINED = lazy(r"(?<=.)(?=(?:first|side|time|tab|unique|delete)$)|(?<=^case)(?=in|se)|(?<=^round)(?=up|down)")


class Choice(NamedTuple):
    """One value on an axis whose values exclude each other, such as `descending` on `direction`."""

    axis: str
    value: str
    words: str = ""  # as the sentence has it
    is_one_of_many: bool = False  # a product may well have several values of this axis


@functools.lru_cache(maxsize=16384)
def stem(word: str) -> str:
    """Cut a word to its stem, after looking up irregular forms such as `sent` and `deletion`."""
    irregular = table("irregular")
    return stemmer.stem(str(irregular.get(word) or irregular.get(word.removesuffix("s"), word)))


def stems_in(text: str) -> frozenset[str]:
    return frozenset(map(stem, re.findall(r"\w+", text.lower())))


@functools.cache
def stems(list_name: str) -> frozenset[str]:
    return frozenset(map(stem, word_list(list_name)))


@functools.cache
def actions() -> frozenset[str]:
    return frozenset(map(stem, verbs.known())) | stems("actions")


def meaning(word: str) -> str:
    """Return the stem that stands for the word and all its synonyms."""
    return _synonyms().get(stem(word), stem(word))


def choice(word: str) -> Choice | None:
    found = _choices().get(meaning(word))
    return found and found._replace(words=_JOINED.sub(" ", word))


@functools.cache
def _synonyms() -> dict[str, str]:
    return {stem(word): stem(group.split()[0]) for group in table("synonyms") for word in group.split()}


@functools.cache
def _choices() -> dict[str, Choice]:
    found: dict[str, Choice] = {}
    for name in ("opposites", "alternatives"):
        for axis, line in table(name).items():
            for words in (names for value in line.split(" | ") for names in _spellings(value)):
                found |= {stem(word): Choice(axis, stem(words[0]), "", name == "alternatives") for word in words}
    return found


def _spellings(value: str) -> list[list[str]]:
    """List the spellings of a value, or of each technology of the family that `+family` names."""
    if not value.startswith("+"):
        return [value.split()]
    family = ([each.name, *each.aliases] for each in technologies() if each.family == value[1:])
    return [[name.lower() for name in names if name.lower() not in word_list("not_technologies")] for names in family]
