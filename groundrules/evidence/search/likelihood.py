"""Estimates how likely each file is to change for a request, from its own match and its ties to the best matches."""

import math
from collections import defaultdict
from collections.abc import Iterator

from groundrules.evidence import rules
from groundrules.evidence.kinds import Kind
from groundrules.evidence.search import coverage, ties, words
from groundrules.evidence.search.priors import priors
from groundrules.evidence.search.query import PROSE, TITLE
from groundrules.evidence.search.ranking import SECOND_LOOK, Ranker
from groundrules.evidence.search.ties import Tie
from groundrules.model.code import Related

# A logistic model, fitted to real commits; benchmarks/README.md has the method.
BASE = -3.75
WEIGHTS = {
    # The file's own match, as in `ranking`. `share` is its part of the best five, and `behind` is in points.
    "file name": 2.55,
    "share": 2.3,
    "named": 2.3,
    "defined names": 1.75,
    "text": 1.2,
    "exact names": 0.35,
    "path": 0.75,
    "history": 0.6,
    "shortlisted": 0.5,
    "behind": -0.21,
    # Its ties to the request's names, and to the best five.
    "together": 2.55,
    "near": 2.75,
    "asked": 2.75,
    "tests": 1.3,
    "uses": 0.85,
    # What it is.
    "recent": 0.26,
    "source": -0.53,
    "aside": -0.45,
}
SEEDS = 5
FAINT = 0.05
_LEADS, _HABIT = 0.3, 0.2  # the share of a match that speaks for itself, and the strength of a habit
_COVERS = ("tests", "uses", "near", "asked")  # the ties that show a test to exercise the code


class Candidate:
    """Collects what speaks for one file."""

    def __init__(self) -> None:
        self.signals: dict[str, float] = defaultdict(float)
        self.match: Related | None = None
        self.ties: list[tuple[str, Tie]] = []

    @property
    def is_habit(self) -> bool:
        return self.signals["together"] >= _HABIT and any(tie.commits > 1 for _, tie in self.ties)

    @property
    def likelihood(self) -> float:
        points = BASE + sum(WEIGHTS[name] * value for name, value in self.signals.items())
        least = self.signals["together"] ** 2 if self.is_habit else 0  # a habit needs no shared word
        return max(1 / (1 + math.exp(-points)), least)


def likely(ranker: Ranker, text: str) -> list[Related]:
    """Return the files with their likelihood as their score, the likeliest first."""
    found = sorted(candidates(ranker, text).items(), key=lambda pair: (-pair[1].likelihood, pair[0]))
    return [_explained(ranker, path, each) for path, each in found[:SECOND_LOOK] if each.likelihood >= FAINT]


def candidates(ranker: Ranker, text: str) -> dict[str, Candidate]:
    index, first, found = ranker.index, ranker.first_look(text), defaultdict[str, Candidate](Candidate)
    query = first.query
    matches = ranker.about(text, SECOND_LOOK)
    total = sum(match.score**2 for match in matches[:SEEDS])
    for place, match in enumerate(matches):
        share = match.score**2 / total if place < SEEDS else 0
        found[match.path].match = match
        found[match.path].signals |= {"shortlisted": 1, "share": share, "named": match.is_sure}
        for signal, tie in _ties(ranker, match.path, first.weights) if share else ():
            found[tie.path].signals[signal] += share * tie.strength
            found[tie.path].ties.append((signal, tie._replace(strength=share * tie.strength)))
    marked = (name for name, weight in query.names.items() if weight in (PROSE, TITLE))  # set as code
    as_code = {*filter(words.is_compound, query.names), *filter(index.definitions, marked)}
    for tie in ties.by_names(index, "", as_code, "mentions `{name}`"):
        found[tie.path].signals["asked"] = tie.strength
        homes = {at.path for at in index.definitions(tie.name)}
        home = next((match.path for match in matches if match.path in homes or not homes), min(homes, default=""))
        found[tie.path].ties.append(("asked", tie._replace(to=home)))
    by_kind, best = priors(query.title), max(first.points.values(), default=0)
    for path, each in list(found.items()):
        number = index.ids[path]
        kind = index.files[number].kind
        is_wanted = by_kind[kind] > 0
        is_idle_test = kind == Kind.TEST and not each.signals.keys() & _COVERS
        is_old_news = kind == Kind.CHANGELOG and not each.is_habit
        is_applied = rules.matches("stores.migration", path)  # a new one is written, and none is edited
        if (is_applied or ((is_idle_test or is_old_news) and not is_wanted)) and not each.signals["named"]:
            del found[path]
        each.signals |= {name: scores.get(number, 0) for name, scores in first.signals.items() if name in WEIGHTS}
        each.signals |= {
            "behind": best - first.points.get(number, 0),
            "recent": math.log1p(ranker.history.recency(path)),
            "source": kind == Kind.SOURCE,
            "aside": kind in (Kind.EXAMPLE, Kind.CHANGELOG) and not is_wanted,
        }
    return found


def _ties(ranker: Ranker, path: str, weights: dict[str, float]) -> Iterator[tuple[str, Tie]]:
    index, outline = ranker.index, ranker.outline(path)
    nearby = filter(words.is_compound, outline.names_in(outline.best_passage(weights)))
    yield from (("together", tie) for tie in ties.by_history(index, ranker.history, path))
    yield from (("uses", tie) for tie in ties.by_use(index, path, outline.definitions))
    for tie in ties.by_names(index, path, nearby, "shares `{name}` with {path}"):
        is_code = index.definitions(tie.name)  # any other rare word may be a password
        yield "near", tie if is_code else tie._replace(why=f"shares rare words with {path}")
    yield from (
        ("tests", Tie(test.path, test.score / 3, test.why, to=path)) for test in coverage.namesakes(index, path)
    )


def _explained(ranker: Ranker, path: str, candidate: Candidate) -> Related:
    """Give the reason that a reader can do most with: a definition or a name, a tie, or else the shared words."""
    match, score = candidate.match, candidate.likelihood
    is_test = ranker.index.files[ranker.index.ids[path]].kind == Kind.TEST
    by_code = [(signal, tie) for signal, tie in candidate.ties if signal in _COVERS]
    own = candidate.ties if (candidate.is_habit and not is_test) or not (match or by_code) else by_code
    is_by_words = not match or match.why.startswith(("mentions", "has ", "changed", "shares", "referred"))
    if match and not (own and (is_test or (is_by_words and candidate.signals["share"] < _LEADS))):
        return match._replace(score=score, is_sure=False)
    _, tie = max(own, key=lambda pair: (pair[0] == "tests", WEIGHTS[pair[0]] * pair[1].strength))
    line = ranker.outline(path).line_of(tie.name) if tie.name else 1
    return Related(path, line, tie.why, score, tied_to=tie.to)
