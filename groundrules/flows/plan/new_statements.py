"""Finds what a request adds to a plan that exists."""

from dataclasses import replace

from groundrules.model.plan import Plan, Slice
from groundrules.model.request import Kind, Request
from groundrules.text.words import folded

WORK = (Kind.STEP, Kind.GOAL)


def beyond(request: Request, plan: Plan) -> Request:
    if not (plan.slices or plan.goals):
        return request
    work = _searchable(plan.title, *plan.goals, *map(wording, plan.slices))
    rest = (text for piece in plan.slices for text in (*piece.done_when, *(q.text for q in piece.questions)))
    everything = work + _searchable(plan.problem, *plan.constraints, *rest)
    statements = (s for s in request.statements if _searchable(s.text) not in (work if s.kind in WORK else everything))
    return replace(request, statements=tuple(statements))


def parts_held(request: Request, piece: Slice) -> tuple[str, ...]:
    """Return the ids of the request's parts that a slice was drawn from."""
    own = _searchable(wording(piece))
    held = [part.id for part in request.parts if folded(part.title) == folded(piece.title)]
    held += [s.part for s in request.all(*WORK) if s.part and _searchable(s.text) in own]
    return tuple(dict.fromkeys(held))


def wording(piece: Slice) -> str:
    return f"{piece.title}\n{piece.what}\n{piece.decisions_notes}"


def _searchable(*texts: str) -> str:
    return f" {folded(' '.join(texts))} "
