"""Makes the gate's input of a request, a SPEC or a plan, with what its file says of earlier passes."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from groundrules.flows.gate import front_matter
from groundrules.flows.gate.act.as_request import as_request
from groundrules.flows.gate.act.plan_view import of_plan, of_spec
from groundrules.flows.gate.act.views import PlanView
from groundrules.model.plan import Plan
from groundrules.model.readiness import Mode
from groundrules.model.request import Request, Source
from groundrules.plans import fingerprint, gaps
from groundrules.request.parser import parse

_PASSED = ("passed", "assumptions")


@dataclass(frozen=True)
class GateInput:
    id: str
    mode: Mode
    request: Request
    plan_view: PlanView | None = None  # in act mode
    needs_intake: bool = True
    resolved: frozenset[str] = frozenset()  # ids that were settled elsewhere
    assumptions: tuple[str, ...] = ()


def of_request(request: Request) -> GateInput:
    return GateInput(fingerprint.request_id(source.text for source in request.sources), "intake", request)


def of_sources(sources: Sequence[Source], mode: Mode) -> GateInput:
    """Read tickets or a SPEC. Readiness fields count only for the text that they were written for."""
    request = parse([source._replace(text=front_matter.blanked(source.text)) for source in sources])
    own, fields = of_request(request).id, front_matter.fields(sources[0].text if len(sources) == 1 else "")
    report = "".join(fields.get("readiness_report", ()))
    if report.startswith(fingerprint.REQUEST) and report != own:
        fields = {}
    assumptions = fields.get("open_assumptions", ())
    return GateInput(
        own,
        mode,
        request,
        of_spec(parse(sources)) if mode == "act" else None,
        needs_intake=mode == "intake" or "".join(fields.get("readiness", ())) not in _PASSED,
        resolved=ids_in([*assumptions, *fields.get("readiness_answers", ())]),
        assumptions=assumptions,
    )


def of_plan_file(plan: Plan, source: Source, mode: Mode) -> GateInput:
    """Read a plan. Its id comes from what it asks for, so that finishing a slice does not change it."""
    slices = ((s.title, s.what, s.why, *s.files, *map(str, s.deps), *s.done_when) for s in plan.slices)
    substance = [plan.title, plan.problem, *plan.goals, *plan.constraints, *(text for own in slices for text in own)]
    return GateInput(
        fingerprint.request_id(["\n".join(substance)]),
        mode,
        as_request(plan, source),
        of_plan(plan, source.name) if mode == "act" else None,
        needs_intake=mode == "intake" or plan.readiness not in _PASSED,
        resolved=resolved_in(plan),
        assumptions=assumed_in(plan),
    )


def resolved_in(plan: Plan) -> frozenset[str]:
    return ids_in(plan.open_assumptions) | {question.id for question in plan.questions if question.answer.strip()}


def assumed_in(plan: Plan) -> tuple[str, ...]:
    return tuple(entry for entry in plan.open_assumptions if not gaps.read([entry]))


def ids_in(entries: Iterable[str]) -> frozenset[str]:
    return frozenset(entry.partition(": ")[0] for entry in entries)
