"""Checks that each slice says how to see that it is done. This is `verifiability` in act mode."""

from groundrules.flows.gate.act.context import ActContext
from groundrules.flows.gate.act.views import Form, Goal, SliceView
from groundrules.flows.gate.completeness.vagueness import vague_words
from groundrules.flows.gate.wording import MAX_QUOTES, amend, few, finding_id
from groundrules.model.gate import CheckResult, Effect, Finding, GateOption, Quote, Severity
from groundrules.model.request import Kind
from groundrules.plans import gaps
from groundrules.text.display import counted
from groundrules.text.words import headline

CHECK = "verifiability"


def examine(context: ActContext) -> CheckResult:
    plan_view = context.plan_view
    slices = plan_view.unfinished
    vague = [slice_ for slice_ in slices if slice_.criteria and all(vague_words(each.text) for each in slice_.criteria)]
    # The phases of other specs owe no criteria: those stand with the requirements.
    without = [slice_ for slice_ in slices if not (slice_.criteria or plan_view.form is Form.OTHER)]
    bare, trivial = [each for each in without if not each.is_trivial], [each for each in without if each.is_trivial]
    done = {label for slice_ in plan_view.slices if slice_.is_finished for label in slice_.covers}
    behaviours = [goal for goal in plan_view.goals if plan_view.form is Form.SPEC and goal.label not in done]
    known = {name for name, field in gaps.read(plan_view.open_assumptions) if field == "criteria"}
    findings = (
        _vague([slice_ for slice_ in vague if slice_.name not in known]),
        _bare([slice_ for slice_ in bare if slice_.name not in known], "verifiability-no-criterion", Severity.MAJOR),
        _bare([s for s in bare + vague if s.name in known], "verifiability-known-gap", Severity.MINOR),
        _bare(trivial, "verifiability-trivial", Severity.MINOR),
        _vague_behaviours([goal for goal in behaviours if not goal.is_forbidden and _ends_vaguely(goal)]),
    )
    count = sum(bool(slice_.criteria) for slice_ in slices)
    checked = f"the wording of the criteria of {counted(count, 'unfinished slice')}" if count else ""
    unchecked = "" if count else "no unfinished slice has criteria of its own"
    return CheckResult(checked, tuple(filter(None, findings)), unchecked=unchecked)


def _vague(slices: list[SliceView]) -> Finding | None:
    if not slices:
        return None
    names = few((slice_.name for slice_ in slices), 24)
    return _finding(
        finding_id("verifiability-unobservable", (slice_.name for slice_ in slices)),
        Severity.MAJOR,
        f'"{headline(slices[0].criteria[0].text, 40)}" cannot be observed. What shows the end of {names}?',
        tuple(quote for slice_ in slices for quote in slice_.criteria)[:MAX_QUOTES],
        names,
    )


def _ends_vaguely(behaviour: Goal) -> bool:
    return " then " in behaviour.text.lower() and bool(vague_words(behaviour.text))


def _vague_behaviours(goals: list[Goal]) -> Finding | None:
    if not goals:
        return None
    names = few((goal.label for goal in goals), 24)
    return _finding(
        finding_id("verifiability-unobservable", (goal.label for goal in goals)),
        Severity.MAJOR,
        f'"{headline(", ".join(vague_words(goals[0].text)), 40)}" cannot be observed. What is seen in {names}?',
        tuple(Quote(goal.citation, goal.text) for goal in goals[:MAX_QUOTES]),
        names,
    )


def _bare(slices: list[SliceView], rule: str, severity: Severity) -> Finding | None:
    if not slices:
        return None
    names = few((slice_.name for slice_ in slices), 24)
    return _finding(
        finding_id(rule, (slice_.name for slice_ in slices)),
        severity,
        f"There is no criterion to check {names} by. What can be seen once the work is done?",
        (*(slice_.quote for slice_ in slices[:MAX_QUOTES]), Quote(None, f"an observable criterion of {names}")),
        names,
    )


def _finding(name: str, severity: Severity, question: str, evidence: tuple[Quote, ...], names: str) -> Finding:
    return Finding(
        name,
        severity,
        CHECK,
        question,
        evidence,
        f"The brief for {names} cannot say when to stop, and nobody can check the claim that it is done.",
        (
            GateOption("state", "I will name an output, a value or a test", Effect.WANTS_TEXT),
            GateOption("review", "A person judges it in review"),
            amend(f"write a criterion for {names}"),
        ),
        f"A person judges in review whether the work of {names} is done.",
        asks_for=Kind.CRITERION,
    )
