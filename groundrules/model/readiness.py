"""The types of a request's state at the gate: what is open, what was answered and what was assumed."""

from collections.abc import Collection
from dataclasses import dataclass
from enum import StrEnum
from typing import Literal, NamedTuple

from groundrules.model.gate import CheckResult, Finding, Rewrites, Severity
from groundrules.model.interview import Round

Mode = Literal["intake", "act"]

ROUND_SIZE = 5


class Readiness(StrEnum):
    READY = "READY"
    READY_WITH_ASSUMPTIONS = "READY_WITH_ASSUMPTIONS"
    BLOCKED = "BLOCKED"

    @property
    def stored(self) -> str:
        """Return the verdict as a plan or a SPEC stores it."""
        return {"READY": "passed", "READY_WITH_ASSUMPTIONS": "assumptions", "BLOCKED": "blocked"}[self]


class Phase(StrEnum):
    FIRST = "round 1 of 2"
    SECOND = "round 2 of 2"
    LAST = "last rerun"
    REFUSED = "no pass left"


@dataclass(frozen=True)
class Resolution:
    """An answer that settled a finding. It holds its own effect, so it outlives the evidence that raised it."""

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
    """A round of questions in which something was answered. No other round counts."""

    asked: tuple[str, ...]
    resolutions: tuple[Resolution, ...]
    was_last: bool


@dataclass(frozen=True)
class Ledger:
    passes: tuple[Pass, ...] = ()
    assumed: tuple[tuple[str, str], ...] = ()  # a finding's id, and its default

    @property
    def resolutions(self) -> tuple[Resolution, ...]:
        return tuple(resolution for each in self.passes for resolution in each.resolutions)

    @property
    def resolved(self) -> frozenset[str]:
        return frozenset(resolution.id for resolution in self.resolutions) | dict(self.assumed).keys()

    def assumed_but(self, ids: Collection[str]) -> tuple[tuple[str, str], ...]:
        return tuple(pair for pair in self.assumed if pair[0] not in ids)


@dataclass(frozen=True)
class GateResult:
    id: str  # of the request's content, and so of its reports
    mode: Mode
    phase: Phase
    findings: tuple[Finding, ...]  # all that are open, the gravest first
    examined: tuple[tuple[str, CheckResult], ...]  # by the check's name
    resolutions: tuple[Resolution, ...]
    assumptions: tuple[str, ...]

    @property
    def shown(self) -> tuple[Finding, ...]:
        return self.findings[:ROUND_SIZE]

    @property
    def stoppers(self) -> tuple[Finding, ...]:
        """Return the findings that this pass asks about."""
        return tuple(finding for finding in self.shown if finding.stops)

    @property
    def is_meaning_checked(self) -> bool:
        return any(result.has_read_meaning for _, result in self.examined)

    @property
    def decisive_answers(self) -> list[str]:
        """Give the answers that change the work. A draft is made as if each recommended option had been chosen."""
        return [r.said for r in self.resolutions if r.retracts or (r.key, r.said) not in r.options[:1]]

    def count(self, severity: Severity) -> int:
        return sum(finding.severity is severity for finding in self.findings)

    @property
    def verdict(self) -> Readiness:
        ready = Readiness.READY_WITH_ASSUMPTIONS if self.assumptions else Readiness.READY
        return Readiness.BLOCKED if self.stoppers else ready


class Escalation(NamedTuple):
    """The step of a flow at which the gate has stopped it."""

    gate_result: GateResult
    round: Round | None  # what option A leads to; None when no pass is left
