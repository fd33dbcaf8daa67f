"""Keeps a document's own phases."""

from collections import Counter
from collections.abc import Sequence

from groundrules.flows.start.roadmap.clusters import Item
from groundrules.flows.start.roadmap.grammar import nouns
from groundrules.flows.start.roadmap.naming import milestone_name
from groundrules.flows.start.roadmap.topics import Stage
from groundrules.model.kickoff import Milestone, Project
from groundrules.text.words import distinct, folded

_MOST_COMPARED = 24  # milestones with one word


def by_milestone(project: Project, items: Sequence[Item]) -> list[tuple[str, tuple[int, ...]]]:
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
    described = {folded(milestone.name): milestone for milestone in project.milestones}
    told = [
        milestone_name(described.get(folded(t), Milestone(t)), each) for t, each in zip(titles, members, strict=True)
    ]
    uses = Counter(map(folded, told))
    titles = [
        name if uses[folded(name)] == 1 or name == t else f"{name} ({t})" for name, t in zip(told, titles, strict=True)
    ]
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
