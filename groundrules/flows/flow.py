"""Defines what every flow provides."""

from abc import ABC, abstractmethod
from collections.abc import Mapping

from groundrules.interview import corrections, rounds
from groundrules.interview.bank import Situation
from groundrules.model.evidence import Evidence, EvidenceRow
from groundrules.model.interview import Answer, Answers, Question, Round, Topic
from groundrules.model.proposal import Proposal


class Flow(ABC):
    """Every method is a pure function of the evidence and the answers."""

    def step(self, evidence: Evidence, answers: Answers) -> Round | Proposal:
        return rounds.due(self.rounds(situation(evidence, answers)), answers) or self.propose(evidence, answers)

    def propose(self, evidence: Evidence, answers: Answers) -> Proposal:
        """Give what would be written. This works on any answers so far, which gives the live preview."""
        return self.proposal(situation(evidence, answers))

    @abstractmethod
    def rounds(self, situation: Situation) -> list[Round]:
        """Give every round that these answers lead to, answered questions included."""

    @abstractmethod
    def question(self, question_id: str, situation: Situation) -> Question | None: ...

    @abstractmethod
    def topics(self, situation: Situation) -> list[Topic]:
        """Give every question that can be answered, due or not."""

    def in_force(self, situation: Situation) -> list[tuple[Question, Answer]]:
        """Give the answers that have an effect."""
        return []

    @abstractmethod
    def proposal(self, situation: Situation) -> Proposal: ...

    def precedence(self, question_id: str) -> int:
        """Rank answers that are given together. The lower are taken first, since they can change other questions."""
        return 0

    def records(self, question_id: str, situation: Situation) -> bool:
        """Tell whether the answer is about the repository, and so is kept for every later run."""
        return True

    def shared(self, situation: Situation) -> dict[str, Answer]:
        """Give the answers to another flow's questions that follow from this one's. They are recorded too."""
        return {}

    def moved_scopes(self, situation: Situation, question_id: str, answer: Answer) -> Mapping[str, str]:
        """Map old names to new ones, where this answer renumbers what other answers are about."""
        return {}

    def evidence_view(self, situation: Situation, question_id: str) -> dict[str, list[EvidenceRow]]:
        """Give the flow's own evidence, by heading, as it bears on a question."""
        return {}


def renumbered(before: Mapping[str, str], after: Mapping[str, str]) -> dict[str, str]:
    """Map old scopes to new ones, given each row's scope by its key. A deleted row's answers wait under its key."""
    moved = {before.get(key, f"gone-{key}"): after.get(key, f"gone-{key}") for key in {**before, **after}}
    return {old: new for old, new in moved.items() if old != new}


def situation(evidence: Evidence, answers: Answers) -> Situation:
    return Situation(corrections.apply(evidence, answers), answers)
