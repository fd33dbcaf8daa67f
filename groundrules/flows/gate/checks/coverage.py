"""Checks that every goal has a slice, and every slice a goal."""

import re

from groundrules.flows.gate.act.context import ActContext
from groundrules.flows.gate.act.names import goals_in, requirements_in
from groundrules.flows.gate.act.views import Form, Goal, PlanView, SliceView
from groundrules.flows.gate.word_lists import phrases
from groundrules.flows.gate.wording import MAX_QUOTES, amend, few, finding_id
from groundrules.model.gate import CheckResult, Finding, GateOption, Quote, Severity
from groundrules.model.request import Kind
from groundrules.plans import gaps
from groundrules.text.display import counted
from groundrules.text.patterns import lazy
from groundrules.text.words import headline, terms

CHECK = "coverage"

_SHARED_LETTERS = 5  # letters that "export" and "exporter" must share
_MIN_TERMS = 2
_DEFINED = lazy(r"(?m)^[^\w\n]*(A?B-)0*(\d+)\b")


def examine(context: ActContext) -> CheckResult:
    plan_view = context.plan_view
    goals = [goal for goal in plan_view.goals if not goal.is_forbidden]
    checked = f"{counted(len(goals), 'goal')} against {counted(len(plan_view.slices), 'slice')}"
    if not plan_view.slices:
        return CheckResult(checked, (_no_slices(plan_view, goals),))
    if not goals or (plan_view.form is not Form.SPEC and 1 in (len(goals), len(plan_view.slices))):
        why = "with one goal or one slice, the two are taken to match" if goals else "no goals were found"
        return CheckResult("", unchecked=why)
    cited = {slice_: _cited_by(slice_, plan_view) for slice_ in plan_view.slices}
    goes_by_ids = plan_view.form is not Form.OTHER and all(goal.is_labelled for goal in goals) and any(cited.values())
    all_cited = set().union(*cited.values())
    # A slice that cites nothing may still serve a goal, and then only its words can tell.
    silent = [slice_ for slice_, found in cited.items() if not (found and goes_by_ids)]
    offered = _stems(" ".join(map(_all_words, silent)))
    if goes_by_ids and plan_view.form is Form.SPEC:
        unserved = [goal for goal in goals if goal.label not in all_cited]
    else:
        unserved = [g for g in goals if g.label not in all_cited and not (silent and _may_share(g.text, offered))]
    recorded = gaps.read(plan_view.open_assumptions)
    known = [goal for goal in unserved if (gaps.PLAN, goal.label) in recorded]
    groups = {Severity.MAJOR: [goal for goal in unserved if goal not in known], Severity.MINOR: known}
    findings = [
        _unserved(group, severity, plan_view, goes_by_ids)
        for severity, group in groups.items()
        if group and plan_view.unfinished
    ]
    if orphans := _orphans(plan_view, silent) if plan_view.form is not Form.OTHER else []:
        wanted = _stems(" ".join(goal.text for goal in goals))
        unrelated = [slice_ for slice_ in orphans if goes_by_ids or _is_unrelated(slice_, wanted)]
        findings.append(_orphaned(unrelated or orphans, Severity.MAJOR if unrelated else Severity.MINOR))
    if claims := _unknown_claims(context):
        findings.append(_unknown(claims, plan_view))
    return CheckResult(checked, tuple(findings))


def _cited_by(slice_: SliceView, plan_view: PlanView) -> set[str]:
    read = goals_in if plan_view.form is Form.PLAN else requirements_in
    found = {*slice_.covers, *read(f"{slice_.wording}\n{slice_.background}")}
    return found.intersection(goal.label for goal in plan_view.goals)


def _orphans(plan_view: PlanView, silent: list[SliceView]) -> list[SliceView]:
    """Find the slices that serve no goal. A slice that others build on serves their goals."""
    wanted = _stems(" ".join(goal.text for goal in plan_view.goals))
    awaited = {name for slice_ in plan_view.slices for name in slice_.deps}
    left = [slice_ for slice_ in silent if not slice_.is_finished]
    if plan_view.form is Form.SPEC and len(silent) < len(plan_view.slices):
        return left
    return [slice_ for slice_ in left if slice_.name not in awaited and not _may_share(slice_.wording, wanted)]


def _is_unrelated(slice_: SliceView, wanted: set[str]) -> bool:
    """Tell whether not even a slice's reason has a word of a goal, and it is no chore such as tests."""
    return not _may_share(f"{slice_.wording} {slice_.background}", wanted) and not phrases("supporting_work").search(
        slice_.title
    )


