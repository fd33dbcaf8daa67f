"""Gives the text of a request to quote in a slice."""

import re

from groundrules.model.request import Kind, Request
from groundrules.request import code, dialects
from groundrules.text.markdown import literal_lines

_IN_FIELDS = (Kind.CRITERION, Kind.CONSTRAINT, Kind.NON_GOAL, Kind.QUESTION)
_EMPTY_SECTION = re.compile(r"(?m)^#{1,6} [^\n]*\n[\n\0]*\0\n*(?=^#|\Z)")


def quote(given: Request, answered: Request) -> str:
    """Return the request's text, or nothing if it has several files or an answer has overruled a part of it."""
    is_whole = len(given.sources) == 1 and set(given.statements) <= set(answered.statements)
    return _without_fields(given) if is_whole else ""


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
