"""Does the request end somewhere?"""

from groundrules.flows.gate.completeness import bounds
from groundrules.flows.gate.completeness.asking import SEND_BACK, cited, quotes
from groundrules.flows.gate.completeness.outcomes import wish_tells_outcome
from groundrules.flows.gate.completeness.reading import Reading, read
from groundrules.flows.gate.context import CheckContext
from groundrules.model.gate import CheckResult, Effect, Finding, GateOption, Quote, Severity
from groundrules.model.request import Kind, Statement

CHECK = "scope"


def examine(context: CheckContext) -> CheckResult:
    reading = read(context.request)
    findings = []
    if sweeping := bounds.unbounded(reading):
        findings.append(_unbounded(sweeping, reading))
    elif lists := bounds.open_ended(reading):
        findings.append(_open_list(lists))
    return CheckResult("wording that asks for everything, and lists left open", tuple(findings))


def _unbounded(sweeping: list[Statement], reading: Reading) -> Finding:
    phrase = cited(bounds.sweep(sweeping[0]))
    ways = [GateOption("list", "Name the changes or cases that are meant", Effect.WANTS_TEXT), SEND_BACK]
    if kept := next((each for each in reading.wishes if not bounds.sweep(each) and wish_tells_outcome(each)), None):
        ways.insert(0, GateOption("drop", f"Drop it, and keep {cited(kept.text)}", retracts=tuple(sweeping)))
    return Finding(
        f"{CHECK}-unbounded",
        Severity.BLOCKER,
        CHECK,
        f"{phrase} has no end. Which changes or cases are meant?",
        (*quotes(sweeping), Quote(None, "a list, a criterion or a named place that limits it, in the request")),
        "The list of slices cannot be finished: nothing says which is the last.",
        tuple(ways),
        "Planning cannot start until the request has a limit.",
        asks_for=Kind.GOAL,
        replaces=tuple(sweeping),
    )


def _open_list(lists: list[Statement]) -> Finding:
    return Finding(
        f"{CHECK}-open-list",
        Severity.MINOR,
        CHECK,
        f"The list in {cited(lists[0].text)} is left open. Is more meant than it names?",
        quotes(lists),
        "The slices cover only the items that are named.",
        (
            GateOption("named", "Only the items that are named"),
            GateOption("list", "Name the others", Effect.WANTS_TEXT),
        ),
        "Where a list is left open, only the items that it names are built.",
        asks_for=Kind.GOAL,
    )
