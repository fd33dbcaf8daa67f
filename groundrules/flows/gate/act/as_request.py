"""A plan as a request, so that the lenses of intake can read it."""

from dataclasses import replace

from groundrules.flows.gate.act.plan_view import of_plan
from groundrules.flows.gate.act.values import SliceView
from groundrules.model.evidence import Citation
from groundrules.model.plan import Plan, Slice
from groundrules.model.request import Kind, Part, Request, Source, Statement
from groundrules.plans.gaps import NOT_IN_SCOPE, stated
from groundrules.system.yaml import line_of
from groundrules.text.sentences import sentences


def as_request(plan: Plan, source: Source) -> Request:
    """A part's id is its slice's name, such as `slice-2`. Finished slices are left out."""
    plan_view = of_plan(plan, source.name)
    found = _prose(Kind.PROBLEM, plan.problem, source.name)
    found += [
        Statement(Kind.GOAL, goal.text, goal.citation, goal.label * goal.is_labelled, is_listed=True)
        for goal in plan_view.goals
    ]
    for constraint in filter(stated, plan.constraints):
        kind = Kind.NON_GOAL if constraint.startswith(NOT_IN_SCOPE) else Kind.CONSTRAINT
        text = " ".join(constraint.removeprefix(NOT_IN_SCOPE).split())
        found.append(Statement(kind, text, Citation(source.name, line_of(constraint)), is_listed=True))
    parts: dict[str, Part] = {}
    unfinished = {piece.name for piece in plan_view.unfinished}
    for each, piece in zip(plan.slices, plan_view.slices, strict=True):
        if not piece.is_finished:
            after = tuple(filter(unfinished.__contains__, piece.deps))
            parts.setdefault(piece.name, Part(piece.name, piece.title or piece.name, piece.citation, after))
            found += [replace(statement, part=piece.name) for statement in _of_slice(each, piece)]
    return Request((source,), stated(plan.title), tuple(found), tuple(parts.values()))


def _of_slice(each: Slice, piece: SliceView) -> list[Statement]:
    found = _prose(Kind.STEP, each.what, piece.citation.path)
    if not found and piece.title:
        found.append(Statement(Kind.STEP, piece.title, piece.citation))
    found += [Statement(Kind.CRITERION, text, at or piece.citation, is_listed=True) for at, text in piece.criteria]
    if piece.files:
        listed = ", ".join(f"`{file.path}`{' (new)' * file.is_new}" for file in piece.files)
        found.append(Statement(Kind.CONTEXT, f"Files: {listed}", piece.files[0].citation))
    return found


def _prose(kind: Kind, value: str, path: str) -> list[Statement]:
    texts = (" ".join(text.split()) for _, text in sentences(stated(value)))
    return [Statement(kind, text, Citation(path, line_of(value))) for text in texts if text]
