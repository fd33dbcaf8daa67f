"""Finds what a request adds to a plan that exists."""

from collections.abc import Set
from dataclasses import replace

from groundrules.model.plan import Plan, Slice
from groundrules.model.request import Kind, Request, Statement
from groundrules.plans import notes
from groundrules.plans.passages import mark
from groundrules.text.words import folded

WORK = (Kind.STEP, Kind.GOAL)


def beyond(request: Request, plan: Plan, planned: Set[str], unplanned: Set[str]) -> Request:
    """`planned` and `unplanned` are the marks of the passages of which the plan's fingerprint tells that."""
    if not (plan.slices or plan.goals):
        return request
    work = _searchable(plan.title, *plan.goals, *map(wording, plan.slices))
    rest = (text for piece in plan.slices for text in (*piece.done_when, *(q.text for q in piece.questions)))
    everything = work + _searchable(plan.problem, *plan.constraints, *rest)

    def is_new(statement: Statement) -> bool:
        if (own := mark(statement.text)) in planned or own in unplanned:
            return own in unplanned
        return _searchable(statement.text) not in (work if statement.kind in WORK else everything)

    statements = tuple(filter(is_new, request.statements))
    open_parts = {statement.part for statement in statements}
    parts = tuple(part for part in request.parts if part.id in open_parts or mark(part.title) not in planned)
    samples = tuple(sample for sample in request.samples if mark(sample.text) not in planned)
    return replace(request, statements=statements, parts=parts, samples=samples)


def still_to_do(request: Request) -> Request:
    """Make background of the ticked boxes, unless all are ticked: then the user is planning finished work again."""
    open_parts = {s.part for s in request.all(Kind.STEP) if not s.is_done}
    if not open_parts:
        return request
    finished = {s.part for s in request.all(Kind.STEP)} - open_parts

    def told(statement: Statement) -> Statement:
        if statement.is_done and statement.kind in (*WORK, Kind.CRITERION):
            statement = replace(statement, kind=Kind.CONTEXT, text=f"Done already: {statement.text}", is_done=False)
        if statement.part and statement.part in finished and statement.kind is not Kind.CONSTRAINT:
            statement = replace(statement, kind=Kind.CONTEXT, part="")
        return statement

    return replace(request, statements=tuple(map(told, request.statements)))


def parts_held(request: Request, piece: Slice) -> tuple[str, ...]:
    """Return the ids of the request's parts that a slice was drawn from."""
    if piece.execution_status == "superseded":
        return ()
    own = _searchable(piece.title, piece.what, notes.without(piece.decisions_notes, notes.REQUEST))
    held = [part.id for part in request.parts if folded(part.title) == folded(piece.title)]
    held += [s.part for s in request.all(*WORK) if s.part and _searchable(s.text) in own]
    return tuple(dict.fromkeys(held))


def wording(piece: Slice) -> str:
    return f"{piece.title}\n{piece.what}\n{piece.decisions_notes}"


def _searchable(*texts: str) -> str:
    return f" {folded(' '.join(texts))} "
