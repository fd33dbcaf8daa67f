"""Keeps a document's own phases, and finds a phase for each requirement that the document gives none."""

from collections import Counter
from collections.abc import Callable, Sequence

from groundrules.flows.start.roadmap import naming
from groundrules.flows.start.roadmap.domains import Item, Stage
from groundrules.flows.start.roadmap.phrases import nouns
from groundrules.model.kickoff import Milestone, Project
from groundrules.text.words import distinct, folded, headline

_MOST_COMPARED = 24  # milestones that share one word


def assign(
    project: Project, items: Sequence[Item], name_after: Callable[[list[Item]], str]
) -> list[tuple[str, tuple[int, ...]]]:
    """Return each milestone's name and requirements. One called only "Phase 2" is named after what it holds."""
    given = [requirement.milestone for requirement in project.requirements]
    titles = distinct([*(milestone.name for milestone in project.milestones), *filter(None, given)])
    described = {folded(milestone.name): milestone for milestone in project.milestones}
    members: dict[str, list[Item]] = {folded(title): [] for title in titles}
    for item, title in zip(items, given, strict=True):
        if title:
            members[folded(title)].append(item)
    groups = list(members.values())
    names: list[str] = []
    places_by_noun: dict[str, list[int]] = {}
    for place, (title, own) in enumerate(zip(titles, groups, strict=True)):
        milestone = described.get(folded(title), Milestone(title))
        for noun in nouns(" ".join([title, milestone.goal, *milestone.criteria])).union(*(each.nouns for each in own)):
            places_by_noun.setdefault(noun, []).append(place)
        if naming.is_empty(title):
            names.append(name_after(own) if own else name_by_goal(milestone) or title)
        else:
            names.append(title)
    for item, title in zip(items, given, strict=True):
        if not title:
            groups[_likeliest(item, places_by_noun, len(titles))].append(item)
    uses = Counter(map(folded, names))
    return [
        (name if uses[folded(name)] == 1 or name == title else f"{name} ({title})", _numbers(own))
        for name, title, own in zip(names, titles, groups, strict=True)
    ]


def name_by_goal(milestone: Milestone) -> str:
    return headline(milestone.goal, naming.WIDTH)


def _numbers(items: Sequence[Item]) -> tuple[int, ...]:
    return tuple(sorted(item.number for item in items))


def _likeliest(item: Item, places_by_noun: dict[str, list[int]], count: int) -> int:
    """Pick the milestone that has most of the requirement's words. If none has any, its stage decides."""
    usual = 0 if item.stage <= Stage.FEATURE else count // 2 if item.stage is Stage.FOLLOW_UP else count - 1
    scores = {usual: 0.4}
    for noun in sorted(item.nouns):
        places = places_by_noun.get(noun, [])
        for place in places[:_MOST_COMPARED]:
            scores[place] = scores.get(place, 0) + (2 if noun in item.subject else 1) / len(places)
    return max(scores, key=lambda place: (scores[place], -place))
