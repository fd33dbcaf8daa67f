"""Groups the requirements into phases: foundations first, polish last, and the rest in the author's order."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence

from groundrules.flows.start.roadmap.domains import Item, classify, nouns
from groundrules.flows.start.roadmap.wording import summed_up
from groundrules.model.kickoff import Depth, Project
from groundrules.text.patterns import lazy
from groundrules.text.words import distinct, folded

_PHASES = {"quick": (2, 3), "standard": (3, 6), "deep": (6, 16)}
_UNNAMED = lazy(r"(?i)(?:(?:phase|milestone|stage|sprint) ?\w{1,3})?")
_WIDTH = 56  # of a name
_MOST_COMPARED = 24  # milestones that share one word

Part = list[Item]


def group(project: Project, depth: Depth) -> list[tuple[str, tuple[int, ...]]]:
    """Return each phase's name and the numbers of its requirements."""
    items = classify(project)
    if not items:
        return []
    if project.milestones or any(requirement.milestone for requirement in project.requirements):
        titled = list(_by_milestone(project, items).items())
    else:
        room = 1 if len(items) <= 3 else math.ceil(len(items) / 2)  # more phases would be padding
        fewest, most = (min(count, room) for count in _PHASES[depth])
        titled = [("", part) for part in _merged(_halved(_parts(items), fewest), fewest, most)]
    phases: dict[str, tuple[int, ...]] = {}
    for name, part in titled:
        if part and _UNNAMED.fullmatch(name):
            name = summed_up([item.area or project.requirements[item.number - 1].text for item in part], _WIDTH)
        name = name if name and name not in phases else f"{name} ({len(phases) + 1})".strip()
        phases[name] = tuple(sorted(item.number for item in part))
    return list(phases.items())


def _by_milestone(project: Project, items: Sequence[Item]) -> dict[str, Part]:
    """Keep the document's own phases. A requirement that has none goes to the one with most of its words."""
    given = [requirement.milestone for requirement in project.requirements]
    titles = distinct([*(milestone.name for milestone in project.milestones), *filter(None, given)])
    places = {folded(title): place for place, title in enumerate(titles)}
    said = [(each.name, nouns(" ".join([each.name, each.goal, *each.criteria]))) for each in project.milestones]
    said += [(title, item.nouns) for title, item in zip(given, items, strict=True) if title]
    holders: dict[str, set[int]] = defaultdict(set)
    for title, words in said:
        for noun in words:
            holders[noun].add(places[folded(title)])
    phases: dict[str, Part] = {title: [] for title in titles}
    for title, item in zip(given, items, strict=True):
        votes = Counter(place for noun in item.nouns if len(holders[noun]) <= _MOST_COMPARED for place in holders[noun])
        likeliest = max(sorted(votes), key=votes.__getitem__, default=0)
        phases[titles[places[folded(title)] if title else likeliest]].append(item)
    return phases


def _parts(items: Sequence[Item]) -> list[Part]:
    """Group by the author's areas, else by domain, else by the most shared noun."""
    counts = Counter(noun for item in items if not (item.area or item.domain) for noun in item.nouns)
    parts: dict[object, Part] = {}
    for item in items:
        noun = max((each for each in sorted(item.nouns) if counts[each] > 1), key=counts.__getitem__, default="")
        parts.setdefault(item.area or item.domain or (noun or item.number,), []).append(item)
    return sorted(parts.values(), key=lambda part: part[0].stage)


def _halved(parts: list[Part], fewest: int) -> list[Part]:
    """Halve the largest part until there are enough."""
    while len(parts) < fewest:
        at = max(range(len(parts)), key=lambda at: len(parts[at]))
        middle = len(parts[at]) // 2
        parts[at : at + 1] = [parts[at][:middle], parts[at][middle:]]
    return parts


def _merged(parts: list[Part], fewest: int, most: int) -> list[Part]:
    """Merge the smallest neighbours of one stage until there are few enough, and no requirement is needlessly alone."""

    def cost(at: int) -> tuple[bool, int]:
        return parts[at][-1].stage != parts[at + 1][0].stage, len(parts[at]) + len(parts[at + 1])

    costs = [*map(cost, range(len(parts) - 1))]
    while len(parts) > fewest:
        at = costs.index(min(costs))
        if len(parts) <= most and (costs[at][0] or min(map(len, parts[at : at + 2])) > 1):
            break
        parts[at : at + 2] = [parts[at] + parts[at + 1]]
        start = max(at - 1, 0)
        costs[start : at + 2] = map(cost, range(start, min(at + 1, len(parts) - 1)))
    return parts
