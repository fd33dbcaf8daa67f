"""Could anyone tell, from the criteria, that the work is done?"""

from groundrules.flows.gate.completeness.asking import SEND_BACK, cited, counted, quotes
from groundrules.flows.gate.completeness.outcomes import wish_tells_outcome
from groundrules.flows.gate.completeness.reading import Reading, read
from groundrules.flows.gate.completeness.vagueness import vague_words
from groundrules.flows.gate.completeness.vocabulary import words
from groundrules.flows.gate.context import CheckContext
from groundrules.model.gate import CheckResult, Effect, Finding, GateOption, Quote, Severity
from groundrules.model.request import Kind, Request, Statement
from groundrules.request import cues

CHECK = "verifiability"


def examine(context: CheckContext) -> CheckResult:
    reading = read(context.request)
    vague = reading.vague_criteria
    total = len(reading.criteria) + len(vague)
    checked = f"the wording of {counted(total, 'criterion', 'criteria')}" if total else "wording that cannot be checked"
    if not vague:
        return CheckResult(checked)
    return CheckResult(checked, (_beside_others(vague) if _has_proof(context.request, reading) else _alone(vague),))


def _has_proof(request: Request, reading: Reading) -> bool:
    """A reproduction is a check, and so is a requirement that says what is to happen."""
    if reading.criteria or reading.has_reproduction:
        return True
    vague = {each.text for each in reading.vague_criteria}
    others = [each for each in reading.wishes if each.text not in vague and wish_tells_outcome(each)]
    if any(each.text in vague for each in request.all(Kind.CRITERION)):
        return any(each.label or " shall " in words(each.text) for each in others)
    return any(each.is_listed or cues.is_wish(words(each.text)) or cues.is_observable(each.text) for each in others)


def _phrase(vague: tuple[Statement, ...]) -> str:
    return cited(vague[0].text) if len(vague[0].text) <= 48 else cited(", ".join(vague_words(vague[0].text)))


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
    """A vague goal may be the only goal, so an answer adds to it."""
    return tuple(each for each in vague if each.kind is Kind.CRITERION)
