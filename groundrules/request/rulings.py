"""A request as the answers to the gate have left it."""

from collections.abc import Sequence
from dataclasses import replace

from groundrules.model.evidence import Citation
from groundrules.model.gate import ANSWERS
from groundrules.model.readiness import Ruling
from groundrules.model.request import Kind, Request, Statement


def applied(request: Request, rulings: Sequence[Ruling]) -> Request:
    """Each answer is a line of its own in the citations."""
    for line, ruling in enumerate(rulings, 1):
        gone = [statement for statement in request.statements if statement.text in ruling.retracts]
        kept = [statement for statement in request.statements if statement.text not in ruling.retracts]
        part = next((statement.part for statement in gone if statement.part), "") * bool(ruling.adds)
        added = [Statement(Kind(kind), text, Citation(ANSWERS, line), part=part) for kind, text in ruling.adds]
        emptied = {statement.part for statement in gone} - {statement.part for statement in (*kept, *added)}
        parts = tuple(each for each in request.parts if each.id not in emptied)
        request = replace(request, statements=(*kept, *added), parts=parts)
    return request


def with_minutes(request: Request, rulings: Sequence[Ruling]) -> Request:
    """For a plan: an answer that is no statement by itself is put down as a decision, beside its question."""
    minutes = [
        Statement(Kind.DECISION, _minute(ruling), Citation(ANSWERS, line))
        for line, ruling in enumerate(rulings, 1)
        if not ruling.adds or (ruling.retracts and not ruling.key)
    ]
    request = applied(request, rulings)
    return replace(request, statements=(*request.statements, *minutes))


def _minute(ruling: Ruling) -> str:
    """The user's own words may only amend the sentences that they replace, so those stay in sight."""
    replaced = "" if ruling.key else " ".join(f"“{text}”" for text in ruling.retracts)
    return f"{ruling.question} {ruling.said}" + f" (in place of {replaced})" * bool(replaced)
