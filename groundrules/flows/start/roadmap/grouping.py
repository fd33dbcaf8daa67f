"""Groups the requirements into phases: foundations first, polish last, and the rest in the author's order."""

import math
from collections import Counter
from collections.abc import Sequence

from groundrules.flows.start.roadmap.domains import Item, classify
from groundrules.flows.start.roadmap.wording import summed_up
from groundrules.model.kickoff import Depth, Project
from groundrules.text.patterns import lazy
from groundrules.text.words import distinct, folded

UNPLACED = "Not in a phase yet"

_PHASES = {"quick": (2, 3), "standard": (3, 6), "deep": (6, 16)}
_UNNAMED = lazy(r"(?i)(?:(?:phase|milestone|stage|sprint) ?\w{1,3})?")
_WIDTH = 56  # of a name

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
    places = {number: (each.rank or math.inf, number) for number, each in enumerate(project.requirements, 1)}
    for name, part in titled:
        if part and _UNNAMED.fullmatch(name):
            name = summed_up([item.area or project.requirements[item.number - 1].text for item in part], _WIDTH)
        name = name if name and name not in phases else f"{name} ({len(phases) + 1})".strip()
        phases[name] = tuple(sorted((item.number for item in part), key=places.__getitem__))
    return list(phases.items())


def _by_milestone(project: Project, items: Sequence[Item]) -> dict[str, Part]:
    """Keep the document's own phases. A requirement that has none follows its heading, or is left for the end."""
    given = [requirement.milestone for requirement in project.requirements]
    titles = distinct([*(milestone.name for milestone in project.milestones), *filter(None, given)])
    known = {folded(title): title for title in titles}
    homes = {item.area: known.get(folded(item.area), title) for title, item in zip(given, items, strict=True) if title}
    phases: dict[str, Part] = {title: [] for title in titles}
    for title, item in zip(given, items, strict=True):
        home = title or (item.area and homes.get(item.area, item.area))
        phases.setdefault(known.get(folded(home), UNPLACED), []).append(item)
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
    """Halve the largest part until there are enough. What stands under one heading is not parted."""
    while len(parts) < fewest and (loose := [at for at, part in enumerate(parts) if part[1:] and not part[0].area]):
        at = max(loose, key=lambda at: len(parts[at]))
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
