"""Renders the three planning files, and links each line to its questions."""

from dataclasses import replace

from groundrules.flows.start import closing, phasing
from groundrules.flows.start.questions import BANK, said
from groundrules.flows.start.roadmap import files
from groundrules.flows.start.roadmap.wording import template
from groundrules.flows.start.subject import ROADMAP, STATE
from groundrules.flows.start.walk import Walk
from groundrules.model.document import Document, Line, answer_origin
from groundrules.team.filling import Filled


def documents(walk: Walk) -> list[Document]:
    if not walk.writes_plan:
        return []
    filled = Filled.for_project("planning", walk.moment.evidence, said(walk.moment), walk.project)
    found = files.documents(walk.project, walk.phases, walk.moment.subject.today, filled)
    found = found if walk.phases else [*map(_without_phases, found)]
    return [replace(each, lines=tuple(_traced(line, walk) for line in each.lines)) for each in found]


def _without_phases(document: Document) -> Document:
    """Say how to get phases, in place of empty headings."""
    if document.path not in (ROADMAP, STATE):
        return document
    kept = document.lines[:1] if document.path == ROADMAP else document.lines
    lines = (*kept, Line("", "before.unphased"), Line(str(template("unphased")), "unphased", ("requirements",)))
    return replace(document, lines=lines, text="".join(f"{line.text}\n" for line in lines))


def _traced(line: Line, walk: Walk) -> Line:
    """Link a line to the questions behind its fields, with those that a person answered first."""
    preferences = {str(BANK.entries[name]["header"]): [name] for name in closing.PREFERENCES}
    ids = [name for field in line.origins for name in (walk.fields | preferences).get(field, ())]
    if walk.moment.pitch and any(field in walk.project.citations for field in line.origins):
        ids.append("vision.pitch")
    given = [answer_origin(name) for name in ids if not walk.answer(name).skipped or name == phasing.LIST]
    return replace(line, origins=(*given, *line.origins))
