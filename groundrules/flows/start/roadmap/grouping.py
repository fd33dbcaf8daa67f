"""Groups the requirements into phases: foundations first, polish last, and the rest in the author's order."""

import itertools
import math
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from groundrules.flows.start.roadmap import milestones, naming
from groundrules.flows.start.roadmap.domains import Item, Stage, classify
from groundrules.model.kickoff import Depth, Project

_PHASES = {"quick": (2, 3), "standard": (3, 6), "deep": (6, 16)}

Part = list[Item]  # requirements that have one area, domain or noun


class _Group(NamedTuple):
    """Parts that are to share a phase."""

    parts: list[Part]
    size: int
    period: int  # -1 for foundations, 0 for features and 1 for polish
    keys: frozenset[str]  # the subjects and families of its requirements


def group(project: Project, depth: Depth) -> list[tuple[str, tuple[int, ...]]]:
    """Return each phase's name and the numbers of its requirements."""
    items = classify(project)
    if not items:
        return []
    if project.milestones or any(requirement.milestone for requirement in project.requirements):
        return milestones.assign(project, items, lambda members: naming.name(_parts(members)))
    room = 1 if len(items) <= 3 else math.ceil(len(items) / 2)  # more phases would be padding
    fewest, most = (min(count, room) for count in _PHASES[depth])
    phases = _merge(_order(_split_large(_parts(items), fewest)), fewest, most)
    numbers = (tuple(sorted(item.number for part in parts for item in part)) for parts in phases)
    return list(zip(naming.unique_names(phases), numbers, strict=True))


def _parts(items: Sequence[Item]) -> list[Part]:
    """Group by the author's areas, else by domain, else by noun."""
    keyed: dict[str, Part] = {}
    for item in items:
        if key := item.area or (item.domain and item.domain.name):
            keyed.setdefault(key, []).append(item)
    parts = [*keyed.values(), *_by_noun([item for item in items if not (item.area or item.domain)])]
    return sorted(parts, key=lambda part: part[0].number)


def _by_noun(items: Sequence[Item], ignored: Iterable[str] = ()) -> list[Part]:
    """Put each with its most shared subject, or else with another's subject that it mentions."""
    subjects = Counter(noun for item in items for noun in item.subject)
    for noun in ignored:
        del subjects[noun]
    parts: dict[str | int, Part] = {}
    for item in items:
        shared = [noun for noun in item.subject if subjects[noun] > 1] or [n for n in item.nouns if subjects[n] > 1]
        parts.setdefault(max(shared, key=lambda noun: (subjects[noun], noun), default=item.number), []).append(item)
    return list(parts.values())


def _split_large(parts: list[Part], fewest: int) -> list[Part]:
    """Split a part by its rarer nouns if it would leave too little for the other phases."""
    share, are_enough = sum(map(len, parts)) / fewest, len(parts) >= fewest
    largest = max(8, 1.5 * share) if are_enough else max(3, share)
    found = []
    for part in parts:
        if len(part) <= largest or (are_enough and part[0].area) or len({item.nouns for item in part}) == 1:
            found.append(part)
            continue
        counts = Counter(noun for item in part for noun in item.nouns)
        common = (noun for noun, count in counts.items() if count * 2 > len(part))
        pieces = _by_noun([item._replace(area="", domain=None) for item in part], common)
        found += pieces if len(pieces) > 1 else [part]
    return found


def _order(parts: list[Part]) -> list[Part]:
    """Sort by stage and then as listed, with the domains of one family side by side."""
    first_of_family: dict[str, int] = {}

    def place(part: Part) -> tuple[int, int]:
        first = part[0]
        stage = Stage.FEATURE if first.stage is Stage.FOLLOW_UP else first.stage
        if first.domain and not first.area:
            return stage, first_of_family.setdefault(first.domain.family, first.number)
        return stage, first.number

    return sorted(parts, key=place)


def _merge(parts: list[Part], fewest: int, most: int) -> list[list[Part]]:
    """Merge neighbours until there are few enough phases, and none has a lone requirement that it need not have."""
    share = sum(map(len, parts)) / most
    groups = [_as_group(part) for part in parts]
    costs = [_cost(one, other, share) for one, other in itertools.pairwise(groups)]
    while len(groups) > fewest:
        places: Sequence[int] = range(len(costs))
        if len(groups) <= most:
            places = [at for at in places if _is_too_small(groups[at], groups[at + 1])]
        if not places:
            break
        at = min(places, key=costs.__getitem__)
        one, other = groups[at : at + 2]
        period = max(one, other, key=lambda each: each.size).period
        groups[at : at + 2] = [_Group(one.parts + other.parts, one.size + other.size, period, one.keys | other.keys)]
        start = max(at - 1, 0)
        costs[start : at + 2] = [_cost(*pair, share) for pair in itertools.pairwise(groups[start : at + 2])]
    return [each.parts for each in groups]


def _as_group(part: Part) -> _Group:
    stage = part[0].stage
    period = -1 if stage < Stage.FEATURE else 1 if stage >= Stage.POLISH else 0
    keys = {noun for item in part for noun in item.subject} | {item.domain.family for item in part if item.domain}
    return _Group([part], len(part), period, frozenset(keys))


def _cost(one: _Group, other: _Group, share: float) -> float:
    """Score a merge. Size and a change of period count against it, and a shared subject or family for it."""
    kinship = 0 if one.keys.isdisjoint(other.keys) else 0.6
    return (one.size + other.size) / share + 2.5 * abs(one.period - other.period) - kinship


def _is_too_small(one: _Group, other: _Group) -> bool:
    """Tell whether either has a lone requirement that the other may take. A foundation may stand alone."""
    return min(one.size, other.size) == 1 and (one.period < 0) == (other.period < 0)
