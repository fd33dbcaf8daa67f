"""Scores each file by what the index alone says about it. Every signal runs from 0 to 1."""

from collections import defaultdict
from collections.abc import Iterable

from groundrules.evidence.kinds import Kind
from groundrules.evidence.search import words
from groundrules.evidence.search.index import Index
from groundrules.evidence.search.query import Query

Scores = dict[int, float]

SATURATION, LENGTH_SHARE = 3.0, 0.5  # BM25's k1 and b
DOUBT = 8.0  # about the worth of one rare name in the body of a request


def term_weights(index: Index, query: Query) -> dict[str, float]:
    """Weigh each stem and compound name: its weight in the request, times its rarity in the repository."""
    counts = {stem: sum(map(len, index.postings(stem).bands)) for stem in query.stems}
    counts |= {name: len(index.postings(name.lower()).names) for name in query.names if words.is_compound(name)}
    weights = query.names | query.stems
    return {term: weights[term] * index.rarity(count) for term, count in counts.items() if count}


def text(index: Index, query: Query, weights: dict[str, float]) -> Scores:
    scores: Scores = defaultdict(float)
    files, floor = index.files, SATURATION * (1 - LENGTH_SHARE)
    slope = SATURATION * LENGTH_SHARE / index.average_length
    for stem in query.stems:
        for band, numbers in enumerate(index.postings(stem).bands):
            count = 1.4 * 2**band if band else 1
            gain = weights.get(stem, 0) * count
            for number in numbers:
                scores[number] += gain / (count + floor + slope * files[number].length)
    return scaled(scores)


def path(index: Index, query: Query) -> Scores:
    holders = ((index.postings(stem).path_stems, weight) for stem, weight in query.stems.items())
    return scaled(_summed((numbers, weight * index.rarity(len(numbers))) for numbers, weight in holders))


def defined_words(index: Index, query: Query, weights: dict[str, float]) -> Scores:
    scores = _summed((index.postings(stem).defined_stems, weights.get(stem, 0)) for stem in query.stems)
    return scaled(_tempered(index, scores))


def exact_names(index: Index, query: Query, weights: dict[str, float]) -> Scores:
    names = filter(words.is_compound, query.names)
    scores = _summed((index.postings(name.lower()).names, weights.get(name, 0)) for name in names)
    return scaled(_tempered(index, scores), DOUBT)


def defined_names(index: Index, query: Query) -> Scores:
    def holders(name: str) -> list[int]:
        found = index.definitions(name) if index.postings(name.lower()).defined else []
        return list({index.ids[citation.path] for citation in found})

    return scaled(_summed(_shared_out(index, query, name, holders(name)) for name in query.names), DOUBT)


def file_name(index: Index, query: Query) -> Scores:
    by_subject = {name.replace("_", "").lower(): name for name in reversed(query.names)}
    shares = (_shared_out(index, query, name, index.by_subject.get(key, [])) for key, name in by_subject.items())
    return scaled(_summed(shares), DOUBT)


def tested(index: Index, text_scores: Scores, candidates: Iterable[int]) -> Scores:
    """Score each source file by the test that is named after it, whose words are closer to the user's."""
    files = index.files
    best: dict[str, float] = {}
    for subject in {files[number].subject for number in candidates}:
        tests = (number for number in index.by_subject[subject] if files[number].kind == Kind.TEST)
        best[subject] = max((text_scores.get(number, 0) for number in tests), default=0)
    return {number: best[files[number].subject] for number in candidates if files[number].kind == Kind.SOURCE}


def scaled(scores: Scores, doubt: float = 0) -> Scores:
    """Scale the scores to at most 1. `doubt` keeps the best of a weak field from counting in full."""
    top = max(scores.values(), default=0) + doubt
    return {number: score / top for number, score in scores.items() if score > 0}


def _shared_out(index: Index, query: Query, name: str, holders: list[int]) -> tuple[list[int], float]:
    if not holders:
        return [], 0
    return holders, query.names[name] * index.rarity(len(index.postings(name.lower()).names)) / len(holders) ** 0.5


def _summed(gains: Iterable[tuple[list[int], float]]) -> Scores:
    scores: Scores = defaultdict(float)
    for numbers, gain in gains:
        for number in numbers:
            scores[number] += gain
    return scores


def _tempered(index: Index, scores: Scores) -> Scores:
    """Lower the scores of long files, which hold more names by chance."""
    return {n: score / (1 + 0.15 * index.files[n].length / index.average_length) for n, score in scores.items()}
