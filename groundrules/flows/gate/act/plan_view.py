"""Makes a `PlanView` of a slice plan or a spec."""

import re

from groundrules.flows.gate import front_matter
from groundrules.flows.gate.act import labels, spec_slices
from groundrules.flows.gate.act.views import File, Form, Goal, PlanView, SliceView
from groundrules.model.evidence import Citation
from groundrules.model.gate import Quote
from groundrules.model.plan import FINISHED, Plan, Slice
from groundrules.model.request import Kind, Request, Source
from groundrules.plans.gaps import stated
from groundrules.plans.waves import path_of
from groundrules.system.yaml import Scalar, line_of
from groundrules.text.patterns import lazy

_GOAL_LABEL = lazy(r"\**(G\d{1,4})\**(?:[:.)]| [-–—])\** +")
_BEHAVIOUR = lazy(r"A?B-\d+")
_REQUIREMENT = lazy(r"(?:FR|REQ|R)-?\d+")
_CREATED = lazy(r"^\W{0,4}(?:created(?:_at)?|date)\W{1,6}(\d{4}-\d\d-\d\d)", re.IGNORECASE | re.MULTILINE)
_OPENING = 4000  # characters
_NEW = lazy(r"\b(?:new|created?|add(?:ed)?)\b", re.IGNORECASE)
_LEAVING = lazy(r"\b(?:delet|remov|renam|mov)ed?\b", re.IGNORECASE)


def of_plan(plan: Plan, name: str) -> PlanView:
    goals = (_goal(text, place, name) for place, text in enumerate(plan.goals, 1) if stated(text))
    is_over = plan.status in ("completed", "done")
    return PlanView(
        name,
        Form.PLAN,
        tuple(goals),
        tuple(_slice_view(each, name, is_over) for each in plan.slices),
        plan.open_assumptions,
        plan.created_at,
    )


def of_spec(request: Request) -> PlanView:
    marked = [source for source in request.sources if front_matter.is_spec(source.text)]
    path, text = (*marked, *request.sources, Source("", ""))[0]
    header = front_matter.fields(text)
    line = text.count("\n", 0, text.find("\nopen_assumptions:") + 1) + 1
    created = _CREATED.search(text, 0, _OPENING)
    behaviours = _labelled(request, _BEHAVIOUR)
    return PlanView(
        path,
        Form.SPEC if behaviours else Form.OTHER,
        behaviours or _labelled(request, _REQUIREMENT),
        spec_slices.slices(request),
        tuple(Scalar.at(entry, line) for entry in header.get("open_assumptions", ())),
        created[1] if created else "",
    )


def _goal(text: str, place: int, path: str) -> Goal:
    label = _GOAL_LABEL.match(text)
    words = " ".join(text[label.end() if label else 0 :].split())
    return Goal(label[1] if label else f"G{place}", words, Citation(path, line_of(text)), bool(label))


def _slice_view(each: Slice, path: str, is_over: bool) -> SliceView:
    def cite(value: str) -> Citation:
        return Citation(path, line_of(value) or each.line)

    files = []
    for entry in filter(stated, each.files):
        note = entry.replace(path_of(entry), "", 1)
        files.append(File(path_of(entry), cite(entry), bool(_NEW.search(note)), bool(_LEAVING.search(note))))
    return SliceView(
        f"slice-{each.num}",
        stated(each.title),
        Citation(path, each.line),
        " ".join(stated(each.what).split()),
        "\n".join(map(stated, (each.why, each.tests, each.decisions_notes))),
        tuple(labels.goals_in(f"{each.why}\n{each.title}\n{each.what}")),
        tuple(file for file in files if file.path),
        tuple(f"slice-{num}" for num in each.deps),
        tuple(Quote(cite(text), " ".join(text.split())) for text in each.done_when if stated(text)),
        is_trivial=each.complexity == "trivial",
        is_started=each.execution_status == "in_progress",
        is_finished=is_over or each.execution_status in FINISHED,
    )


def _labelled(request: Request, label: re.Pattern[str]) -> tuple[Goal, ...]:
    found: dict[str, Goal] = {}
    for each in request.statements:
        if label.fullmatch(each.label) and each.kind not in (Kind.NON_GOAL, Kind.QUESTION):
            found.setdefault(each.label, Goal(each.label, each.text, each.citation, True, each.label.startswith("AB")))
    return tuple(found.values())
