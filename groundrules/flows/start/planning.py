"""Renders the three planning files, and links each line to its questions."""

from dataclasses import replace

from groundrules.flows.start import closing, draft_marks, phasing
from groundrules.flows.start.questions import BANK, said
from groundrules.flows.start.replay import Replay
from groundrules.flows.start.roadmap import files
from groundrules.flows.start.roadmap.wording import template
from groundrules.flows.start.subject import ROADMAP, STATE
from groundrules.model.document import Document, Line, answer_origin
from groundrules.model.evidence import Citation
from groundrules.model.kickoff import Excerpt
from groundrules.team.filling import Filled

_MOST_QUOTED = 12  # lines


def documents(replay: Replay) -> list[Document]:
    if not replay.writes_plan:
        return []
    filled = Filled.for_project("planning", replay.context.evidence, said(replay.context), replay.project)
    project = replace(replay.project, rest=tuple(_shortened(each, replay) for each in replay.project.rest))
    found = files.documents(project, replay.phases, replay.context.subject.today, filled)
    found = found if replay.phases else [*map(_without_phases, found)]
    found = [*map(_with_notice, found)] if draft_marks.PHASES in project.unreviewed else found
    traced = (replace(each, lines=tuple(_traced(line, replay) for line in each.lines)) for each in found)
    return [draft_marks.marked(each, project) for each in traced]


def _shortened(excerpt: Excerpt, replay: Replay) -> Excerpt:
    """Only name a section that is long or partly taken, if it can be read in the repository."""
    if excerpt.citation.path not in replay.context.subject.files:
        return excerpt._replace(citation=Citation(closing.name_of_document(replay.context)))
    return excerpt._replace(lines=()) if excerpt.is_partly_taken or len(excerpt.lines) > _MOST_QUOTED else excerpt


def _with_notice(document: Document) -> Document:
    if document.path != ROADMAP:
        return document
    title, *rest = document.lines
    return _of_lines(
        document, (title, Line("", "before.unreviewed"), Line(str(template("unreviewed")), "unreviewed"), *rest)
    )


def _of_lines(document: Document, lines: tuple[Line, ...]) -> Document:
    return replace(document, lines=lines, text="".join(f"{line.text}\n" for line in lines))


def _without_phases(document: Document) -> Document:
    """Say how to get phases, in place of empty headings."""
    if document.path not in (ROADMAP, STATE):
        return document
    kept = document.lines[:1] if document.path == ROADMAP else document.lines
    lines = (*kept, Line("", "before.unphased"), Line(str(template("unphased")), "unphased", ("requirements",)))
    return _of_lines(document, lines)


def _traced(line: Line, replay: Replay) -> Line:
    """Link a line to the questions behind its fields, with those that a person answered first."""
    preferences = {str(BANK.entries[name]["header"]): [name] for name in closing.PREFERENCES}
    ids = [name for field in line.origins for name in (replay.fields | preferences).get(field, ())]
    if replay.context.pitch and any(field in replay.project.citations for field in line.origins):
        ids.append("vision.pitch")
    given = [answer_origin(name) for name in ids if not replay.answer(name).skipped or name == phasing.LIST]
    together = replay.members.items() if replay.context.subject.is_short else ()
    joined = [answer_origin(name) for name, members in together if any(q.id in ids for q in members)]
    return replace(line, origins=(*joined, *given, *line.origins))
