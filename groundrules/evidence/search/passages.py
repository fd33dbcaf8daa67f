"""The stretch of a file that has most to do with a request."""

import math
from typing import NamedTuple

from groundrules.evidence.search import symbols, words

STRIDE = 12  # a passage is two strides long, so that neighbours overlap


class Passage(NamedTuple):
    score: float
    line: int


class Outline:
    """A file as a second look needs it."""

    def __init__(self, path: str, data: bytes) -> None:
        self._lines = words.spaced(data).split("\n")
        self.definitions = list(symbols.definitions(path, data))
        self._strides = []
        for start in range(0, len(self._lines), STRIDE):
            names = set(" ".join(self._lines[start : start + STRIDE]).split())
            self._strides.append(names.union(words.all_stems(names)))

    def holds(self, term: str) -> bool:
        return any(term in stride for stride in self._strides)

    def best_passage(self, weights: dict[str, float]) -> Passage:
        wanted = set(weights)
        found = [wanted & stride for stride in self._strides] + [set()]
        scores = [_total(found[number] | found[number + 1], weights) for number in range(len(self._strides))]
        start = scores.index(max(scores)) * STRIDE
        lines = [line.split() for line in self._lines[start : start + 2 * STRIDE]]
        by_line = [_total(wanted.intersection([*names, *words.all_stems(names)]), weights) for names in lines]
        return Passage(max(scores), start + by_line.index(max(by_line)) + 1)


def _total(terms: set[str], weights: dict[str, float]) -> float:
    return math.fsum(map(weights.__getitem__, terms))  # exact, so the order of a set cannot break a tie
