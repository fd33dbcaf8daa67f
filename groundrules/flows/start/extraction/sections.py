"""Sorts the sections of a document by topic."""

from collections import defaultdict
from dataclasses import dataclass, field

from groundrules.flows.start.extraction.headings import OF_THE_WORK, Topic, is_label, topic
from groundrules.flows.start.extraction.tree import Node, Quote

_HOLDERS = (Topic.OVERVIEW, Topic.GOALS, Topic.ARCHITECTURE, Topic.ROADMAP, Topic.TIMELINE, Topic.PROBLEM, Topic.NAME)
_LISTS = (Topic.FEATURES, Topic.STORIES)
# Among features, "Risk scoring" and "Timeline" are features too. Only these leave the list.
_APART = (Topic.EXCLUDED, Topic.PHASE, Topic.CONSTRAINTS, Topic.STORIES)
_OF_THE_DESIGN = (Topic.STACK, Topic.DEPLOYMENT, Topic.DECISIONS, Topic.CONSTRAINTS, Topic.EXCLUDED, Topic.RISKS)


@dataclass
class Sections:
    by_topic: dict[Topic, list[Node]] = field(default_factory=lambda: defaultdict(list))
    series: dict[Node, list[Node]] = field(default_factory=dict)  # phases that stand side by side, by their parent
    opening: list[Node] = field(default_factory=list)  # what stands under no heading but the title
    loose: list[Node] = field(default_factory=list)  # the outermost headings of no known topic
    retired: list[Node] = field(default_factory=list)  # work that is struck out or rejected

    def __getitem__(self, key: Topic) -> list[Node]:
        return self.by_topic[key]

    def entries(self, key: Topic) -> list[Node]:
        return [entry for section in self[key] for entry in entries(section)]

    def quotes(self, key: Topic) -> list[Quote]:
        return [node.quote() for section in self[key] for node in section.walk()]

    def prose(self, key: Topic) -> list[Quote]:
        return [Quote(text, entry.citation) for entry in self.entries(key) for text in entry.sentences()]


def entries(node: Node) -> list[Node]:
    """Return the items of a section, without the headings and introductions that group them."""
    found = []
    for child in node.children:
        is_group = child.is_heading or (child.children and (not child.marker or not child.halves()[1]))
        found += entries(child) if is_group else [child]
    return found


def sections(roots: list[Node]) -> Sections:
    """Take the trees apart, so that no section holds a section of another topic."""
    found = Sections()
    for root in roots:
        first = next((child for child in root.children if child.is_heading), None)
        title = first if first and _is_title(first, root) else None
        if title:
            at = root.children.index(title)
            root.children[at : at + 1] = title.children
        found.retired += _take_retired(root)
        _divide(root, None, found)
        found.loose += [child for child in root.children if child.is_heading]
        found.opening += [child for child in root.children if not child.is_heading]
    return found


def _take_retired(node: Node, is_of_the_work: bool = True) -> list[Node]:
    """Remove what is retired, and return the work among it. A struck-out risk or exclusion rules nothing out."""
    found, kept = [], []
    for child in node.children:
        named = topic(child.text) if child.children and not child.marker else None
        if not child.is_retired:
            kept.append(child)
            is_work = is_of_the_work if named is None or _is_feature(named, node) else named in OF_THE_WORK
            found += _take_retired(child, is_work)
        elif is_of_the_work:
            found.append(child)
    node.children = kept
    return found


def _is_feature(named: Topic, parent: Node) -> bool:
    return named not in _APART and topic(parent.text) in _LISTS


def _is_title(heading: Node, root: Node) -> bool:
    if topic(heading.text) is None:
        return heading is root.children[0]
    topics = {topic(child.text) for child in heading.children if child.is_heading}
    return sum(child.is_heading for child in root.children) == 1 and len(topics - {None}) > 2


def _divide(node: Node, within: Topic | None, found: Sections) -> None:
    kept: list[Node] = []
    phases: list[Node] = []
    for child in node.children:
        own = _topic(child, within)
        if own is None:
            kept.append(child)
            if child.is_heading or (within in (Topic.ROADMAP, Topic.TIMELINE) and not child.marker):
                _divide(child, within, found)
            continue
        if own is Topic.PHASE:
            phases.append(child)
            continue
        section = child if child.is_heading else _as_section(child)
        found[own].append(section)
        if own in _HOLDERS or own in _LISTS or own in (Topic.CONSTRAINTS, Topic.USERS):
            _divide(section, own, found)
    node.children = kept
    if phases:
        found.series[node] = phases


def _topic(node: Node, within: Topic | None) -> Topic | None:
    label, rest = node.halves()
    own = topic(node.text if node.is_heading else label) if label else None
    if node.is_heading and own is not Topic.PHASE and rest and topic(label) is Topic.FEATURES and within in _LISTS:
        return None  # "Feature 2: Privacy"
    if own is None or own is within:
        return None
    if within in _LISTS:
        is_list = node.is_heading or (not rest and not node.marker)
        is_apart = own in _APART and (own is not Topic.CONSTRAINTS or " " in label or "-" in label)
        is_apart = is_apart and (own is not Topic.STORIES or label.lower().endswith("stories"))
        is_named = own in (Topic.EXCLUDED, Topic.PHASE) and not node.columns and len(label.split()) <= 3
        return own if (is_list and (is_apart or is_label("never_a_feature", label))) or is_named else None
    if within is Topic.ARCHITECTURE:
        is_read = own in _OF_THE_DESIGN or own is Topic.IGNORED
        return own if is_read and (node.is_heading or own in (Topic.STACK, Topic.DEPLOYMENT)) else None
    if within in (Topic.CONSTRAINTS, Topic.USERS):
        is_read = own in (Topic.STACK, Topic.EXCLUDED, Topic.STORIES, Topic.RISKS, Topic.IGNORED, Topic.DEPLOYMENT)
        return own if (is_read or own is Topic.ARCHITECTURE) and node.is_heading else None
    if node.is_heading:
        return own
    if within in (Topic.ROADMAP, Topic.TIMELINE):
        return own if own in (Topic.PHASE, Topic.EXCLUDED) else None
    if within is Topic.OVERVIEW and own is Topic.GOALS and rest:
        return None  # "Goal: a shared whiteboard" is as good a description as any
    is_short = len(label.split()) <= 3 and not (node.marker and within in (Topic.GOALS, Topic.PROBLEM))
    return own if is_short and (own is not Topic.PHASE or node.children) else None


def _as_section(labelled: Node) -> Node:
    label, rest = labelled.halves()
    own = [Node(rest, labelled.citation)] if rest else []
    return Node(label, labelled.citation, is_heading=True, children=[*own, *labelled.children])
