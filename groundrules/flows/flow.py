"""The shape that every flow has."""

from collections.abc import Callable
from dataclasses import dataclass

from groundrules.interview import rounds
from groundrules.interview.bank import Bank, Situation
from groundrules.model.evidence import Evidence
from groundrules.model.interview import Answers, Round
from groundrules.model.proposal import Proposal


@dataclass(frozen=True)
class Flow:
    name: str
    bank: Bank
    propose: Callable[[Evidence, Answers], Proposal]  # works on any answers so far, which gives the live preview

    def step(self, evidence: Evidence, answers: Answers) -> Round | Proposal:
        return rounds.due(self.bank, Situation(evidence, answers)) or self.propose(evidence, answers)
