"""Finds where a line of a document came from."""

from groundrules.model.document import Line, answer_origin
from groundrules.model.evidence import Citation, Evidence
from groundrules.session.session import Session


def question_behind(line: Line) -> str:
    prefix = answer_origin("")
    return line.origins[0].removeprefix(prefix) if line.origins and line.origins[0].startswith(prefix) else ""


def citations(line: Line, session: Session, evidence: Evidence) -> tuple[Citation, ...]:
    cited = {fact.id: fact.citations for fact in evidence.facts} | {c.id: c.citations for c in evidence.commands}
    cited |= {file.id: (Citation(file.path),) for file in evidence.instructions}
    for question_id in ("", *(origin.removeprefix(answer_origin("")) for origin in line.origins)):
        cited |= {entry.id: entry.citations for group in session.evidence_view(question_id).values() for entry in group}
    return tuple(dict.fromkeys(citation for origin in line.origins for citation in cited.get(origin, ())))


def describe(line: Line, session: Session) -> str:
    if line.is_drafted:
        return f"drafted by {draft.by if (draft := session.evidence.draft) else 'an agent'}; enter shows its evidence"
    if question := session.question(question_behind(line)):
        answer = session.answers.get(question.id)
        if answer is None and question.known:
            return "from the request" if line.slot else "as the plan has it"
        source = "assumed for" if answer and answer.assumed else "your answer to"
        return f"{source} {question.header}"
    if cited := citations(line, session, session.shown_evidence):
        return f"from {cited[0].spoken}"
    return "your own line" if not line.slot else "as you corrected it" if line.origins else "from the template"
