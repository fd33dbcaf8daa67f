"""Turns a drafter's reply into a draft: what holds is kept, and what does not is listed with its reason."""

from typing import Any

from groundrules.drafting import notes, project, questions, slices
from groundrules.drafting.assignment import Assignment
from groundrules.drafting.claims import Claims
from groundrules.drafting.entries import Entry
from groundrules.model.draft import Draft, Rejected


def verified(data: dict[str, Any], assignment: Assignment, by: str) -> Draft:
    """Verify the parts that were asked for. Any other part of the reply is passed over."""
    rejected: list[Rejected] = []
    reply, claims, parts = Entry(data, "", rejected), Claims(assignment), assignment.parts
    gate_result = assignment.gate_result if "questions" in parts else None
    findings = questions.findings(reply, claims, gate_result.mode) if gate_result else ()
    false_alarms = tuple(questions.false_alarms(reply, claims)) if gate_result else ()
    pieces = slices.slices(reply, claims, assignment) if "slices" in parts else ()
    lines = notes.notes(reply, claims, assignment) if "notes" in parts else ()
    whole = project.project(reply, claims, assignment) if "project" in parts else None
    covering = [whole.covered] if whole and whole.requirements else [set(piece.covers) for piece in pieces]
    covered = {line for lines_ in covering for line in lines_}
    uncovered = (each.citation for each in assignment.requirements if covering and each.citation not in covered)
    return Draft(
        by,
        findings,
        false_alarms,
        pieces,
        lines,
        whole,
        tuple(dict.fromkeys(rejected)),
        tuple(dict.fromkeys(uncovered)),
        has_read_meaning=isinstance(data.get("questions"), list),
    )
