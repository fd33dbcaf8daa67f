"""Checks that the request ends somewhere."""

from groundrules.flows.gate.completeness import open_ended
from groundrules.flows.gate.completeness.outcomes import wish_tells_outcome
from groundrules.flows.gate.completeness.sorting import SortedStatements, sort_statements
from groundrules.flows.gate.context import CheckContext
from groundrules.flows.gate.wording import SEND_BACK, in_quotes, quotes
from groundrules.model.gate import CheckResult, Effect, Finding, GateOption, Quote, Severity
from groundrules.model.request import Kind, Statement

CHECK = "scope"


def examine(context: CheckContext) -> CheckResult:
    statements = sort_statements(context.request)
    findings = []
    if catch_alls := open_ended.unbounded(statements):
        findings.append(_unbounded(catch_alls, statements))
    elif lists := open_ended.open_lists(statements):
        findings.append(_open_list(lists))
    return CheckResult("wording that asks for everything, and lists left open", tuple(findings))


def _unbounded(catch_alls: list[Statement], statements: SortedStatements) -> Finding:
    phrase = in_quotes(open_ended.catch_all(catch_alls[0]))
    choices = [GateOption("list", "Name the changes or cases that are meant", Effect.WANTS_TEXT), SEND_BACK]
    if kept := next(
        (each for each in statements.wishes if not open_ended.catch_all(each) and wish_tells_outcome(each)), None
    ):
        choices.insert(0, GateOption("drop", f"Drop it, and keep {in_quotes(kept.text)}", retracts=tuple(catch_alls)))
    return Finding(
        f"{CHECK}-unbounded",
        Severity.BLOCKER,
        CHECK,
        f"{phrase} has no end. Which changes or cases are meant?",
        (*quotes(catch_alls), Quote(None, "a list, a criterion or a named place that limits it, in the request")),
        "The list of slices cannot be finished: nothing says which is the last.",
        tuple(choices),
        "Planning cannot start until the request has a limit.",
        asks_for=Kind.GOAL,
        replaces=tuple(catch_alls),
    )


def _open_list(lists: list[Statement]) -> Finding:
    return Finding(
        f"{CHECK}-open-list",
        Severity.MINOR,
        CHECK,
        f"The list in {in_quotes(lists[0].text)} is left open. Is more meant than it names?",
        quotes(lists),
        "The slices cover only the items that are named.",
        (
            GateOption("named", "Only the items that are named"),
            GateOption("list", "Name the others", Effect.WANTS_TEXT),
        ),
        "Where a list is left open, only the items that it names are built.",
        asks_for=Kind.GOAL,
    )
