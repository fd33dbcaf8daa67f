"""Reads the requirements in a list of features, a set of stories or a phase."""

from dataclasses import dataclass, field

from groundrules.flows.start.extraction import actions
from groundrules.flows.start.extraction.headings import Topic, is_column, is_label, topic
from groundrules.flows.start.extraction.sections import entries
from groundrules.flows.start.extraction.tree import ANY_ID, Node, Quote
from groundrules.model.kickoff import Requirement
from groundrules.text.patterns import lazy
from groundrules.text.words import terms, unstopped

_ID = lazy(
    r"(?i)\[?(?:(?:feature|epic|story|user story|requirement|use case) #?\d[\d.]{0,6}"
    r"|(?-i:(?:N?FR|US|REQ|UC|[FR])(?:-[A-Z]{1,12})?[-.]?\d[\d.]{0,6}[a-z]?))\]?(?: ?[-–—:)] ?| (?=\S))"
)
_QUALITY_ID = lazy(r"\[?NFR")
_RANKED = lazy(r"(?i)\b(?:must|should|could|nice)[- ](?:to[- ])?haves?\b|\b(?:mvp|beta|launch|release|v\d) scope\b")
_CHORE = lazy(r"(?i)(?:implement|build|set ?up|configure|integrate|design|test|install|optimi[sz]e)\b")
_PLURAL = lazy(r"(?i)\b(?:features|requirements|stories)$")
_PRIORITY = lazy(r"(?i) ?[(\[](?:p\d|must|should|could|priority|high|medium|low|mvp)\b[^()\[\]]{0,25}[)\]]| ?[✅✓✔]")
_LONGEST = 240


@dataclass
class Features:
    wanted: list[Requirement] = field(default_factory=list)
    dropped: list[Quote] = field(default_factory=list)  # won't-have rows
    qualities: list[Quote] = field(default_factory=list)  # those with the id of a non-functional requirement

    def read(self, group: Node, area: str = "") -> None:
        has_list = any(child.marker or child.children for child in group.children)
        labels = _labels_of_actions(group)
        for child in group.children:
            label, rest = child.halves()
            if _QUALITY_ID.match(child.id or child.text):
                self.qualities.append(Quote(without_id(child.text), child.citation))
            elif child.children and not child.marker and topic(child.text) is Topic.EXCLUDED:
                self.dropped += [entry.quote() for entry in entries(child)]
            elif child.columns:
                self._row(child, area)
            elif (is_label("remark", label) and not child.marker) or is_label("criteria", label):
                continue
            elif child.children and (child in labels or _is_group(child)):
                is_area = label and not is_label("generic", label) and not _is_caption(child)
                self.read(child, without_id(child.text) if is_area else area)
            elif child.marker or child.children or child.id or _ID.match(child.text):
                self.wanted.append(_feature(child, area))
            elif child.is_heading:
                self.wanted += [] if is_label("generic", child.text) else [_feature(child, area)]
            else:
                self._paragraph(child, area, has_list, is_labelled=bool(label and rest))

    def _paragraph(self, node: Node, area: str, has_list: bool, *, is_labelled: bool) -> None:
        if is_labelled and not has_list:
            self.wanted.append(_feature(node, area))
            return
        for text in node.sentences():
            if actions.is_demand(text):
                self.wanted.append(Requirement(text, node.citation, area=area))
            elif not has_list and not text.endswith(":"):
                is_sentence = text.endswith((".", "。")) or actions.is_wanted(text)
                parts = actions.apart(text) if is_sentence else actions.listed(text)
                self.wanted += [Requirement(part, node.citation, area=area) for part in parts]

    def _row(self, row: Node, area: str) -> None:
        def cell(kind: str) -> str:
            return next((text for name, text in columns if is_column(kind, name)), "")

        columns = [(name, text) for name, text in row.columns if name.lower().split()[-1:] not in (["id"], ["#"])]
        columns = columns[1:] if len(columns) > 1 and ANY_ID.fullmatch(columns[0][1]) else columns
        if not columns:
            return
        # Where the headers say nothing, the first cell names the row, and the longest describes it.
        plain = [text for name, text in columns if not _is_property(name)] or [columns[0][1]]
        longest = max(plain, key=len)
        said = [cell("name") or plain[0], cell("text") or (longest if len(terms(longest)) > 2 else "")]
        text = ": ".join(dict.fromkeys(filter(None, said)))
        if any(is_column("priority", name) and is_label("not_wanted", value) for name, value in columns):
            self.dropped.append(Quote(text, row.citation))
            return
        criteria = tuple(value for name, value in columns if is_label("criteria", name))
        self.wanted.append(Requirement(text, row.citation, criteria, cell("area") or area, cell("phase")))


def _is_property(header: str) -> bool:
    return any(is_column(kind, header) for kind in ("priority", "area")) or _is_field(header)


