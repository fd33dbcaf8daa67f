"""The gate's escalation as lines: its findings with their evidence, and the three ways on."""

from groundrules.flows.gate import report
from groundrules.model.gate import Severity
from groundrules.model.readiness import GateResult
from groundrules.plain import console
from groundrules.session.gate import menu

_QUOTES = 6


def choose(gate_result: GateResult, remark: str) -> str:
    """Gives `answer`, `assume` or `abort`."""
    console.say("", report.summary(gate_result), *filter(None, [remark]))
    for finding in gate_result.shown:
        console.say("", f"{finding.severity} {finding.id}: {finding.attributed}")
        console.say_all(f"  {report.quoted(quote)}" for quote in finding.evidence[:_QUOTES])
        console.say(f"  Why: {finding.why_it_blocks}", f"  Recommended: {finding.options[0].label}")
        console.say_all([f"  If assumed: {finding.default_if_unanswered}"] * (finding.severity is Severity.MAJOR))
    ways = menu.ways(gate_result)
    console.say("", *(f"  {way.key}. {way.name.capitalize()}: {way.told}" for way in ways))

    def understood(line: str) -> str:
        chosen = (w for n, w in enumerate(ways, 1) if line.lower() in (w.key, w.name, str(n)))
        if (way := next(chosen, ways[-1] if line == "q" else None)) is None:
            raise ValueError("Type a, b or c.")
        if way.hindrance:
            raise ValueError(f"{way.name.capitalize()} is {way.told}.")
        return way.name

    try:
        return console.ask("a, b or c: ", understood)
    except console.InputEndedError:
        return "abort"
