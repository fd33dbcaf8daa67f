"""The shape that every flow has."""

from collections.abc import Callable
from dataclasses import dataclass

from groundrules.interview import corrections, rounds
from groundrules.interview.bank import Bank, Situation
from groundrules.model.evidence import Evidence
from groundrules.model.interview import Answers, Round
from groundrules.model.proposal import Proposal


@dataclass(frozen=True)
class Flow:
    name: str
    bank: Bank
    proposer: Callable[[Situation], Proposal]

    def step(self, evidence: Evidence, answers: Answers) -> Round | Proposal:
        return rounds.due(self.bank, situation(evidence, answers)) or self.propose(evidence, answers)

    def propose(self, evidence: Evidence, answers: Answers) -> Proposal:
        """It works on any answers so far, which gives the live preview."""
        return self.proposer(situation(evidence, answers))


def situation(evidence: Evidence, answers: Answers) -> Situation:
    return Situation(corrections.apply(evidence, answers), answers)
