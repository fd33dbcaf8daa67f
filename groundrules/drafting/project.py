"""Verifies the project that a drafter makes of an idea or a PRD."""

from groundrules.drafting.claims import Claims
from groundrules.drafting.entries import Entry
from groundrules.model.draft import DraftedPhase, DraftedProject, DraftedRequirement


def project(reply: Entry, claims: Claims) -> DraftedProject | None:
    if (entry := reply.entry("project")) is None:
        return None
    claims.new.update(entry.texts("new_names"))
    requirements: dict[int, DraftedRequirement] = {}
    for number, each in enumerate(entry.entries("requirements"), 1):
        if (text := each.text("text")) and claims.holds(each, text):
            requirements[number] = DraftedRequirement(text, claims.covers(each), claims.lines(each, "criteria"))
    numbers = {old: new for new, old in enumerate(requirements, 1)}
    phases = [
        DraftedPhase(
            each.text("name"),
            claims.sentences(each, "goal"),
            tuple(numbers[old] for old in each.numbers("requirements") if old in numbers),
            claims.lines(each, "success"),
        )
        for each in entry.entries("phases")
    ]
    return DraftedProject(tuple(requirements.values()), tuple(phases), claims.lines(entry, "risks"))