def _unknown_claims(context: ActContext) -> list[tuple[SliceView, str]]:
    """Find cited ids that do not exist. A range may run over a gap, so only written ids count."""
    if context.plan_view.form is not Form.SPEC:
        return []
    known = set(_DEFINED.findall("\n".join([context.request.text, *(goal.label for goal in context.plan_view.goals)])))
    return [
        (slice_, label)
        for slice_ in context.plan_view.unfinished
        for label in slice_.covers
        if (match := _DEFINED.match(label))
        and match.groups() not in known
        and re.search(rf"\b{label}\b", f"{slice_.wording} {slice_.background}")
    ]


def _unknown(claims: list[tuple[SliceView, str]], plan_view: PlanView) -> Finding:
    slices, names = few((slice_.name for slice_, _ in claims), 24), few((label for _, label in claims), 24)
    quotes = (Quote(slice_.citation, f"{slice_.name} covers {label}") for slice_, label in claims[:MAX_QUOTES])
    return Finding(
        finding_id("coverage-unknown", (label for _, label in claims)),
        Severity.MAJOR,
        CHECK,
        f"There is no {names}, which {slices} is to cover. Is a behaviour missing?",
        (*quotes, Quote(None, f"{names} among the behaviours of {plan_view.path}")),
        f"The brief for {slices} cannot say what {names} asks for.",
        (amend(f"write {names}, or correct the id"), GateOption("ignore", f"No, nothing is built for {names}")),
        f"Nothing is built for {names}, which is cited but not described.",
    )


def _all_words(slice_: SliceView) -> str:
    return " ".join([slice_.wording, slice_.background, *(file.path for file in slice_.files)])


def _stems(text: str) -> set[str]:
    return {term[:_SHARED_LETTERS] for term in terms(text)}


def _may_share(text: str, stems: set[str]) -> bool:
    """Tell whether the text may have one of the stems. Too few words, or another language, prove nothing."""
    own = _stems(text)
    return len(own) < _MIN_TERMS or not own.isdisjoint(stems) or not all(map(str.isascii, own))


def _no_slices(plan_view: PlanView, goals: list[Goal]) -> Finding:
    quotes = [Quote(goal.citation, headline(goal.text)) for goal in goals[:1]]
    return Finding(
        "coverage-no-slices",
        Severity.MAJOR,
        CHECK,
        "The work is not divided into slices. Is it all one slice?",
        (*quotes, Quote(None, f"slices, phases, stories or steps in {plan_view.path}")),
        "There is no first slice to hand to an agent.",
        (GateOption("one", "Yes, build it as one slice"), amend("divide it into slices")),
        "The whole of the work is one slice.",
    )


def _unserved(goals: list[Goal], severity: Severity, plan_view: PlanView, goes_by_ids: bool) -> Finding:
    names = few(goal.label for goal in goals)
    subject = f'{names} ("{headline(goals[0].text, 44)}")' if len(goals) == 1 else names
    sought = f"{'a citation' if goes_by_ids else 'any word'} of {names} in {counted(len(plan_view.slices), 'slice')}"
    left_out = "; ".join(goal.text for goal in goals[:MAX_QUOTES])
    return Finding(
        finding_id("coverage-no-slice", (goal.label for goal in goals)),
        severity,
        CHECK,
        f"No slice serves {subject}. Is that work for this plan?",
        (*(Quote(goal.citation, headline(goal.text, 120)) for goal in goals[:MAX_QUOTES]), Quote(None, sought)),
        f"Every slice could be done with {names} still unmet.",
        (
            amend(f"add a slice for {names}, or cite it where it is built"),
            GateOption("later", f"No, leave {names} for later", adds=(Kind.NON_GOAL, left_out)),
        ),
        f"This plan does not deliver {names}.",
    )


def _orphaned(slices: list[SliceView], severity: Severity) -> Finding:
    names = few(slice_.name for slice_ in slices)
    return Finding(
        finding_id("coverage-orphan", (slice_.name for slice_ in slices)),
        severity,
        CHECK,
        f"No goal calls for {names}. Does that work belong here?",
        (*(slice_.quote for slice_ in slices[:MAX_QUOTES]), Quote(None, f"a goal that is served by {names}")),
        f"The reason for {names} cannot be given, so an agent would build what nobody asked for.",
        (GateOption("keep", f"Yes, keep {names} as supporting work"), amend(f"cite a goal in {names}, or drop it")),
        f"The plan keeps {names} as supporting work.",
    )
