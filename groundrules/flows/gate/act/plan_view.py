"""Makes a `PlanView` of a slice plan or a spec."""

import re
from collections import defaultdict
from dataclasses import replace

from groundrules.flows.gate import front_matter
from groundrules.flows.gate.act import names
from groundrules.flows.gate.act.views import File, Form, Goal, PlanView, SliceView
from groundrules.model.evidence import Citation
from groundrules.model.gate import Quote
from groundrules.model.plan import FINISHED, Plan, Slice
from groundrules.model.request import Kind, Part, Request, Source, Statement
from groundrules.plans.gaps import stated
from groundrules.plans.paths import TAKES_AWAY
from groundrules.plans.waves import path_of
from groundrules.system.yaml import Scalar, line_of
from groundrules.text.patterns import lazy

_GOAL_LABEL = lazy(r"\**(G\d{1,4})\**(?:[:.)]| [-–—])\** +")
_BEHAVIOUR = lazy(r"A?B-\d+")
_REQUIREMENT = lazy(r"(?:FR|REQ|R)-?\d+")
_CREATED = lazy(r"^\W{0,4}(?:created(?:_at)?|date)\W{1,6}(\d{4}-\d\d-\d\d)", re.IGNORECASE | re.MULTILINE)
_OPENING = 4000  # characters
_NEW = lazy(r"\b(?:new|created?|add(?:ed)?)\b", re.IGNORECASE)
_LEAVING = lazy(TAKES_AWAY, re.IGNORECASE)
_NAME = lazy(r"\W{0,4}(?:Slice )?(F\d{1,3})\b")
_COVERS = lazy(r"\b(?:cover(?:s|ed)?|B-IDs?|behaviou?rs?)\b(.{0,2000}?)(?:\. |;| — |$)", re.IGNORECASE)
_WAITS = lazy(
    r"\b(?:depends(?: on)?|deps|dependencies|after|needs|requires|blocked by):? ((?:F\d+(?:\W{1,3}|and )*+)+)",
    re.IGNORECASE,
)
_SPEAKS_OF_ORDER = lazy(r"(?<!no )\b(?:depend\w*|after|blocked by|builds on|requires|needs)\b", re.IGNORECASE)


def of_plan(plan: Plan, name: str) -> PlanView:
    goals = (_goal(text, place, name) for place, text in enumerate(plan.goals, 1) if stated(text))
    is_over = plan.is_closed or plan.status == "done"
    return PlanView(
        name,
        Form.PLAN,
        tuple(goals),
        tuple(_plan_slice(each, name, is_over) for each in plan.slices),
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
        _spec_slices(request),
        tuple(Scalar.at(entry, line) for entry in header.get("open_assumptions", ())),
        created[1] if created else "",
    )


def _goal(text: str, place: int, path: str) -> Goal:
    label = _GOAL_LABEL.match(text)
    words = " ".join(text[label.end() if label else 0 :].split())
    return Goal(label[1] if label else f"G{place}", words, Citation(path, line_of(text)), bool(label))


def _plan_slice(each: Slice, path: str, is_over: bool) -> SliceView:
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
        tuple(names.goals_in(f"{each.why}\n{each.title}\n{each.what}")),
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


def _spec_slices(request: Request) -> tuple[SliceView, ...]:
    own: dict[str, list[Statement]] = defaultdict(list)
    for each in request.statements:
        if not _BEHAVIOUR.fullmatch(each.label):
            own[each.part].append(each)
    called = {part.id: _name(part, own[part.id]) for part in request.parts}
    found = [_spec_slice(part, own[part.id], called) for part in request.parts]
    awaited = [names.slices_in(" ".join(_WAITS.findall(f"{slice_.text}\n{slice_.background}"))) for slice_ in found]
    # The order of the numbers must not close a cycle with an order that is spelt out.
    if any(awaited) and all(_NAME.fullmatch(name) for name in called.values()):
        return tuple(replace(slice_, deps=tuple(deps)) for slice_, deps in zip(found, awaited, strict=True))
    places = {slice_.name: place for place, slice_ in enumerate(found)}
    if any(places[name] > place for place, slice_ in enumerate(found) for name in slice_.deps):
        return tuple(
            slice_
            if _SPEAKS_OF_ORDER.search(f"{slice_.title} {slice_.text} {slice_.background}")
            else replace(slice_, deps=tuple(name for name in slice_.deps if places[name] > place))
            for place, slice_ in enumerate(found)
        )
    return tuple(found)


def _name(part: Part, statements: list[Statement]) -> str:
    places = (place for each in statements[:1] for place in (each.label, *reversed(each.headings)))
    return next((match[1] for place in places if (match := _NAME.match(place))), part.id)


def _spec_slice(part: Part, statements: list[Statement], called: dict[str, str]) -> SliceView:
    steps = [each for each in statements if each.kind is Kind.STEP]
    work = [each for each in statements if each.kind in (Kind.STEP, Kind.GOAL)]
    rest = [each.text for each in statements if each.kind not in (Kind.STEP, Kind.GOAL, Kind.CRITERION)]
    said = [part.title, *(each.text for each in work), *rest]
    claims = names.requirements_in(" ".join(claim for text in said for claim in _COVERS.findall(text)))
    files = {
        path: File(path, each.citation, names.is_created(path, each.text))
        for each in reversed(statements)
        if each.kind is not Kind.NON_GOAL
        for path in names.paths_in(each.text)
    }
    return SliceView(
        called[part.id],
        part.title,
        part.citation,
        "\n".join(each.text for each in work),
        "\n".join(rest),
        tuple(claims or names.requirements_in("\n".join(said))),
        tuple(reversed(files.values())),
        tuple(called[other] for other in part.after or () if other in called),
        tuple(Quote(each.citation, each.text) for each in statements if each.kind is Kind.CRITERION),
        is_started=any(each.is_done for each in steps),
        is_finished=bool(steps) and all(each.is_done for each in steps),
    )
