"""Finds earlier commits that read like a request, and the files that tend to change with a given one."""

import contextlib
import math
from collections import defaultdict
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from groundrules.evidence.search import words
from groundrules.evidence.search.index import VERSION
from groundrules.system import git
from groundrules.system.state import StateDirectory, text_of

MAX_COMMITS = 1000
MAX_PATHS = 20  # a sweep over many files says little about any of them
SAVED_AS = "search-history.json"
_RECENT, _HALF_LIFE = 100, 300  # the commits after which one counts half: for a file's activity, and for its partners


class Commit(NamedTuple):
    subject: str
    stems: list[str]
    paths: list[str]


class SimilarCommit(NamedTuple):
    score: float
    subject: str  # of the closest commit


class History:
    """The latest commits by the stems of their subjects. It is empty where git has none to give."""

    def __init__(self, root: Path) -> None:
        self._commits: list[Commit] = []
        with contextlib.suppress(git.GitError):
            self._commits = _load(root) if git.is_worktree(root) else []
        self._by_stem: dict[str, list[int]] = defaultdict(list)
        for number, commit in enumerate(self._commits):
            for stem in commit.stems:
                self._by_stem[stem].append(number)

    @cached_property
    def _by_path(self) -> dict[str, list[int]]:
        found: dict[str, list[int]] = {}
        for number, commit in enumerate(self._commits):
            for path in commit.paths:
                found.setdefault(path, []).append(number)
        return found

    def recency(self, path: str) -> float:
        """Count the commits that changed the file, the latest most."""
        return math.fsum(0.5 ** (number / _RECENT) for number in self._by_path.get(path, ()))

    def partners(self, path: str, limit: int) -> dict[str, tuple[float, int, int]]:
        """Give the files that changed with this one: how closely from 0 to 1, in how many commits, and of how many."""
        numbers = self._by_path.get(path, ())
        weights: dict[str, list[float]] = defaultdict(list)
        for number in numbers:
            for other in (paths := self._commits[number].paths):
                weights[other].append(0.5 ** (number / _HALF_LIFE) / len(paths) ** 0.5)
        whole = sum(weights.pop(path, ())) + 0.5  # so that a single commit proves little
        closest = sorted(weights, key=lambda other: -sum(weights[other]))[:limit]
        return {other: (sum(weights[other]) / whole, len(weights[other]), len(numbers)) for other in closest}

    def similar_commits(self, stems: dict[str, float]) -> dict[str, SimilarCommit]:
        likeness: dict[int, float] = defaultdict(float)
        for stem, weight in stems.items():
            numbers = self._by_stem.get(stem, ())
            for number in numbers:
                likeness[number] += weight * math.log(len(self._commits) / len(numbers))
        totals: dict[str, float] = defaultdict(float)
        closest = {}
        for number in sorted(likeness, key=likeness.__getitem__):
            commit = self._commits[number]
            for path in commit.paths:
                # Squared, so that one close commit outweighs several faint ones.
                totals[path] += likeness[number] ** 2 / (len(commit.stems) + 4) / len(commit.paths) ** 0.5
                closest[path] = commit.subject
        return {path: SimilarCommit(total**0.5, closest[path]) for path, total in totals.items()}


def _load(root: Path) -> list[Commit]:
    state, key = StateDirectory.of(root), f"{VERSION} {git.head(root)}"

    def parse(saved: dict[str, Any]) -> list[Commit]:
        rows = saved["commits"] if text_of(saved["key"]) == key else []
        return [Commit(text_of(text), [*map(text_of, stems)], [*map(text_of, paths)]) for text, stems, paths in rows]

    if commits := state.salvage(SAVED_AS, parse):
        return commits
    commits = [
        Commit(subject[:200], sorted(set(words.all_stems(words.identifiers(subject[:200])))), paths)
        for subject, paths in git.recent_changes(root, MAX_COMMITS)
        if len(paths) <= MAX_PATHS
    ]
    with contextlib.suppress(OSError):
        state.save(SAVED_AS, {"key": key, "commits": commits})
    return commits
