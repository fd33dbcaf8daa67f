"""Reads a document's own phases, and which of its features each one delivers."""

from collections import defaultdict
from dataclasses import dataclass, field, replace

from groundrules.flows.start import tables
from groundrules.flows.start.extraction import actions, features
from groundrules.flows.start.extraction.cited_ids import IdIndex
from groundrules.flows.start.extraction.headings import PhaseTitle, Topic, is_column, phase_title
from groundrules.flows.start.extraction.sections import Sections, entries
from groundrules.flows.start.extraction.tree import Node
from groundrules.model.evidence import Citation
from groundrules.model.kickoff import Milestone, Requirement
from groundrules.text.patterns import lazy
from groundrules.text.words import folded, terms

_DATE = lazy(r"(?i)(?:[\d\W]|weeks?|days?|months?|q[1-4]|to)*+")
_MOST_SHARING = 40  # a word that more features share tells none of them apart


@dataclass
class Plan:
    milestones: list[Milestone] = field(default_factory=list)
    work: features.Features = field(default_factory=features.Features)
    beside: features.Features = field(default_factory=features.Features)  # of an MVP or epics that are not the plan
    names: dict[tuple[str, str], str] = field(default_factory=dict)  # of milestones, by noun and number
    cited: dict[Citation | None, str] = field(default_factory=dict)  # the milestone that names a requirement's id


def plan(document: Sections, ids: IdIndex, *, has_features: bool) -> Plan:
    """Take the fullest series of phases as the plan. Another series adds to it if it names the same phases."""
    found, series = Plan(), dict(document.series)
    for section in (*document[Topic.ROADMAP], *document[Topic.TIMELINE]):
        series |= _citing(section, series, ids)
    ranked = sorted(series.values(), key=_fullness)
    for phases in reversed(ranked):
        for place, node in enumerate(phases, 1):
            line = (node.text, *node.columns)
            cited = ids.take(node)
            if not (own := _title(node, place, is_citing=any(at not in found.cited for at in cited))):
                continue
            if has_features and not cited and own.noun == "version" and own.number.partition(".")[0] not in ("0", "1"):
                found.work.dropped += [entry.quote() for entry in entries(node)]
                continue
            milestone, work = _phase(node, own, has_ids=bool(cited) and line != (node.text, *node.columns))
            if phases is ranked[-1] and own[:2] not in found.names:
                is_taken = milestone.name in found.names.values()
                found.milestones.append(milestone._replace(name=node.text) if is_taken else milestone)
                found.names[own[:2]] = found.milestones[-1].name
            elif own[:2] not in found.names:
                if own.noun in ("mvp", "epic"):
                    found.beside.read(node if own.noun == "mvp" else Node("", node.citation, children=[node]))
                continue
            name = found.names.get(own[:2], "")
            found.cited |= {at: name for at in cited if at not in found.cited}
            if phases is not ranked[-1] and not node.is_heading:
                continue
            found.work.wanted += [replace(each, milestone=name) for each in work.wanted]
            found.work.dropped += work.dropped
            found.work.qualities += work.qualities
    return found


def _citing(parent: Node, series: dict[Node, list[Node]], ids: IdIndex) -> dict[Node, list[Node]]:
    """Find the entries of a roadmap that cite requirements. They are phases, whatever they are called."""
    citing = [child for child in parent.children if not features.is_remark(child) and ids.cites(child)]
    if len(phases := [*series.get(parent, ()), *citing]) > 1:
        return {parent: sorted(phases, key=lambda node: node.citation.line or 0)}
    is_lead_in = citing and sum(child.is_heading for child in parent.children) < 2
    return _citing(citing[0], series, ids) if is_lead_in else {}


def _title(node: Node, place: int, *, is_citing: bool) -> PhaseTitle | None:
    """Name a phase. One that is not called a phase counts only if it is the first to cite some requirement."""
    text = node.columns[0][1] if node.columns else node.text
    own = phase_title(text)
    if not own and is_citing:
        name = ": ".join(filter(None, ["" if node.id.isdecimal() else node.id, text]))
        own = PhaseTitle("phase", str(place), name or f"Phase {place}")
    names = (cell for header, cell in node.columns if cell and is_column("title", header) and not phase_title(cell))
    return own._replace(name=next(names, own.name)) if own else None


def _fullness(phases: list[Node]) -> tuple[bool, bool, int]:
    is_epic = phases[0].text.lower().startswith("epic")
    return len(phases) > 1, not is_epic, sum(1 for each in phases for _ in each.walk())


