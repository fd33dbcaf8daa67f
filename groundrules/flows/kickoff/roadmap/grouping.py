"""Deals the requirements out to phases, and puts those in order."""

import math
from collections import Counter
from collections.abc import Sequence

from groundrules.flows.kickoff.roadmap.clusters import Cluster, Item, by_noun, items_of, natural
from groundrules.flows.kickoff.roadmap.grammar import nouns
from groundrules.flows.kickoff.roadmap.naming import names
from groundrules.flows.kickoff.roadmap.topics import Stage
from groundrules.model.kickoff import Depth, Project
from groundrules.system.words import distinct, folded

_PHASES = {"quick": (2, 3), "standard": (3, 6), "deep": (6, 16)}
_MOST_COMPARED = 24  # clusters, which keeps the time linear


def group(project: Project, depth: Depth) -> list[tuple[str, tuple[int, ...]]]:
    """Each phase's name, and the numbers of its requirements."""
    items = items_of(project)
    if not items:
        return []
    if project.milestones or any(requirement.milestone for requirement in project.requirements):
        return _by_milestone(project, items)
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
    for cluster in clusters:
        items = cluster.items
        is_area = bool(items[0].area) and len(clusters) >= fewest
        if fewest == 1 or is_area or len(items) <= max(3, total / fewest):
            found.append(cluster)
            continue
        counts = Counter(noun for item in items for noun in item.nouns)
        parts = by_noun(items, (noun for noun, count in counts.items() if count * 2 > len(items)))
        is_varied = len({item.clause.thing for item in items}) > 1 or len({item.clause.verbs for item in items}) > 1
        found += [Cluster((tuple(map(_unfiled, part)),)) for part in parts] if is_varied and parts[1:] else [cluster]
    return found


def _unfiled(item: Item) -> Item:
    return Item(item.number, item.clause, "", None, item.stage, item.nouns, item.subject)


def _joined(clusters: list[Cluster], fewest: int, most: int, spread: Counter[str]) -> list[Cluster]:
    """The smallest join their likeliest neighbours, until there are few enough and none is a stray."""
    share = sum(len(cluster.items) for cluster in clusters) / most
    clusters = _capped(clusters, spread, share)
    while len(clusters) > fewest:
        smallest = min(len(cluster.items) for cluster in clusters)
        is_crowded = len(clusters) > most
        if not is_crowded and smallest > 1:
            break
        movers = [each for each in clusters if len(each.items) <= smallest + is_crowded]
        pairs = ((one, other) for one in movers for other in clusters if other is not one)
        one, other = max(pairs, key=lambda pair: _affinity(*pair, spread, share))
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
    shared = sum(2 / spread[noun] for noun in one.nouns & other.nouns) / math.sqrt(len(one.items) * len(other.items))
    gap = abs(one.stage - other.stage)
    crosses = (one.stage < Stage.FEATURE - 0.5) != (other.stage < Stage.FEATURE - 0.5) or (
        (one.stage > Stage.FOLLOWING + 0.5) != (other.stage > Stage.FOLLOWING + 0.5)
    )
    distance = min(
        abs(a.number - b.number) for a in (one.items[0], one.items[-1]) for b in (other.items[0], other.items[-1])
    )
    kinship = 1.5 * bool(one.families & other.families) + min(shared, 1.5) + 0.5 / distance
    return kinship - 0.5 * gap - crosses - 0.6 * (len(one.items) + len(other.items)) / share


def _ordered(clusters: list[Cluster]) -> list[Cluster]:
    """By stage and then as listed, except that what makes a thing comes before what uses it."""
    waiting = sorted(clusters, key=lambda cluster: (round(cluster.stage), cluster.items[0].number))
    found = []
    while waiting:
        peers = [each for each in waiting if round(each.stage) == round(waiting[0].stage)]
        free = (each for each in peers if not any(_needs(each, other) for other in peers))
        found.append(next(free, peers[0]))
        waiting.remove(found[-1])
    return found


def _needs(user: Cluster, maker: Cluster) -> bool:
    return not user.items[0].area and bool(user.nouns & maker.made - user.made)


def _by_milestone(project: Project, items: Sequence[Item]) -> list[tuple[str, tuple[int, ...]]]:
    given = [requirement.milestone for requirement in project.requirements]
    titles = distinct([*(milestone.name for milestone in project.milestones), *filter(None, given)])
    places = {folded(title): place for place, title in enumerate(titles)}
    about = [set(nouns(title)) for title in titles]
    for milestone in project.milestones:
        about[places[folded(milestone.name)]] |= nouns(" ".join([milestone.goal, *milestone.criteria]))
    members: list[list[Item]] = [[] for _ in titles]
    for item, title in zip(items, given, strict=True):
        if title:
            members[places[folded(title)]].append(item)
            about[places[folded(title)]] |= item.nouns
    holders: dict[str, list[int]] = {}
    for place, stems in enumerate(about):
        for stem in stems:
            holders.setdefault(stem, []).append(place)
    for item, title in zip(items, given, strict=True):
        if not title:
            members[_likeliest(item, holders, len(titles))].append(item)
    return [(title, tuple(sorted(item.number for item in each))) for title, each in zip(titles, members, strict=True)]


def _likeliest(item: Item, holders: dict[str, list[int]], count: int) -> int:
    """The milestone with most of its words. Where none has any, its stage says how early it comes."""
    usual = 0 if item.stage <= Stage.FEATURE else count // 2 if item.stage is Stage.FOLLOWING else count - 1
    scores = {usual: 0.4}
    for noun in sorted(item.nouns):
        places = holders.get(noun, [])
        for place in places[:_MOST_COMPARED]:
            scores[place] = scores.get(place, 0) + (2 if noun in item.subject else 1) / len(places)
    return max(scores, key=lambda place: (scores[place], -place))
