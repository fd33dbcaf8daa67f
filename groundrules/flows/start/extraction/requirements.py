"""Collects everything that a document asks for, each thing once."""

from dataclasses import replace
from typing import NamedTuple

from groundrules.flows.start.extraction import actions, breadth, phases, pitch
from groundrules.flows.start.extraction.cited_ids import IdIndex
from groundrules.flows.start.extraction.features import Features, with_list, without_id
from groundrules.flows.start.extraction.headings import Topic, is_label
from groundrules.flows.start.extraction.sections import Sections
from groundrules.flows.start.extraction.tree import Node, Quote
from groundrules.model.kickoff import Milestone, Requirement
from groundrules.text.words import folded, terms


class Scope(NamedTuple):
    requirements: list[Requirement]
    milestones: list[Milestone]
    dropped: list[Quote]
    qualities: list[Quote]
    is_by_layout: bool  # no heading was known to stand over requirements


def find_requirements(document: Sections, titles: list[Quote], *, is_pitch: bool) -> Scope:
    listed, stories = _read(document[Topic.FEATURES]), _read(document[Topic.STORIES])
    ids = IdIndex([*document[Topic.FEATURES], *document[Topic.STORIES]])
    plan = phases.plan(document.series, ids, has_features=bool(listed.wanted or stories.wanted))
    features = phases.merged(listed.wanted, plan.beside.wanted)
    wanted = [*features, *_new_stories(stories.wanted, features)]
    wanted = phases.merged(phases.with_milestones(wanted, plan), plan.work.wanted)
    unheaded = Features() if wanted and not is_pitch else _without_heading(document)
    wanted = [*unheaded.wanted, *wanted] or _read(document[Topic.DELIVERABLES]).wanted
    is_by_layout = bool(document.loose and unheaded.wanted) or not (is_pitch or wanted)
    if is_pitch or not wanted:
        wanted = sorted([*_of_prose(document, titles, is_alone=not wanted), *wanted], key=_line)
    wanted = wanted or _read(document[Topic.GOALS]).wanted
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
        [
            *(quote for each in (listed, stories, unheaded, plan.beside, plan.work) for quote in each.dropped),
            *(Quote(without_id(with_list(node)), node.citation) for node in document.retired),
        ],
        [*listed.qualities, *unheaded.qualities, *plan.work.qualities, *banned],
        is_by_layout and bool(wanted),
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


def _line(requirement: Requirement) -> int:
    return (requirement.citation.line or 0) if requirement.citation else 0


def _opening(document: Sections) -> list[Node]:
    return [*document.opening, *(child for section in document[Topic.OVERVIEW] for child in section.children)]


def _without_heading(document: Sections) -> Features:
    """Read the lists, tables and subsections that stand under no known heading, in whatever language.

    Where some sections give their entries ids, only those are read.
    """
    found = Features()
    numbered = [each for each in document.loose if sum(node.has_id for node in each.walk()) > 1]
    for node in () if numbered else _opening(document):
        if node.marker and (node.has_id or not node.columns):  # a table under the title is about the document
            found.read(Node("", node.citation, children=[node]))
        elif node.children and not node.marker:
            lead_in = node.sentences()[-1] if node.text.endswith((":", "：")) else ""
            found.read(node, "" if is_label("generic", lead_in) else lead_in.rstrip(":："))
    for heading in numbered or document.loose:
        below = list(heading.walk())
        if all(child.marker for child in heading.children) or any(actions.is_demand(n.text) for n in heading.children):
            found.read(heading, heading.text)
        elif any(node.marker or node.is_heading or node.has_id for node in below):
            found.read(Node("", heading.citation, children=[heading]))
    if document.loose and len({each.area for each in found.wanted}) == 1:  # it is the word for "Requirements"
        found.wanted = [replace(each, area="") for each in found.wanted]
    return found


def _of_prose(document: Sections, titles: list[Quote], *, is_alone: bool) -> list[Requirement]:
    """Make a requirement of each sentence of a pitch. A lone description is none yet: the must-haves are asked."""
    named = {each.citation for each in titles if len(each.text.split()) < 3 or each.text.istitle()}
    goals = [child for section in document[Topic.GOALS] for child in section.children]
    prose = (node for node in (*_opening(document), *goals) if not (node.marker or node.is_heading))
    said = [
        Requirement(text, node.citation)
        for node in prose
        for sentence in (node.sentences() if node.citation not in named else ())
        if pitch.is_requirement(sentence) and not (node.children and sentence.endswith((":", "：")))
        for text in actions.apart(sentence)
    ]
    is_lone = is_alone and len(said) == 1 and not actions.is_wanted(said[0].text)
    return said[1:] if is_lone or (said and breadth.is_too_broad(said[0].text)) else said
