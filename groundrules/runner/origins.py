"""Where a line of a document came from."""

from groundrules.model.document import Line, answer_origin
from groundrules.model.evidence import Citation, Evidence
from groundrules.runner.session import Session


def question_behind(line: Line) -> str:
    prefix = answer_origin("")
    return line.origins[0].removeprefix(prefix) if line.origins and line.origins[0].startswith(prefix) else ""


def citations(line: Line, evidence: Evidence) -> tuple[Citation, ...]:
    cited = {fact.id: fact.citations for fact in evidence.facts} | {c.id: c.citations for c in evidence.commands}
    return tuple(dict.fromkeys(citation for origin in line.origins for citation in cited.get(origin, ())))


def describe(line: Line, session: Session) -> str:
    if question_id := question_behind(line):
        answer = session.answers.get(question_id)
        source = "assumed for" if answer and answer.assumed else "your answer to"
        return f"{source} {session.question(question_id).header}"
    if cited := citations(line, session.evidence):
        return f"from {cited[0].spoken}"
    return "your own line" if not line.slot else "no source file was found" if line.origins else "a heading"
