"""The types of what the readiness gate finds."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from groundrules.model.evidence import Citation
from groundrules.model.request import Kind, Statement

ANSWERS = "your answers"  # the path in the citation of a statement that an answer added
ASSIST = "assist"  # in place of a check's name, it starts the id of an assistant's finding
NOT_ENGLISH = "wording is read only in English"
OPEN_MARKER = "sufficiency-open-marker"  # it starts the id of a question about a marker such as TBD
NO_GOAL = "sufficiency-no-goal"
UNFILLED = "sufficiency-unfilled-template"

Rewrites = tuple[tuple[str, str], ...]  # the text of a statement, and how it reads after an answer


def is_assisted(finding_id: str) -> bool:
    return finding_id.startswith(f"{ASSIST}-")


class Severity(StrEnum):
    """How grave a finding is. The members are in order, the gravest first."""

    BLOCKER = "BLOCKER"
    MAJOR = "MAJOR"
    MINOR = "MINOR"


class Quote(NamedTuple):
    """A piece of evidence. Without a citation, `text` says what was searched for in vain, and where."""

    citation: Citation | None
    text: str

    def __str__(self) -> str:
        return str(self.citation) if self.citation else f"not found: {self.text}"


class Effect(Enum):
    SETTLES = auto()
    WANTS_TEXT = auto()  # it settles nothing until the user says what
    HOLDS = auto()  # the request goes back to its author, and the question stays open


class GateOption(NamedTuple):
    """One of the answers that a finding offers."""

    key: str
    label: str
    effect: Effect = Effect.SETTLES
    retracts: tuple[Statement, ...] = ()  # what no longer holds once it is chosen
    adds: tuple[Kind, str] | None = None  # what the plan gains by it, in the request's or the repository's words
    rewrites: Rewrites = ()  # what stays in other words, even if it is among those retracted


@dataclass(frozen=True)
class Finding:
    id: str  # the check's name, a hyphen and a slug; the same from run to run, and free of line numbers
    severity: Severity
    lens: str  # the name of the check; JSON and stored findings call it so
    question: str
    evidence: tuple[Quote, ...]
    why_it_blocks: str
    options: tuple[GateOption, ...]  # two or three, the recommended one first
    default_if_unanswered: str  # the assumption that is logged; for a BLOCKER, that planning cannot start
    asks_for: Kind = Kind.DECISION  # what an answer in the user's own words is
    replaces: tuple[Statement, ...] = ()  # what such an answer takes the place of
    rewrites: Callable[[str], Rewrites] | None = field(default=None, compare=False)  # by such an answer

    @property
    def stops(self) -> bool:
        return self.severity is not Severity.MINOR

    @property
    def is_assisted(self) -> bool:
        return is_assisted(self.id)

    @property
    def attributed(self) -> str:
        """Return the question, marked if it comes from an assistant."""
        return f"Assistant: {self.question}" if self.is_assisted else self.question


class Remark(NamedTuple):
    """A fact from the repository, which the gate states and does not ask about."""

    text: str
    evidence: tuple[Quote, ...] = ()


class CheckResult(NamedTuple):
    checked: str  # what the check looked at, such as "3 names against the code"; empty if at nothing
    findings: tuple[Finding, ...] = ()
    remarks: tuple[Remark, ...] = ()
    has_read_meaning: bool = False  # only an assistant has
    false_alarms: tuple[tuple[str, Quote], ...] = ()  # the id of another check's finding, and the words that answer it
    unchecked: str = ""  # what it could not look at, or why


class WrittenRule(NamedTuple):
    """One sentence of a convention, or of a past decision that is still in force."""

    text: str
    citation: Citation
    title: str = ""  # of the record or the section that holds it
