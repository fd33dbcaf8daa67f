"""Checks that someone could tell from the criteria that the work is done."""

from groundrules.flows.gate.completeness.outcomes import wish_tells_outcome
from groundrules.flows.gate.completeness.sorting import SortedStatements, sort_statements
from groundrules.flows.gate.completeness.vagueness import vague_words
from groundrules.flows.gate.completeness.vocabulary import lowered
from groundrules.flows.gate.context import CheckContext
from groundrules.flows.gate.wording import SEND_BACK, in_quotes, quotes
from groundrules.model.gate import CheckResult, Effect, Finding, GateOption, Quote, Severity
from groundrules.model.request import Kind, Request, Statement
from groundrules.request import cues

CHECK = "verifiability"


def examine(context: CheckContext) -> CheckResult:
    statements = sort_statements(context.request)
    vague = statements.vague_criteria
    total = len(statements.criteria) + len(vague)
    if not total:
        return CheckResult("", unchecked="no criteria were found")
    noun = "criterion" if total == 1 else "criteria"
    checked = f"the wording of {total} {noun}"
    if not vague:
        return CheckResult(checked)
    return CheckResult(checked, (_beside_others(vague) if _has_proof(context.request, statements) else _alone(vague),))


def _has_proof(request: Request, statements: SortedStatements) -> bool:
    """Tell whether anything else can be checked: a reproduction, or a requirement that says what happens."""
    if statements.criteria or statements.has_reproduction:
        return True
    vague = {each.text for each in statements.vague_criteria}
    others = [each for each in statements.wishes if each.text not in vague and wish_tells_outcome(each)]
    if any(each.text in vague for each in request.all(Kind.CRITERION)):
        return any(each.label or " shall " in lowered(each.text) for each in others)
    return any(each.is_listed or cues.is_wish(lowered(each.text)) or cues.is_observable(each.text) for each in others)


def _phrase(vague: tuple[Statement, ...]) -> str:
    return in_quotes(vague[0].text) if len(vague[0].text) <= 48 else in_quotes(", ".join(vague_words(vague[0].text)))


def _alone(vague: tuple[Statement, ...]) -> Finding:
    return Finding(
        f"{CHECK}-no-observable-criterion",
        Severity.MAJOR,
        CHECK,
        f"{_phrase(vague)} cannot be checked. What would be seen or measured?",
        (*quotes(vague), Quote(None, "a criterion with a value, an output or a figure, in the request")),
        "No slice's done_when can be written so that a test could fail it.",
        (GateOption("state", "Give a result or a figure to check", Effect.WANTS_TEXT), SEND_BACK),
        f"Whoever builds it decides what {_phrase(vague)} means.",
        asks_for=Kind.CRITERION,
        replaces=_only_criteria(vague),
    )


def _beside_others(vague: tuple[Statement, ...]) -> Finding:
    return Finding(
        f"{CHECK}-vague-criterion",
        Severity.MINOR,
        CHECK,
        f"{_phrase(vague)} cannot be checked. Are the other checks enough?",
        quotes(vague),
        "That line of done_when cannot be tested, though the others can.",
        (
            GateOption("enough", "The other checks are enough"),
            GateOption("state", "Give a result or a figure", Effect.WANTS_TEXT),
        ),
        f"The other checks decide when the work is done, not {_phrase(vague)}.",
        asks_for=Kind.CRITERION,
    )


def _only_criteria(vague: tuple[Statement, ...]) -> tuple[Statement, ...]:
    """Keep the criteria, which an answer replaces. A vague goal may be the only goal, so it stays."""
    return tuple(each for each in vague if each.kind is Kind.CRITERION)
