"""Adds up the signals for each file, and takes a second look at the best."""

import heapq
import math
from collections import Counter, defaultdict
from functools import cached_property, lru_cache
from typing import NamedTuple

from groundrules.evidence.search import commands, signals
from groundrules.evidence.search.entries import contents
from groundrules.evidence.search.history import History, SimilarCommit
from groundrules.evidence.search.index import Index
from groundrules.evidence.search.passages import Outline
from groundrules.evidence.search.priors import priors
from groundrules.evidence.search.query import Query, parse
from groundrules.evidence.search.reasons import Declaration, Findings, explain
from groundrules.evidence.search.references import Resolver, Role, Target
from groundrules.evidence.search.signals import Scores
from groundrules.model.code import Related

# The points that each signal gives at its strongest.
WEIGHTS = {
    "command": 3.5,
    "text": 3.0,
    "file name": 2.5,
    "defined names": 2.0,
    "history": 2.0,
    "passage": 2.0,
    "exact names": 1.5,
    "phrases": 1.5,
    "title pairs": 1.5,
    "path": 1.3,
    "defined words": 1.3,
    "size": 1.0,
    "tested": 0.7,
}
POINTS_BY_ROLE = {Role.NAMED: 4.0, Role.INNERMOST_FRAME: 1.4, Role.FRAME: 0.7, Role.MODULE: 0.7, Role.PASTED: 0.3}
SECOND_LOOK = 16
POINTS_TO_HALVE = 2.5


class FirstLook(NamedTuple):
    """What the index alone says of a request."""

    query: Query
    weights: dict[str, float]
    similar_commits: dict[str, SimilarCommit]
    signals: dict[str, Scores]
    points: Scores


class Ranker:
    def __init__(self, index: Index, history: History) -> None:
        self.index, self.history = index, history
        self.outline = lru_cache(maxsize=4 * SECOND_LOOK)(self._read_outline)
        self.first_look = lru_cache(maxsize=1)(self._first_look)
        self.without = lru_cache(maxsize=2)(self._without)

    def about(self, text: str, limit: int) -> list[Related]:
        index, (query, weights, similar_commits, first, points) = self.index, self.first_look(text)
        targets = self._resolver.targets(query.references) if query.references else {}
        points = self._with_priors(defaultdict(float, points), query, targets)
        named = [index.ids[path] for path, target in targets.items() if target.is_named][:SECOND_LOOK]
        shortlist = list(dict.fromkeys([*self._best(points, max(SECOND_LOOK, limit)), *named]))
        outlines = {number: self.outline(index.files[number].path) for number in shortlist}
        passages = {number: outline.best_passage(weights) for number, outline in outlines.items()}
        declarations = _declarations(outlines, query)
        second = {
            "command": dict.fromkeys(declarations, 1.0),
            "passage": signals.scaled({number: passage.score for number, passage in passages.items()}),
            "phrases": _phrases(outlines, query),
            "title pairs": {n: _saturated(len(outline.shared(query.title_pairs))) for n, outline in outlines.items()},
            "size": {number: math.log1p(index.files[number].length) / 10 for number in shortlist},
            "tested": signals.tested(index, first["text"], shortlist),
        }
        points = {number: points[number] + more for number, more in _weighed(second).items()}
        top, related = max(points.values(), default=0), []
        others = [number for number in self._best(points, limit) if number not in named]
        kept = [*named, *others[: max(limit - len(named), 1)]]  # a file that was asked for is never crowded out
        for number in self._best({number: points[number] for number in kept}, limit):
            path = index.files[number].path
            findings = Findings(
                outlines[number],
                passages[number],
                targets.get(path),
                similar_commits.get(path),
                declarations.get(number),
            )
            score = 0.5 ** ((top - points[number]) / POINTS_TO_HALVE)
            related.append(explain(path, findings, query, weights)._replace(score=score))
        return related

    def _without(self, hidden: frozenset[str]) -> "Ranker":
        return Ranker(self.index.without(hidden), self.history) if hidden else self

    def _first_look(self, text: str) -> FirstLook:
        index, query = self.index, parse(text)
        weights = signals.term_weights(index, query)
        similar_commits = self.history.similar_commits(query.stems)
        found = {
            "text": signals.text(index, query, weights),
            "path": signals.path(index, query),
            "file name": signals.file_name(index, query),
            "defined names": signals.defined_names(index, query),
            "defined words": signals.defined_words(index, query, weights),
            "exact names": signals.exact_names(index, query, weights),
            "history": signals.scaled({index.ids[p]: x.score for p, x in similar_commits.items() if p in index.ids}, 1),
        }
        return FirstLook(query, weights, similar_commits, found, _weighed(found))

    @cached_property
    def _resolver(self) -> Resolver:
        return Resolver(self.index.ids)

    def _read_outline(self, path: str) -> Outline:
        is_read = self.index.files[self.index.ids[path]].length
        return Outline(path, dict(contents(self.index.root, [path] if is_read else [])).get(path, b""))

    def _with_priors(self, points: Scores, query: Query, targets: dict[str, Target]) -> Scores:
        files, by_kind = self.index.files, priors(query.title)
        for path, target in targets.items():
            number = self.index.ids[path]
            points[number] += target.certainty * POINTS_BY_ROLE[target.role]
            if target.is_named:  # asking for a file outweighs what is usual for its kind
                points[number] -= min(by_kind[files[number].kind], 0) / 2
        return {number: total + by_kind[files[number].kind] for number, total in points.items()}

    def _best(self, points: Scores, count: int) -> list[int]:
        files = self.index.files
        return heapq.nsmallest(count, points, key=lambda number: (-points[number], files[number].path))


def _weighed(found: dict[str, Scores]) -> Scores:
    points: Scores = defaultdict(float)
    for signal, scores in found.items():
        weight = WEIGHTS[signal]
        for number, score in scores.items():
            points[number] += weight * score
    return points


def _declarations(outlines: dict[int, Outline], query: Query) -> dict[int, Declaration]:
    """Find where the title's command is declared. One further down is mostly just how the fault was met."""
    for command in commands.named_in(query.title):
        if found := {n: Declaration(command, line) for n, each in outlines.items() if (line := each.declares(command))}:
            return found
    return {}


def _phrases(outlines: dict[int, Outline], query: Query) -> Scores:
    """Score the phrases that files share with the request. One that several files hold is divided among them."""
    held = {number: outline.shared(query.phrases) for number, outline in outlines.items()}
    holders = Counter(phrase for phrases in held.values() for phrase in phrases)
    return {number: _saturated(sum(1 / holders[phrase] for phrase in phrases)) for number, phrases in held.items()}


def _saturated(count: float) -> float:
    return count / (count + 2)
