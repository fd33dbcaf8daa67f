"""Turns a plan into a request, so that the checks of a request can read it."""

from dataclasses import replace

from groundrules.flows.gate.act.plan_view import of_plan
from groundrules.flows.gate.act.views import SliceView
from groundrules.model.evidence import Citation
from groundrules.model.plan import Plan, Slice
from groundrules.model.request import Kind, Part, Request, Source, Statement
from groundrules.plans.gaps import NOT_IN_SCOPE, stated
from groundrules.system.yaml import line_of
from groundrules.text.sentences import sentences


def as_request(plan: Plan, source: Source) -> Request:
    """Make a part of each unfinished slice. A part's id is its slice's name, such as `slice-2`."""
    plan_view = of_plan(plan, source.name)
    found = _prose(Kind.PROBLEM, plan.problem, source.name)
    found += [
        Statement(Kind.GOAL, goal.text, goal.citation, goal.label if goal.is_labelled else "", is_listed=True)
        for goal in plan_view.goals
    ]
    for constraint in filter(stated, plan.constraints):
        kind = Kind.NON_GOAL if constraint.startswith(NOT_IN_SCOPE) else Kind.CONSTRAINT
        text = " ".join(constraint.removeprefix(NOT_IN_SCOPE).split())
        found.append(Statement(kind, text, Citation(source.name, line_of(constraint)), is_listed=True))
    parts: dict[str, Part] = {}
    unfinished = {slice_.name for slice_ in plan_view.unfinished}
    for each, slice_ in zip(plan.slices, plan_view.slices, strict=True):
        if not slice_.is_finished:
            after = tuple(filter(unfinished.__contains__, slice_.deps))
            parts.setdefault(slice_.name, Part(slice_.name, slice_.title or slice_.name, slice_.citation, after))
            found += [replace(statement, part=slice_.name) for statement in _of_slice(each, slice_)]
    return Request((source,), stated(plan.title), tuple(found), tuple(parts.values()))


def _of_slice(each: Slice, slice_: SliceView) -> list[Statement]:
    found = _prose(Kind.STEP, each.what, slice_.citation.path)
    if not found and slice_.title:
        found.append(Statement(Kind.STEP, slice_.title, slice_.citation))
    found += [Statement(Kind.CRITERION, text, at or slice_.citation, is_listed=True) for at, text in slice_.criteria]
    if slice_.files:
        listed = ", ".join(f"`{file.path}`{' (new)' if file.is_new else ''}" for file in slice_.files)
        found.append(Statement(Kind.CONTEXT, f"Files: {listed}", slice_.files[0].citation))
    return found


def _prose(kind: Kind, value: str, path: str) -> list[Statement]:
    texts = (" ".join(text.split()) for _, text in sentences(stated(value)))
    return [Statement(kind, text, Citation(path, line_of(value))) for text in texts if text]
