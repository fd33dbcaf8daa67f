"""Orders the slices whose order the request leaves open, by what the repository says of their files."""

from collections.abc import Sequence
from typing import NamedTuple

from groundrules.flows.plan.outline import Order
from groundrules.flows.plan.reach import Reach
from groundrules.model import graph
from groundrules.plans import paths
from groundrules.plans.footprint import names_in
from groundrules.plans.waves import overlap
from groundrules.text.markdown import code

_UNKNOWN = "it comes first in the request, and nothing shows that the two are independent"


class _Facts(NamedTuple):
    is_writing: bool
    files: list[str]
    is_placed: bool  # the request says where its code goes
    schemas: list[str]
    new: list[str]  # the names and files in its words that the repository lacks
    made: dict[str, str]  # the files that import what it generates, with that file
    importers: set[str]


class Inferred(NamedTuple):
    reasons: list[dict[int, str]]  # for each slice, what it should wait for besides its stated order, and why
    last: int | None  # the slice of code by which all is built, where the order was open


def inferred(reaches: Sequence[Reach | None], orders: Sequence[Order], has_shared_criteria: bool) -> Inferred:
    """Order the new slices. One that is planned already has no reach."""
    free = [place for place, reach in enumerate(reaches) if reach and not orders[place].is_settled]
    free = [0, *free] if reaches[:1] != [None] and free[:1] == [1] else free  # the first counts as settled
    facts = {place: _facts(reach) for place, reach in enumerate(reaches) if reach and free}
    edges = {place: set(order.after) for place, order in enumerate(orders)}
    found: list[dict[int, str]] = [{} for _ in orders]

    def wait(place: int, other: int, why: str) -> None:
        if place != other and place not in graph.reached(other, edges):
            edges[place].add(other)
            found[place].setdefault(other, why)

    for reason in (_needs_its_output, _follows_it):  # the weightier first, since a cycle drops the later
        for place in free:
            for other in facts:
                if why := reason(facts[place], facts[other], other < place):
                    wait(place, other, why)
    of_code = [place for place in graph.in_order(edges) if place in free and not facts[place].is_writing]
    last = of_code[-1] if of_code else None
    for place in free:
        awaited = graph.reached(place, edges)
        for other in (other for other in reversed(facts) if other < place or (place == last and other in of_code)):
            is_needed = has_shared_criteria and place == last and not facts[other].is_writing
            is_unknown = other < place and not _are_independent(facts[place], facts[other])
            if other not in awaited and (is_needed or is_unknown):
                wait(place, other, _UNKNOWN if is_unknown else "a criterion here may need it")
                awaited = graph.reached(place, edges)
    return Inferred(found, last)


def _needs_its_output(own: _Facts, other: _Facts, is_earlier: bool) -> str:
    if own.is_writing or other.is_writing:
        return "" if other.is_writing else "documents come last"
    if name := next((name for name in own.new if name in other.new and is_earlier), ""):
        return f"it brings {code(name)}"
    if made := next((other.made[path] for path in own.files if path in other.made and not own.made), ""):
        return f"it generates {made}, which this imports"
    return f"it changes the schema in {other.schemas[0]}" if other.schemas and not own.schemas else ""


def _follows_it(own: _Facts, other: _Facts, is_earlier: bool) -> str:
    shared = _shared_file(own, other) if is_earlier and own.is_placed and other.is_placed else ""
    return shared and f"both change {shared}"


def _shared_file(own: _Facts, other: _Facts) -> str:
    return next((path for path in own.files if any(overlap(path, each) for each in other.files)), "")


def _are_independent(own: _Facts, other: _Facts) -> bool:
    """Tell whether both say where their code goes, and no file of one is, or imports, a file of the other."""
    if own.is_writing or other.is_writing:
        return True
    is_apart = own.importers.isdisjoint(other.files) and other.importers.isdisjoint(own.files)
    return own.is_placed and other.is_placed and is_apart and not _shared_file(own, other)


def _facts(reach: Reach) -> _Facts:
    tree, search = reach.design.subject.tree, reach.design.subject.search
    files = reach.leading(reach.files)
    sure = [path for path in files if not reach.is_guess(path) and paths.is_code(path)]
    generated = [path for path in reach.files if reach.footprints.generated(path)]
    sources = {source.name for source in reach.design.request.sources}
    unknown = (name for name in names_in(reach.work) if {at.path for at in search.mentions(name, 8)} <= sources)
    return _Facts(
        reach.is_writing or (bool(files) and all(paths.is_prose(p) and not reach.is_guess(p) for p in files)),
        files,
        bool(sure),
        reach.schemas(files),
        [*unknown, *(path for path in files if not tree.has(path))],
        {user.path: path for path in generated for user in search.importers(path)},
        {user.path for path in sure for user in search.importers(path)},
    )
