"""Takes a second look at one file, for the stretch that has most to do with a request and the phrases they share."""

import math
import re
import sys
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from groundrules.evidence.search import commands, symbols, words
from groundrules.text.encoding import skim

STRIDE = 12  # a passage is two strides long, so that neighbours overlap
MAX_BYTES = 400_000

# Imports gather many names in a few lines, but are not where the work is.
_IMPORT = re.compile(rb"\n(?:import |using [\w.]+;|use \S+;|use \w+::|#include|from \S+ import |package )[^\n]*")


class Passage(NamedTuple):
    score: float
    start: int


class Outline:
    """One file, cut into passages. The keys of `weights` are stems, and whole identifiers."""

    def __init__(self, path: str, data: bytes) -> None:
        self._path, self._data = path, data[:MAX_BYTES]
        self.line_count = data.count(b"\n") + (not data.endswith(b"\n"))
        self._lines = words.spaced(_IMPORT.sub(b"\n", b"\n" + self._data)).split("\n")[1:]
        strides = [" ".join(self._lines[at : at + STRIDE]).split() for at in range(0, len(self._lines), STRIDE)]
        self._running_text = f" {' '.join(filter(None, map(' '.join, strides)))} ".lower()
        distinct = list(map(set, strides))
        self._vocabulary = set(map(str.lower, set().union(*distinct)))
        self._strides = [(*map(sys.intern, names), *words.all_stems(names)) for names in distinct]

    @cached_property
    def definitions(self) -> dict[str, int]:
        """Map each name to the first line that defines it."""
        return dict(reversed(list(symbols.definitions(self._path, self._data))))

    def line_in(self, function: str, line: int) -> int:
        """Return the line if it is still in the function, and else the nearest line that defines that name."""
        defined = list(symbols.definitions(self._path, self._data))
        around = next((name for name, start in reversed(defined) if start <= line <= self.line_count), "")
        starts = (start for name, start in defined if name == function)
        return line if around == function else min(starts, key=lambda start: abs(start - line))

    def declares(self, command: str) -> int:
        """Return the line that declares the command, or 0."""
        return commands.declared_at(command, skim(self._data))

    def shared(self, phrases: Iterable[tuple[str, ...]]) -> list[tuple[str, ...]]:
        possible = filter(self._vocabulary.issuperset, phrases)
        return [phrase for phrase in possible if f" {' '.join(phrase)} " in self._running_text]

    def best_passage(self, weights: dict[str, float]) -> Passage:
        found = [*map(set(weights).intersection, self._strides), set()]
        scores = [_total(found[number] | found[number + 1], weights) for number in range(len(self._strides))]
        return Passage(max(scores), scores.index(max(scores)) * STRIDE)

    def best_line(self, passage: Passage, weights: dict[str, float]) -> int:
        lines = self._names_by_line(passage)
        scores = [_total(weights.keys() & {*names, *words.all_stems(names)}, weights) for names in lines]
        return passage.start + scores.index(max(scores)) + 1

    def telling_words(self, passage: Passage, weights: dict[str, float]) -> list[str]:
        """List what the passage has in common with the request, weightiest first and in the file's own spelling."""
        spellings: dict[str, str] = {}
        for names in self._names_by_line(passage):
            for name in names:
                if name in weights and words.is_compound(name):
                    spellings[name] = name
                else:
                    spellings = {words.stem(part): part.lower() for part in words.parts(name)} | spellings
        terms = sorted(weights.keys() & spellings.keys(), key=lambda term: (-weights[term], term))
        whole = set(words.all_stems(filter(words.is_compound, terms)))
        return [spellings[term] for term in terms if term not in whole]

    def names_in(self, passage: Passage) -> set[str]:
        return {name for names in self._names_by_line(passage) for name in names}

    def line_of(self, name: str) -> int:
        """Return the first line that holds the identifier, imports aside, or else 1."""
        return next((number for number, line in enumerate(self._lines, 1) if f" {name} " in f" {line} "), 1)

    def _names_by_line(self, passage: Passage) -> list[list[str]]:
        return [line[:2000].split() for line in self._lines[passage.start : passage.start + 2 * STRIDE]]


def _total(terms: set[str], weights: dict[str, float]) -> float:
    return math.fsum(map(weights.__getitem__, terms))  # exact, so the order of a set cannot break a tie
