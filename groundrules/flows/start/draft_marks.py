"""Tells which lines an agent wrote, what they rest on, and which of them nobody has seen."""

from collections.abc import Iterator
from dataclasses import replace

from groundrules.flows.start import amending, phasing
from groundrules.flows.start.roadmap.wording import inline, leading, with_id, with_own_words
from groundrules.flows.start.subject import FEATURES, SUMMARY
from groundrules.model.document import DRAFTED, Document, Line
from groundrules.model.evidence import Citation, EvidenceRow
from groundrules.model.interview import Answer, Question
from groundrules.model.kickoff import Decision, Project
from groundrules.text.patterns import lazy

UNREVIEWED = "drafted by an agent, and not reviewed"
PHASES = "phases"
IN_THE_SUMMARY = ("description", "users", "value", "problem", "out_of_scope", "constraints", "risks")
PARTS = (*IN_THE_SUMMARY, "requirements", PHASES)  # those that can be drafted

_AFTER_A_LABEL = lazy(r"^|[-:*|\]] ")


def marked(document: Document, project: Project) -> Document:
    """Mark each line that holds a drafted text after its bullet or label."""
    written = {form(text): text for text in project.drafted for form in (inline, leading)}
    drafted = [each for each in project.requirements if each.text in project.drafted]
    written |= {inline(form(each)): each.text for each in drafted for form in (with_id, with_own_words)}
    written |= {inline(", ".join(project.proposed_stack)): name for name in project.proposed_stack[:1]}

    def mark(line: Line) -> Line:
        ends = (line.text[match.end() :].removesuffix(" |") for match in _AFTER_A_LABEL.finditer(line.text[:200]))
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


def additions(project: Project) -> list[str]:
    """Give the numbers of the drafted requirements that cover no line of the request."""
    return [f"R{n}" for n, each in enumerate(project.requirements, 1) if project.drafted.get(each.text) == ()]


def decisions(project: Project) -> Iterator[Decision]:
    for _, header, named in _unreviewed(project):
        yield Decision(header, f"Inferred — {UNREVIEWED}", f"Assumed: {named}")


def assumptions(project: Project) -> Iterator[tuple[Question, Answer]]:
    for question_id, header, named in _unreviewed(project):
        yield Question(question_id, header, "", "text"), Answer(text=f"{named} ({UNREVIEWED})", assumed=True)


def _unreviewed(project: Project) -> Iterator[tuple[str, str, str]]:
    """Yield each question that would have shown drafted lines, its header, and which lines those are."""
    if "requirements" in project.unreviewed:
        yield FEATURES, "Requirements", ", ".join(f"R{number}" for number in _places(project, "requirements"))
    if PHASES in project.unreviewed:
        yield phasing.LIST, "Phases", "the roadmap and its success criteria"
    named = (
        part if isinstance(getattr(project, part), str) else f"{part} {', '.join(_places(project, part))}"
        for part in project.unreviewed
        if part in IN_THE_SUMMARY
    )
    if text := "; ".join(named).replace("_", " "):
        yield SUMMARY, "Vision and scope", text


def _places(project: Project, field: str) -> list[str]:
    return [str(place) for place, text in enumerate(amending.current(project, field), 1) if text in project.drafted]
