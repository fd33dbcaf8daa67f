"""Collects everything that a document asks for, each thing once."""

from dataclasses import replace
from typing import NamedTuple

from groundrules.flows.start.extraction import actions, phases, pitch
from groundrules.flows.start.extraction.cited_ids import IdIndex
from groundrules.flows.start.extraction.features import Features
from groundrules.flows.start.extraction.headings import Topic
from groundrules.flows.start.extraction.sections import Sections
from groundrules.flows.start.extraction.tree import Node, Quote
from groundrules.model.kickoff import Milestone, Requirement
from groundrules.text.words import folded, terms


class Scope(NamedTuple):
    requirements: list[Requirement]
    milestones: list[Milestone]
    dropped: list[Quote]
    qualities: list[Quote]


def find_requirements(document: Sections, *, is_pitch: bool) -> Scope:
    listed, stories = _read(document[Topic.FEATURES]), _read(document[Topic.STORIES])
    ids = IdIndex([*document[Topic.FEATURES], *document[Topic.STORIES]])
    plan = phases.plan(document.series, ids, has_features=bool(listed.wanted or stories.wanted))
    features = phases.merged(listed.wanted, plan.beside.wanted)
    wanted = [*features, *_new_stories(stories.wanted, features)]
    wanted = phases.merged(phases.with_milestones(wanted, plan), plan.work.wanted)
    if is_pitch or not wanted:
        wanted = [*_without_heading(document), *wanted] or _read(document[Topic.DELIVERABLES]).wanted
    banned = [Quote(each.text, each.citation) for each in wanted if each.citation and _is_limit(each)]
    wanted = [each for each in wanted if not _is_limit(each)]
    milestones = plan.milestones
    if len(milestones) < 2 or not wanted:  # one phase divides nothing
        milestones, wanted = [], [replace(each, milestone="") for each in wanted]
    firsts: dict[tuple[str, str, str], Requirement] = {}
    for each in (each for each in wanted if each.text.strip()):
        firsts.setdefault((folded(each.text), each.area, each.milestone), each)
    return Scope(
        list(firsts.values()),
        milestones,
        [*listed.dropped, *stories.dropped, *plan.beside.dropped, *plan.work.dropped],
        [*listed.qualities, *plan.work.qualities, *banned],
    )


def _read(sections: list[Node]) -> Features:
    found = Features()
    for section in sections:
        found.read(section)
    return found


def _is_limit(requirement: Requirement) -> bool:
    return not requirement.criteria and actions.is_prohibition(requirement.text)


def _new_stories(stories: list[Requirement], features: list[Requirement]) -> list[Requirement]:
    """Keep the stories that have criteria or mostly new words. The others repeat the features."""
    in_features = {term for each in features for text in (each.text, each.area, *each.criteria) for term in terms(text)}

    def is_new(story: Requirement) -> bool:
        words = terms(story.text.partition(" I ")[2].partition(" so ")[0] or story.text)
        return 2 * len(words & in_features) < len(words)

    return [each for each in stories if not features or each.criteria or is_new(each)]


def _is_asked(text: str) -> bool:
    return actions.is_verb(text.partition(" ")[0]) or actions.is_demand(text) or actions.is_prohibition(text)


def _without_heading(document: Sections) -> list[Requirement]:
    """Find the requirements that stand under no heading for them."""
    found = Features()
    opening = [*document.opening, *(child for section in document[Topic.OVERVIEW] for child in section.children)]
    for node in opening:
        if node.children and actions.is_introduction(node.text):
            found.read(node)
            continue
        for item in [node, *node.children]:
            if item.marker and _is_asked(item.text):
                found.read(Node("", item.citation, children=[item]))
            elif not item.is_heading:
                said = [text for each in filter(pitch.is_requirement, item.sentences()) for text in actions.apart(each)]
                found.wanted += [Requirement(text, item.citation) for text in said]
    for heading in document.loose:
        for child in heading.children:
            if not child.is_heading and (child.id or actions.story_role(child.text) or " shall " in child.text):
                found.read(Node("", child.citation, children=[child]), heading.text)
    return found.wanted