def is_goal(node: Node) -> bool:
    return is_label("summary", node.halves()[0])


def is_criteria(node: Node) -> bool:
    return is_label("criteria", node.halves()[0])


def is_remark(node: Node) -> bool:
    return is_label("remark", node.halves()[0])


def content(labelled: Node) -> list[str]:
    """Return what follows a label, on its line and under it."""
    return [text for text in [labelled.halves()[1], *(entry.text for entry in entries(labelled))] if text]


def _is_group(node: Node) -> bool:
    """Tell whether features stand under the node, rather than the details of one feature."""
    if _is_caption(node):
        return True
    labels = [child.halves()[0] for child in node.children]
    items = [child for child, label in zip(node.children, labels, strict=True) if not _is_field(label)]
    if any(child.id or _ID.match(child.text) for child in entries(node) if not child.id.startswith(("AC", "SC"))):
        return True
    if _ID.match(node.text) or node.id or actions.story_role(node.text):
        return any(child.is_heading and _ID.match(child.text) for child in items)
    if any(is_label("summary", label) or is_label("criteria", label) for label in labels):
        return False
    if sum(bool(actions.story_role(child.text)) for child in entries(node)) > 1:
        return True
    if node.marker:
        return False
    if _PLURAL.search(node.text) or (not node.text.isascii() and topic(node.text) is Topic.FEATURES):
        return True
    if len(items) == 1 and not (items[0].is_heading or items[0].marker):
        return actions.is_demand(items[0].text)
    whole = [child for child in items if child.children or child.columns or actions.is_demand(child.text)]
    named = [child for child in items if child.marker and all(child.halves())]
    return 2 * len(whole) > len(items) or (len(named) == len(node.children) > 1)


def _is_caption(node: Node) -> bool:
    """Tell whether the node only announces a list, as "Core features" does."""
    label = _PRIORITY.sub("", node.halves()[0] or node.text)
    is_ranked = _RANKED.search(label) and not (node.marker or node.id or actions.is_demand(label))
    return bool(is_ranked or is_label("generic", node.text) or actions.is_introduction(node.text))


def _labels_of_actions(group: Node) -> set[Node]:
    """Find the labels that group actions. Sibling headings count only if most of them do."""
    parents = [child for child in group.children if child.children]
    found = {child for child in parents if _labels_actions(child)}
    return {child for child in found if child.marker or 2 * len(found) > len(parents)}


def _labels_actions(node: Node) -> bool:
    """Tell whether the node is a bare label over actions. Steps of building it are details instead."""
    label, rest = node.halves()
    if rest or not label or node.id or _ID.match(label):
        return False
    if any(not child.marker or _CHORE.match(child.text) or _is_field(child.halves()[0]) for child in node.children):
        return False
    count = sum(actions.is_action(child.text) for child in node.children)
    is_mostly = 2 * count >= len(node.children) if node.marker else count == len(node.children)
    return is_mostly and not (actions.starts_with_verb(label) or actions.is_demand(label))


def _is_field(label: str) -> bool:
    return any(is_label(kind, label) for kind in ("summary", "criteria", "details", "remark"))


def _feature(node: Node, area: str) -> Requirement:
    name, summary = without_id(node.text), ""
    done: list[str] = []
    details: list[str] = []
    for child in node.children:
        if is_criteria(child):
            done += content(child)
        elif is_goal(child) and not summary:
            summary, *rest = content(child) or [""]
            details += rest
        elif is_label("details", child.halves()[0]) or child.is_heading:
            details += [] if is_remark(child) else content(child)
        elif is_remark(child):
            continue
        elif not (child.marker or summary or details or child.children or child.halves()[0]):
            summary = child.text
        elif not child.marker and len(node.children) == 1:
            summary = with_list(child)
        else:
            details += [with_list(child)] if child.marker else [entry.text for entry in entries(child)] or [child.text]
    first, *more = Node(summary, node.citation).sentences() or [""]
    text = f"{name}: {first.rstrip(':')}" if first and len(name.split()) <= 8 else name
    if len(text) > _LONGEST:
        text, *more = _split(Node(text, node.citation).sentences())
    return Requirement(text, node.citation, (*more, *details, *done), area)


def _split(sentences: list[str]) -> list[str]:
    """Split off the first sentence. A name that ends in a full stop stays with the sentence after it."""
    count = 2 if len(sentences[0].split()) < 5 else 1
    return [" ".join(sentences[:count]), *sentences[count:]]


def with_list(item: Node) -> str:
    under = "; ".join(unstopped(with_list(child)) for child in item.children)
    return f"{item.text.rstrip(':.')}: {under}" if under else item.text


def without_id(text: str) -> str:
    bare = text[match.end() :] if (match := _ID.match(text)) else text
    return _PRIORITY.sub("", bare).strip(":： ") or text
