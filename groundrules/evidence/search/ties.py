"""Finds the files that are tied to one file: by the history, by the names that it defines, or by rare shared names."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from groundrules.evidence.search import words
from groundrules.evidence.search.history import History
from groundrules.evidence.search.index import Index

MAX_NAMES = 60
MAX_TIES = 12
RARE, COMMON = 30, 200  # the files that hold a name


class Tie(NamedTuple):
    path: str
    strength: float  # from 0 to 1
    why: str
    name: str = ""  # the identifier that shows it
    to: str = ""  # the file that it is tied to
    commits: int = 0  # that show it


def by_history(index: Index, history: History, path: str) -> Iterator[Tie]:
    for other, (strength, held, of) in history.partners(path, MAX_TIES).items():
        if other in index.ids:
            yield Tie(other, strength, f"changed with {path} in {held} of {of} commits", to=path, commits=held)


def by_use(index: Index, path: str, defined: Iterable[str]) -> Iterator[Tie]:
    """Yield the files that use what this one defines. A name counts for more the fewer files use it."""
    weights, holders = {}, {}
    for name in [name for name in defined if name[0] != "_" and not (name.isalpha() and name.islower())][:MAX_NAMES]:
        postings = index.postings(name.lower())
        if len(postings.defined) <= 2 and 0 < len(postings.names) < COMMON:
            weights[name] = (1 if words.is_compound(name) else 0.3) / len(postings.names) ** 0.5
            holders[name] = set(postings.names).difference(postings.defined)
    return _strongest(index, path, weights, holders, "uses `{name}` of {path}")


def by_names(index: Index, path: str, names: Iterable[str], why: str) -> Iterator[Tie]:
    """Yield the other files that hold these names, as far as those are rare."""
    holders = {name: found for name in names if 0 < len(found := set(index.postings(name.lower()).names)) < RARE}
    return _strongest(index, path, {name: 1 / len(found) for name, found in holders.items()}, holders, why)


def _strongest(
    index: Index, path: str, weights: dict[str, float], holders: dict[str, set[int]], why: str
) -> Iterator[Tie]:
    totals, telling = defaultdict[str, float](float), dict[str, str]()
    for name in sorted(weights, key=lambda name: (weights[name], name)):
        for other in sorted({index.files[number].path for number in holders[name]} - {path}):
            totals[other] += weights[name]
            telling[other] = name
    for other, total in sorted(totals.items(), key=lambda pair: -pair[1])[:MAX_TIES]:
        yield Tie(other, total / (total + 1), why.format(name=telling[other], path=path), telling[other], path)
