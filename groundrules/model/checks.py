"""The registry of the gate's checks. Each row has a module in `groundrules.flows.gate.checks`."""

from typing import NamedTuple

from groundrules.model.gate import ASSIST
from groundrules.model.readiness import Mode


class Check(NamedTuple):
    name: str  # one word: it starts the ids of its findings, and is their `lens` in JSON
    modes: tuple[Mode, ...]
    title: str  # for the screen and the report
    question: str  # what an assistant is asked to look for
    module: str = ""  # where that differs from the name
    is_last_resort: bool = False  # it runs only if the checks before it found nothing


# They run in this order, which is that of the evidence: the code, then past decisions, then conventions.
CHECKS = (
    Check("sufficiency", ("intake",), "Completeness", "Does it say what is wanted, where, and with what outcome?"),
    Check("coherence", ("intake",), "Contradictions", "Do two statements contradict, in words or in meaning?"),
    Check("reality", ("intake",), "Existing code", "Does what it asks for exist? Is the code to change missing?"),
    Check("assumptions", ("act",), "Assumptions", "Does each recorded assumption still hold?"),
    Check("coverage", ("act",), "Goals covered", "Does a slice really deliver each goal, and does each serve one?"),
    Check("plan", ("act",), "Slice order", "Do slices contradict or repeat each other, or come in a wrong order?"),
    Check("drift", ("act",), "Changed code", "Has the code moved away from what the plan expects?"),
    Check("decisions", ("intake", "act"), "Past decisions", "Does it go against a past decision?"),
    Check("conventions", ("intake", "act"), "Conventions", "Does it go against a convention of the repository?"),
    Check("scope", ("intake",), "Scope", "Is it bounded, so that it can be finished?"),
    Check("verifiability", ("intake",), "Done criteria", "Could someone observe that it is done?"),
    Check("verifiability", ("act",), "Done criteria", "Has each slice an outcome to observe?", module="criteria"),
    Check(
        "market",
        ("intake",),
        "Common practice",
        "Does it depart from common practice? Only if all else is silent, and always MINOR.",
        is_last_resort=True,
    ),
)
# These find nothing in a request that is written in another language.
NEED_ENGLISH = ("coherence", "reality", "decisions", "conventions", "scope", "verifiability", "market")


def for_mode(mode: Mode) -> list[Check]:
    return [check for check in CHECKS if mode in check.modes]


def title_of(name: str) -> str:
    """Return the title of the check with this name. A stored finding may name one that no longer exists."""
    return next((check.title for check in CHECKS if check.name == name), "Assistant" if name == ASSIST else name)


def name_in(finding_id: str) -> str:
    """Return the name of the check that an id starts with, or an empty string."""
    return next((check.name for check in CHECKS if finding_id.startswith(f"{check.name}-")), "")


def is_finding(question_id: str) -> bool:
    """Tell whether a question is the gate's, from one of its checks or from an assistant."""
    return bool(name_in(question_id)) or question_id.startswith(f"{ASSIST}-")
