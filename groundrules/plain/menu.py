"""The gate's escalation as lines: its findings with their evidence, and the three ways on."""

from groundrules.flows.gate import report
from groundrules.model.gate import Severity
from groundrules.model.readiness import Standing
from groundrules.plain import console
from groundrules.runner import menu

_QUOTES = 6


def choose(standing: Standing, remark: str) -> str:
    """Gives `answer`, `assume` or `abort`."""
    console.say("", report.summary(standing), *filter(None, [remark]))
    for concern in standing.shown:
        console.say("", f"{concern.severity} {concern.id}: {concern.attributed}")
        console.say_all(f"  {report.quoted(quote)}" for quote in concern.evidence[:_QUOTES])
        console.say(f"  Why: {concern.why_it_blocks}", f"  Recommended: {concern.options[0].label}")
        console.say_all([f"  If assumed: {concern.default_if_unanswered}"] * (concern.severity is Severity.MAJOR))
    ways = menu.ways(standing)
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
