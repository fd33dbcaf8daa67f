"""Deals the requirements out to phases, and puts those in order."""

import functools
import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from groundrules.flows.start.roadmap.clusters import Cluster, Item, by_noun, items_of, natural
from groundrules.flows.start.roadmap.milestones import by_milestone
from groundrules.flows.start.roadmap.naming import MOST_NAMED, names
from groundrules.model.kickoff import Depth, Project

_PHASES = {"quick": (2, 3), "standard": (3, 6), "deep": (6, 16)}
_MOST_COMPARED = 24  # clusters, which keeps the time linear


def group(project: Project, depth: Depth) -> list[tuple[str, tuple[int, ...]]]:
    """Each phase's name, and the numbers of its requirements."""
    items = items_of(project)
    if not items:
        return []
    if project.milestones or any(requirement.milestone for requirement in project.requirements):
        return by_milestone(project, items)
    fewest, most = (min(count, _room(items)) for count in _PHASES[depth])
    spread = Counter(noun for item in items for noun in item.nouns)
    clusters = _joined(_divided(natural(items), fewest, len(items)), fewest, most, spread)
    clusters = _ordered(clusters)
    numbers = (tuple(item.number for item in cluster.items) for cluster in clusters)
    return list(zip(names(clusters), numbers, strict=True))


def _room(items: Sequence[Item]) -> int:
    """How many phases there can be without padding."""
    return 1 if len(items) <= 3 else math.ceil(len(items) / 2)


def _divided(clusters: list[Cluster], fewest: int, total: int) -> list[Cluster]:
    """A cluster that would leave too little for the other phases falls apart by its lesser nouns, if it has any."""
    found = []
    are_enough = len(clusters) >= fewest
    for cluster in clusters:
        items = cluster.items
        largest = max(8, 1.5 * total / fewest) if are_enough else max(3, total / fewest)
        if len(items) <= largest or (are_enough and items[0].area):
            found.append(cluster)
            continue
        counts = Counter(noun for item in items for noun in item.nouns)
        parts = by_noun(items, (noun for noun, count in counts.items() if count * 2 > len(items)))
        unfiled = [Cluster((tuple(replace(item, area="", topic=None) for item in part),)) for part in parts]
        is_varied = len({(item.clause.verbs, item.subject) for item in items}) > 1
        found += unfiled if is_varied and len(parts) > 1 else [cluster]
    return found


def _joined(clusters: list[Cluster], fewest: int, most: int, spread: Counter[str]) -> list[Cluster]:
    """The smallest join their likeliest neighbours, until there are few enough and none is a stray."""
    share = sum(len(cluster.items) for cluster in clusters) / most
    clusters = _capped(clusters, spread, share)
    affinity = functools.cache(lambda pair: _affinity(pair[0], pair[1], spread, share))
    while len(clusters) > fewest:
        is_crowded = len(clusters) > most
        largest = max(min(len(cluster.items) for cluster in clusters) + 1, share / 2) if is_crowded else 1
        pairs = [
            (one, other)
            for one in clusters
            if len(one.items) <= largest
            for other in clusters
            if other is not one and (is_crowded or (one.era < 0) == (other.era < 0))
        ]
        if not pairs:
            break
        one, other = max(pairs, key=affinity)
        clusters = [Cluster(other.parts + one.parts) if each is other else each for each in clusters if each is not one]
    return clusters


def _capped(clusters: list[Cluster], spread: Counter[str], share: float) -> list[Cluster]:
    """Of many, the largest stay, and among equals an even spread over the list."""
    if len(clusters) <= _MOST_COMPARED:
        return clusters
    step = math.ceil(len(clusters) / _MOST_COMPARED)
    ranked = [each for _, each in sorted(enumerate(clusters), key=lambda p: (-len(p[1].items), p[0] % step))]
    parts = {host: list(host.parts) for host in ranked[:_MOST_COMPARED]}
    for cluster in ranked[_MOST_COMPARED:]:
        parts[max(parts, key=lambda host: _affinity(cluster, host, spread, share))] += cluster.parts
    return [Cluster(tuple(each)) for each in parts.values()]


def _affinity(one: Cluster, other: Cluster, spread: Counter[str], share: float) -> float:
    """Rare nouns, a family of topics and nearness in the list draw together; another stage and size keep apart."""
    shared = math.fsum(2 / spread[noun] for noun in one.nouns & other.nouns)
    shared /= math.sqrt(len(one.items) * len(other.items))
    distance = max(1, one.span[0] - other.span[1], other.span[0] - one.span[1])
    if one.era != other.era:  # a foundation joins the first of the features
        distance = max(one, other, key=lambda each: each.era).span[0] if min(one.era, other.era) < 0 else distance
    kinship = 1.5 * bool(one.families & other.families) + min(shared, 1.5) + 1 / distance
    strangeness = 0.2 * abs(one.stage - other.stage) + 1.5 * abs(one.era - other.era)
    strangeness += 0.5 * (len(one.parts) + len(other.parts) > MOST_NAMED)  # the name would hide one of them
    return kinship - strangeness - 0.6 * (len(one.items) + len(other.items)) / share


def _ordered(clusters: list[Cluster]) -> list[Cluster]:
    """By stage and then as listed, except that what makes a thing comes before what uses it."""
    waiting = sorted(clusters, key=lambda cluster: (cluster.rank, cluster.middle))
    found = []
    while waiting:
        peers = [each for each in waiting if each.rank == waiting[0].rank]
        makers = (each for each in peers if _needs(peers[0], each) and not _needs(each, peers[0]))
        found.append(next(makers, peers[0]))
        waiting.remove(found[-1])
    return found


def _needs(user: Cluster, maker: Cluster) -> bool:
    return not user.items[0].area and bool(user.nouns & maker.made - user.made)
