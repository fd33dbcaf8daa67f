"""Turns an agent's draft into the plan's proposed slices, and finds the drafted slices behind one of them."""

import hashlib
from collections.abc import Collection

from groundrules.flows.plan.design import Design
from groundrules.flows.plan.scope import remembered
from groundrules.model.draft import DraftedSlice
from groundrules.model.request import Kind, Statement

LEFT_OUT = "left-out"  # the source of the slice that holds what the draft does not cover


@remembered
def by_source(design: Design) -> dict[str, DraftedSlice]:
    """Name each drafted slice. The name changes with its title, so that edited rows never meet another draft's."""
    pieces = design.evidence.draft.slices if design.evidence.draft and design.unplanned.statements else ()
    return {
        f"draft-{place}-{hashlib.sha256(piece.title.encode()).hexdigest()[:6]}": piece
        for place, piece in enumerate(pieces, 1)
    }


def behind(design: Design, sources: Collection[str]) -> dict[str, DraftedSlice]:
    return {name: piece for name, piece in by_source(design).items() if name in sources}


def order(design: Design) -> dict[str, tuple[str, ...]]:
    names = list(by_source(design))
    found = {name: tuple(names[place] for place in piece.deps) for name, piece in by_source(design).items()}
    return found | {LEFT_OUT: tuple(names[-1:])} if names else {}


def left_out(design: Design) -> list[Statement]:
    """Give the work that no drafted slice covers."""
    lines = design.evidence.draft.uncovered if design.evidence.draft else ()
    return [statement for statement in design.unplanned.all(Kind.GOAL, Kind.STEP) if statement.citation in lines]
