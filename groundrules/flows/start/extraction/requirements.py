"""Collects everything that a document asks for, each thing once."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from groundrules.flows.start.extraction import actions, breadth, phases, pitch
from groundrules.flows.start.extraction.cited_ids import IdIndex
from groundrules.flows.start.extraction.features import Features, is_criteria, with_list, without_id
from groundrules.flows.start.extraction.headings import Topic, is_label
from groundrules.flows.start.extraction.sections import Sections
from groundrules.flows.start.extraction.tree import Node, Quote
from groundrules.model.evidence import Citation
from groundrules.model.kickoff import Milestone, Requirement
from groundrules.text.words import distinct, folded, terms


class Scope(NamedTuple):
    requirements: list[Requirement]
    milestones: list[Milestone]
    dropped: list[Quote]
    qualities: list[Quote]
    is_by_layout: bool  # no heading was known to stand over requirements
    used: list[str]  # the lines that the milestones hold, but for the ids that they cite


def find_requirements(document: Sections, titles: list[Quote], *, is_pitch: bool) -> Scope:
    listed, stories = _read(document[Topic.FEATURES]), _read(document[Topic.STORIES])
    ids = IdIndex([*document[Topic.FEATURES], *document[Topic.STORIES]] or document.loose)
    plan = phases.plan(document, ids, has_features=bool(listed.wanted or stories.wanted))
    features = phases.merged(_by_id(listed.wanted, document, ids), plan.beside.wanted)
    wanted = [*features, *_new_stories(_by_id(stories.wanted, document, ids), features, plan)]
    wanted = phases.merged(phases.with_milestones(wanted, plan), plan.work.wanted)
    unheaded = Features() if wanted and not is_pitch else _without_heading(document)
    wanted = [*phases.as_cited(_by_id(unheaded.wanted, document, ids), plan), *wanted]
    wanted = wanted or _read(document[Topic.DELIVERABLES]).wanted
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
        [replace(each, id="") if each.id == f"R{n}" else each for n, each in enumerate(firsts.values(), 1)],
        milestones,
        [
            *(quote for each in (listed, stories, unheaded, plan.beside, plan.work) for quote in each.dropped),
            *(Quote(without_id(with_list(node)), node.citation) for node in document.retired),
        ],
        [*listed.qualities, *unheaded.qualities, *plan.work.qualities, *banned],
        is_by_layout and bool(wanted),
        [text for text, rest in ids.taken.items() if any(rest.endswith(m.name) or not rest for m in milestones)],
    )


def _read(sections: list[Node]) -> Features:
    found = Features()
    for section in sections:
        found.read(section)
    return found


def _by_id(wanted: list[Requirement], document: Sections, ids: IdIndex) -> list[Requirement]:
    """Give each requirement its id, and the criteria that stand elsewhere and name it."""
    places = {each.citation for each in wanted}

    def lists(nodes: Iterable[Node]) -> Iterator[Node]:
        for node in (node for node in nodes if node.citation not in places):
            yield from [node] if is_criteria(node) else lists(node.children)

    criteria: dict[Citation | None, list[str]] = defaultdict(list)
    for section in lists(chain(*document.by_topic.values(), *document.series.values(), document.loose)):
        for at, text in ids.criteria(section):
            criteria[at].append(text)
    return [
        replace(each, id=ids.own.get(each.citation, ""), criteria=(*each.criteria, *distinct(criteria[each.citation])))
        for each in wanted
    ]


def _is_limit(requirement: Requirement) -> bool:
    return not requirement.criteria and actions.is_prohibition(requirement.text)


def _new_stories(stories: list[Requirement], features: list[Requirement], plan: phases.Plan) -> list[Requirement]:
    """Keep the stories that have criteria, a phase or mostly new words. The others repeat the features."""
    in_features = {term for each in features for text in (each.text, each.area, *each.criteria) for term in terms(text)}

    def is_new(story: Requirement) -> bool:
        words = terms(story.text.partition(" I ")[2].partition(" so ")[0] or story.text)
        return 2 * len(words & in_features) < len(words)

    return [each for each in stories if not features or each.criteria or each.citation in plan.cited or is_new(each)]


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
