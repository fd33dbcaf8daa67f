"""Does the request end somewhere?"""

from groundrules.flows.gate.case import Case
from groundrules.flows.gate.substance import bounds
from groundrules.flows.gate.substance.asking import SEND_BACK, cited, quotes
from groundrules.flows.gate.substance.outcomes import wish_tells_outcome
from groundrules.flows.gate.substance.reading import Reading, read
from groundrules.model.gate import Concern, Effect, Examined, Quote, Severity, Way
from groundrules.model.request import Kind, Statement

LENS = "scope"


def examine(case: Case) -> Examined:
    reading = read(case.request)
    concerns = []
    if sweeping := bounds.unbounded(reading):
        concerns.append(_unbounded(sweeping, reading))
    elif lists := bounds.open_ended(reading):
        concerns.append(_open_list(lists))
    return Examined("wording that asks for everything, and lists left open", tuple(concerns))


def _unbounded(sweeping: list[Statement], reading: Reading) -> Concern:
    phrase = cited(bounds.sweep(sweeping[0]))
    ways = [Way("list", "Name the changes or cases that are meant", Effect.WANTS_TEXT), SEND_BACK]
    if kept := next((each for each in reading.wishes if not bounds.sweep(each) and wish_tells_outcome(each)), None):
        ways.insert(0, Way("drop", f"Drop it, and keep {cited(kept.text)}", retracts=tuple(sweeping)))
    return Concern(
        f"{LENS}-unbounded",
        Severity.BLOCKER,
        LENS,
        f"{phrase} has no end. Which changes or cases are meant?",
        (*quotes(sweeping), Quote(None, "a list, a criterion or a named place that limits it, in the request")),
        "The list of slices cannot be finished: nothing says which is the last.",
        tuple(ways),
        "Planning cannot start until the request has a limit.",
        asks_for=Kind.GOAL,
        replaces=tuple(sweeping),
    )


def _open_list(lists: list[Statement]) -> Concern:
    return Concern(
        f"{LENS}-open-list",
        Severity.MINOR,
        LENS,
        f"The list in {cited(lists[0].text)} is left open. Is more meant than it names?",
        quotes(lists),
        "The slices cover only the items that are named.",
        (Way("named", "Only the items that are named"), Way("list", "Name the others", Effect.WANTS_TEXT)),
        "Where a list is left open, only the items that it names are built.",
        asks_for=Kind.GOAL,
    )
