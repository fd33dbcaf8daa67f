"""Every goal has a slice, and every slice a goal."""

import re

from groundrules.flows.gate.act import labels
from groundrules.flows.gate.act.context import ActContext
from groundrules.flows.gate.act.values import Form, Goal, PlanView, SliceView
from groundrules.flows.gate.act.wording import MAX_QUOTES, amend, few, finding_id
from groundrules.flows.gate.word_lists import phrases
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
        return CheckResult(checked)
    cited = {piece: _cited_by(piece, plan_view) for piece in plan_view.slices}
    goes_by_ids = plan_view.form is not Form.OTHER and all(goal.is_labelled for goal in goals) and any(cited.values())
    all_cited = set().union(*cited.values())
    # A slice that cites nothing may still serve a goal, and then only its words can tell.
    silent = [piece for piece, found in cited.items() if not (found and goes_by_ids)]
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
        strays = [piece for piece in orphans if goes_by_ids or _is_stray(piece, wanted)]
        findings.append(_orphaned(strays or orphans, Severity.MAJOR if strays else Severity.MINOR))
    if claims := _unknown_claims(context):
        findings.append(_unknown(claims, plan_view))
    return CheckResult(checked, tuple(findings))


def _cited_by(piece: SliceView, plan_view: PlanView) -> set[str]:
    read = labels.goals_in if plan_view.form is Form.PLAN else labels.requirements_in
    found = {*piece.covers, *read(f"{piece.wording}\n{piece.background}")}
    return found.intersection(goal.label for goal in plan_view.goals)


def _orphans(plan_view: PlanView, silent: list[SliceView]) -> list[SliceView]:
    """A slice that others build on serves their goals."""
    wanted = _stems(" ".join(goal.text for goal in plan_view.goals))
    awaited = {name for piece in plan_view.slices for name in piece.deps}
    left = [piece for piece in silent if not piece.is_finished]
    if plan_view.form is Form.SPEC and len(silent) < len(plan_view.slices):
        return left
    return [piece for piece in left if piece.name not in awaited and not _may_share(piece.wording, wanted)]


def _is_stray(piece: SliceView, wanted: set[str]) -> bool:
    """Not even its reason has a word of a goal, and it is no chore that any goal brings with it."""
    return not _may_share(f"{piece.wording} {piece.background}", wanted) and not phrases("supporting_work").search(
        piece.title
    )


def _unknown_claims(context: ActContext) -> list[tuple[SliceView, str]]:
    """A range may run over a number that was left out, so only ids that are written count."""
    if context.plan_view.form is not Form.SPEC:
        return []
    known = set(_DEFINED.findall("\n".join([context.request.text, *(goal.label for goal in context.plan_view.goals)])))
    return [
        (piece, label)
        for piece in context.plan_view.unfinished
        for label in piece.covers
        if (match := _DEFINED.match(label))
        and match.groups() not in known
        and re.search(rf"\b{label}\b", f"{piece.wording} {piece.background}")
    ]


def _unknown(claims: list[tuple[SliceView, str]], plan_view: PlanView) -> Finding:
    pieces, names = few((piece.name for piece, _ in claims), 24), few((label for _, label in claims), 24)
    quotes = (Quote(piece.citation, f"{piece.name} covers {label}") for piece, label in claims[:MAX_QUOTES])
    return Finding(
        finding_id("coverage-unknown", (label for _, label in claims)),
        Severity.MAJOR,
        CHECK,
        f"There is no {names}, which {pieces} is to cover. Is a behaviour missing?",
        (*quotes, Quote(None, f"{names} among the behaviours of {plan_view.path}")),
        f"The brief for {pieces} cannot say what {names} asks for.",
        (amend(f"write {names}, or correct the id"), GateOption("ignore", f"No, nothing is built for {names}")),
        f"Nothing is built for {names}, which is cited but not described.",
    )


def _all_words(piece: SliceView) -> str:
    return " ".join([piece.wording, piece.background, *(file.path for file in piece.files)])


def _stems(text: str) -> set[str]:
    return {term[:_SHARED_LETTERS] for term in terms(text)}


def _may_share(text: str, stems: set[str]) -> bool:
    """Too few words, or words of a language whose endings we do not know, prove nothing."""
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


def _orphaned(pieces: list[SliceView], severity: Severity) -> Finding:
    names = few(piece.name for piece in pieces)
    return Finding(
        finding_id("coverage-orphan", (piece.name for piece in pieces)),
        severity,
        CHECK,
        f"No goal calls for {names}. Does that work belong here?",
        (*(piece.quote for piece in pieces[:MAX_QUOTES]), Quote(None, f"a goal that is served by {names}")),
        f"The reason for {names} cannot be given, so an agent would build what nobody asked for.",
        (GateOption("keep", f"Yes, keep {names} as supporting work"), amend(f"cite a goal in {names}, or drop it")),
        f"The plan keeps {names} as supporting work.",
    )
