"""Finds the sections of a document that have not reached the project, so that none is dropped in silence."""

from collections.abc import Iterable, Iterator

from groundrules.flows.start.extraction.features import without_id
from groundrules.flows.start.extraction.headings import topic
from groundrules.flows.start.extraction.tree import Node, read_tree
from groundrules.model.kickoff import Excerpt, Project
from groundrules.model.request import Source
from groundrules.text.encoding import split_lines
from groundrules.text.patterns import lazy
from groundrules.text.words import folded, terms

_FENCE = lazy(r"\s*(?:```|~~~)")
_EMPTY = lazy(r"[\s=_*-]*")
_TECHNICAL = ("stack", "architecture", "key_decisions", "deploy_target")  # written only for software


def left_over(source: Source, project: Project, used: Iterable[str]) -> list[Excerpt]:
    """Return what is in no field. `used` has the sentences that a field holds in other words."""
    held = {folded(text) for text in (*_texts(project), *used)}
    joined, lines = f" {' '.join(sorted(held))} ", split_lines(source.text)

    def has(text: str) -> bool:
        return folded(text) in held or f" {folded(without_id(text))} " in joined

    def is_held(node: Node) -> bool:
        if has(node.text) or (node.children and topic(node.text.rstrip(":："))):
            return True
        if node.columns:
            return all(has(cell) for _, cell in node.columns)
        return all(map(has, Node(node.halves()[1] or node.text, node.citation).sentences()))

    def is_touched(node: Node) -> bool:
        """Tell whether some of it is held. A word or two might be there by chance."""
        parts = [*node.sentences(), *node.halves(), *(cell for _, cell in node.columns)]
        return any(has(text) if len(terms(text)) > 2 else folded(without_id(text)) in held for text in parts if text)

    def visit(section: Node, end: int) -> Iterator[Excerpt]:
        headings = [child for child in section.children if child.is_heading]
        starts = [*((each.citation.line or 1) - 1 for each in headings), end]
        start = (section.citation.line or 1) if section.text else 0
        if section.text and not any(map(is_touched, section.walk())):
            body, is_taken = _trimmed(lines[start:end]), has(section.text)
            is_whole = all(map(is_held, section.walk())) and not any(map(_FENCE.match, body))
            if not is_whole or not (body or is_taken or topic(section.text)):
                yield Excerpt(section.text, section.citation, body)
            return
        own = [node for child in section.children if not child.is_heading for node in (child, *child.walk())]
        body = _trimmed(lines[start : starts[0]])
        if not all(map(is_held, own)) or any(map(_FENCE.match, body)):
            yield Excerpt(section.text, section.citation, body, bool(section.text) or any(map(is_touched, own)))
        for heading, following in zip(headings, starts[1:], strict=True):
            yield from visit(heading, following)

    return [*visit(read_tree(source), len(lines))]


def _trimmed(lines: list[str]) -> tuple[str, ...]:
    filled = [at for at, line in enumerate(lines) if not _EMPTY.fullmatch(line)]
    return tuple(line.rstrip() for line in lines[filled[0] : filled[-1] + 1]) if filled else ()


def _texts(project: Project) -> Iterator[str]:
    for name, value in vars(project).items():
        if isinstance(value, str | tuple) and (project.kind == "software" or name not in _TECHNICAL):
            yield from (text for text in ([value] if isinstance(value, str) else value) if isinstance(text, str))
    yield from (text for each in project.requirements for text in (each.id, each.text, each.area, *each.criteria))
    yield from (text for each in project.milestones for text in (each.name, each.goal, *each.criteria))