def _phase(node: Node, own: PhaseTitle, *, has_ids: bool) -> tuple[Milestone, features.Features]:
    """Read a phase and its work. Where its own line gives the work by id, the rest of that line is no work."""
    work, name, goal = features.Features(), own.name, ""
    criteria: list[str] = []
    inline = ""
    if node.columns:
        inline = next((cell for header, cell in node.columns[1:] if is_column("work", header)), "")
        goal = next((cell for header, cell in node.columns[1:] if is_column("goal", header)), "")
        goal, inline = (goal or inline, "") if has_ids else (goal, inline)
    elif not (node.is_heading or has_ids) and (not node.children or len(name.split()) > 8):
        label, rest = node.halves()
        title, text = Node(rest, node.citation).halves()
        if len(rest.split()) > 4 or "," in rest or (label and own.name != rest):
            name, inline = title or (phase_title(label) or own).name, text
    kept = []
    for child in node.children:
        if features.is_criteria(child):
            criteria += features.content(child)
        elif features.is_goal(child) and len(said := features.content(child)) == 1:
            goal = goal or said[0]
        elif features.is_goal(child):
            kept += child.children
        elif not (child.marker or child.children or child.is_heading or features.is_remark(child) or kept or goal):
            goal = child.text
        elif not features.is_remark(child):
            kept.append(child)
    work.read(Node("", node.citation, children=kept))
    if not _DATE.fullmatch(inline):
        work.wanted += [
            Requirement(text, node.citation)
            for text in (actions.listed(inline) if "," in inline or ";" in inline else [inline])
        ]
    return Milestone(name, goal, tuple(criteria)), work


def merged(listed: list[Requirement], planned: list[Requirement]) -> list[Requirement]:
    """Merge each feature that a phase names again into one requirement in that phase."""
    found = list(listed)
    by_term = defaultdict(list)
    exact = {folded(name): at for at, each in enumerate(listed) for name in (each.text.partition(": ")[0], each.text)}
    for at, each in enumerate(listed):
        for term in _terms(each.text):
            by_term[term].append(at)
    for item in planned:
        same = [exact[folded(item.text)]] if folded(item.text) in exact else _named(item, listed, by_term)
        free = [at for at in same if found[at].milestone in ("", item.milestone)]
        for at in free:
            says_more = len(same) == 1 and not _terms(item.text) <= _terms(found[at].text)
            criteria = tuple(dict.fromkeys([*found[at].criteria, *([item.text] if says_more else []), *item.criteria]))
            found[at] = replace(found[at], milestone=item.milestone, criteria=criteria)
        if not free and folded(item.text) not in exact:
            found.append(item)
    return found


def _named(item: Requirement, listed: list[Requirement], by_term: dict[str, list[int]]) -> list[int]:
    """Find the features whose names the item has."""
    words = _terms(item.text)
    shared = sorted({at for term in words if len(by_term[term]) <= _MOST_SHARING for at in by_term[term]})
    names = {at: _terms(listed[at].text.partition(": ")[0]) for at in shared}
    named = [at for at, name in names.items() if name and name <= words and (len(name) > 1 or len(words) <= 2)]
    return named if 2 * len(frozenset().union(*(names[at] for at in named))) >= len(words) else []


def _terms(text: str) -> frozenset[str]:
    return terms(text) - tables.stems("filler")


def with_milestones(requirements: list[Requirement], found: Plan) -> list[Requirement]:
    """Match a table's column of phases to the plan, or make it the plan if there is no other."""
    known = {each.name for each in found.milestones}
    is_only_plan = not known
    numbered = {number: name for (_, number), name in found.names.items()}
    named = {"": ""} | {name: name for name in known}
    for cell in sorted(
        {each.milestone for each in requirements} - named.keys(),
        key=lambda cell: (cell.upper() != "MVP", len(cell), cell),
    ):
        own = phase_title(cell)
        named[cell] = (
            (f"Phase {cell}" if cell.isdecimal() else cell)
            if is_only_plan
            else numbered.get(own.number if own else cell, "")
        )
        found.milestones += [Milestone(named[cell])] if is_only_plan else []
    return as_cited([replace(each, milestone=named[each.milestone]) for each in requirements], found)


def as_cited(requirements: list[Requirement], found: Plan) -> list[Requirement]:
    """Put each requirement into the phase that cites it, in the order in which it is cited."""
    ranks = {at: rank for rank, at in enumerate(found.cited, 1)}
    return [
        replace(each, milestone=each.milestone or found.cited.get(each.citation, ""), rank=ranks.get(each.citation, 0))
        for each in requirements
    ]
