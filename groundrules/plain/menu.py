"""Prints the findings that stopped the gate, with their evidence, and asks how to go on."""

from groundrules.flows.gate import report
from groundrules.model.gate import Severity
from groundrules.model.readiness import GateResult
from groundrules.plain import console
from groundrules.session.gate import menu

_QUOTES = 6


def choose(gate_result: GateResult, remark: str, can_go_back: bool) -> str:
    """Give `answer`, `assume`, `abort` or `back`."""
    console.say("", report.summary(gate_result), *filter(None, [remark]))
    for finding in gate_result.shown:
        console.say("", f"{finding.severity}: {finding.attributed}")
        console.say_all(f"  {report.quoted(quote)}" for quote in finding.evidence[:_QUOTES])
        console.say(f"  Why: {finding.why_it_blocks}", f"  Recommended: {finding.options[0].label}")
        if finding.severity is Severity.MAJOR:
            console.say(f"  If assumed: {finding.default_if_unanswered}")
    choices = menu.choices(gate_result)
    console.say("", *(f"  {choice.key}. {choice.name.capitalize()}: {choice.told}" for choice in choices))
    if can_go_back:
        console.say("  Type back to change an earlier answer.")

    def understood(line: str) -> str:
        if can_go_back and line.lower() == "back":
            return "back"
        named = (each for n, each in enumerate(choices, 1) if line.lower() in (each.key, each.name, str(n)))
        if (choice := next(named, choices[-1] if line == "q" else None)) is None:
            raise ValueError("Type a, b or c.")
        if choice.hindrance:
            raise ValueError(f"{choice.name.capitalize()} is {choice.told}.")
        return choice.name

    try:
        return console.ask("a, b or c: ", understood)
    except console.InputEndedError:
        return "abort"
