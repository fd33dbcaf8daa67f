"""Where a request stands with the gate: what is open, what was answered and what was assumed."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal, NamedTuple

from groundrules.model.gate import Concern, Examined, Rewrites, Severity
from groundrules.model.interview import Round

Mode = Literal["intake", "act"]

ROUND_SIZE = 5


class Readiness(StrEnum):
    READY = "READY"
    READY_WITH_ASSUMPTIONS = "READY_WITH_ASSUMPTIONS"
    BLOCKED = "BLOCKED"

    @property
    def stored(self) -> str:
        """As a plan or a SPEC holds it."""
        return {"READY": "passed", "READY_WITH_ASSUMPTIONS": "assumptions", "BLOCKED": "blocked"}[self]


class Phase(StrEnum):
    FIRST = "round 1 of 2"
    SECOND = "round 2 of 2"
    LAST = "last rerun"
    REFUSED = "no pass left"


@dataclass(frozen=True)
class Ruling:
    """An answer that settled a concern. It holds its own effect, so it outlives the evidence that raised it."""

    id: str
    question: str
    why_it_blocks: str
    options: tuple[tuple[str, str], ...]  # key and label
    key: str  # empty for an answer in the user's own words
    said: str
    retracts: tuple[str, ...] = ()  # the texts of statements
    adds: tuple[tuple[str, str], ...] = ()  # the kind and text of statements
    decides: str = ""  # what later requests are held to
    overturns: tuple[str, ...] = ()  # the texts of past decisions
    rewrites: Rewrites = ()  # of those that it retracts


class Pass(NamedTuple):
    """One in which something was answered; no other counts."""

    asked: tuple[str, ...]
    rulings: tuple[Ruling, ...]
    was_last: bool


@dataclass(frozen=True)
class Ledger:
    passes: tuple[Pass, ...] = ()
    assumed: tuple[tuple[str, str], ...] = ()  # a concern's id, and its default

    @property
    def rulings(self) -> tuple[Ruling, ...]:
        return tuple(ruling for each in self.passes for ruling in each.rulings)

    @property
    def resolved(self) -> frozenset[str]:
        return frozenset(ruling.id for ruling in self.rulings) | dict(self.assumed).keys()


@dataclass(frozen=True)
class Standing:
    id: str  # of the request's content, and so of its reports
    mode: Mode
    phase: Phase
    concerns: tuple[Concern, ...]  # all that are open, the gravest first
    examined: tuple[tuple[str, Examined], ...]  # by lens
    rulings: tuple[Ruling, ...]
    assumptions: tuple[str, ...]

    @property
    def shown(self) -> tuple[Concern, ...]:
        return self.concerns[:ROUND_SIZE]

    @property
    def stoppers(self) -> tuple[Concern, ...]:
        """This pass's questions."""
        return tuple(concern for concern in self.shown if concern.stops)

    def count(self, severity: Severity) -> int:
        return sum(concern.severity is severity for concern in self.concerns)

    @property
    def verdict(self) -> Readiness:
        ready = Readiness.READY_WITH_ASSUMPTIONS if self.assumptions else Readiness.READY
        return Readiness.BLOCKED if self.stoppers else ready


class Escalation(NamedTuple):
    """The step of a flow that the gate has stopped."""

    standing: Standing
    round: Round | None  # what option A leads to; None when no pass is left
