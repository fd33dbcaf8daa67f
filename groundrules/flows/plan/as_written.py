"""Keeps a request as its author wrote it, where one slice builds it all. Sorted by kind, a story loses its thread."""

import re

from groundrules.flows.plan import outline
from groundrules.flows.plan.scope import remembered
from groundrules.flows.plan.slice_draft import SliceDraft
from groundrules.model.request import Kind, Request
from groundrules.request import code, dialects
from groundrules.text.markdown import literal_lines

_TOLD = (Kind.PROBLEM, Kind.REPRODUCTION, Kind.CONTEXT, Kind.DECISION)
_IN_FIELDS = (Kind.CRITERION, Kind.CONSTRAINT, Kind.NON_GOAL, Kind.QUESTION)
_EMPTY_SECTION = re.compile(r"(?m)^#{1,6} [^\n]*\n[\n\0]*\0\n*(?=^#|\Z)")


@remembered
def text(work: SliceDraft) -> str:
    """Return the request's text, or nothing if it tells no story, or an answer has overruled a part of it."""
    design, given = work.design, work.design.given
    if not work.is_alone or design.old.slices or len(given.sources) != 1:
        return ""
    is_reworded = [row.text for row in work.group] != [row.text for row in outline.proposed(design)]
    is_overruled = not set(given.statements) <= set(design.request.statements)
    has_story = given.samples or any(not each.is_title for each in given.all(*_TOLD))
    if is_reworded or is_overruled or not has_story or any(map(design.said, ("problem", "goals", "constraints"))):
        return ""
    return _without_fields(given)


def _without_fields(request: Request) -> str:
    """Leave out comments, and the list items that the plan has in fields of their own."""
    lines = dialects.from_jira(request.text.split("\n"))
    prose, fenced = code.lift_fenced(lines)[0], literal_lines("\n".join(lines), lambda line: "\0")
    lines = [own if mark == "\0" else line for line, own, mark in zip(lines, prose, fenced, strict=False)]
    staying = {each.citation.line for each in request.statements if not (each.is_listed and each.kind in _IN_FIELDS)}
    for number in {each.citation.line or 0 for each in request.statements} - staying:
        is_whole = not any(line.startswith((" ", "\t", "`")) for line in lines[number : number + 1])
        lines[number - 1] = "\0" if is_whole and re.match(r"([-*+]|\d+[.)]) ", lines[number - 1]) else lines[number - 1]
    kept = _EMPTY_SECTION.sub("", "\n".join(lines) + "\n").replace("\0\n", "")
    return re.sub(r"\n(?:[ \t]*\n){3,}", "\n\n\n", kept).strip("\n")
