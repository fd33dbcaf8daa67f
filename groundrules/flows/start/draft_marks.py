"""Tells which lines an agent wrote, what they rest on, and which of them nobody has seen."""

from collections.abc import Iterator
from dataclasses import replace

from groundrules.flows.start import amending
from groundrules.flows.start.roadmap.wording import inline, leading
from groundrules.model.document import DRAFTED, Document, Line
from groundrules.model.evidence import Citation, EvidenceRow
from groundrules.model.interview import Answer, Question
from groundrules.model.kickoff import Decision, Project
from groundrules.text.patterns import lazy

UNREVIEWED = "drafted by an agent, and not reviewed"
PHASES = "phases"
# Each part that can be drafted, with the question that settles it and its name.
PARTS = {
    "description": ("vision.description", "Description"),
    "users": ("vision.users", "Users"),
    "value": ("vision.value", "Value"),
    "problem": ("vision.problem", "Problem"),
    "risks": ("vision.risks", "Risks"),
    "requirements": ("requirements.features", "Requirements"),
    "out_of_scope": ("requirements.out-of-scope", "Out of scope"),
    "constraints": ("requirements.constraints", "Constraints"),
    PHASES: ("roadmap.phases", "Phases"),
}

_AFTER_A_LABEL = lazy(r"^|[-:*\]] ")


def marked(document: Document, project: Project) -> Document:
    """Mark each line that holds a drafted text after its bullet or label."""
    written = {form(text): text for text in project.drafted for form in (inline, leading)}
    written |= {inline(", ".join(project.proposed_stack)): name for name in project.proposed_stack[:1]}

    def mark(line: Line) -> Line:
        ends = (line.text[match.end() :] for match in _AFTER_A_LABEL.finditer(line.text[:200]))
        text = next((written[end] for end in ends if end in written), None)
        return line if text is None else replace(line, origins=(DRAFTED + text, *line.origins))

    return replace(document, lines=tuple(map(mark, document.lines))) if written else document


def grounds(origin: str, project: Project, request: str) -> EvidenceRow:
    """Give the lines of the request that a drafted line rests on, or else the request as a whole."""
    text = origin.removeprefix(DRAFTED)
    return EvidenceRow(origin, "", text, project.drafted.get(text) or (Citation(request, 1),))


def drafted_in(project: Project, part: str) -> list[str]:
    """Give the drafted texts of one of `PARTS`."""
    if part == PHASES:
        texts = [text for each in project.milestones for text in (each.name, *each.criteria)]
        texts += (text for each in project.requirements for text in each.criteria)
    else:
        texts = amending.current(project, part)
    return [text for text in texts if text in project.drafted]


def decisions(project: Project) -> Iterator[Decision]:
    """Yield a row of the Key Decisions table for each part that nobody has seen."""
    for part in project.unreviewed:
        yield Decision(PARTS[part][1], f"Inferred — {UNREVIEWED}", f"Assumed: {_named(project, part)}")


def assumptions(project: Project) -> Iterator[tuple[Question, Answer]]:
    for part in project.unreviewed:
        question_id, header = PARTS[part]
        said = Answer(text=f"{_named(project, part)}, {UNREVIEWED}", assumed=True)
        yield Question(question_id, header, "", "text"), said


def _named(project: Project, part: str) -> str:
    if part == "requirements":
        return ", ".join(f"R{n}" for n, each in enumerate(project.requirements, 1) if each.text in project.drafted)
    if part == PHASES:
        return "the roadmap and its success criteria"
    if isinstance(getattr(project, part), str):
        return "the text"
    places = [str(n) for n, text in enumerate(getattr(project, part), 1) if text in project.drafted]
    return f"{'entry' if len(places) == 1 else 'entries'} {', '.join(places)}"
