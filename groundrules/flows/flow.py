"""The shape that every flow has."""

from abc import ABC, abstractmethod
from collections.abc import Mapping

from groundrules.interview import corrections, rounds
from groundrules.interview.bank import Situation
from groundrules.model.evidence import Evidence, EvidenceRow
from groundrules.model.interview import Answer, Answers, Question, Round, Topic
from groundrules.model.proposal import Proposal


class Flow(ABC):
    """Every method is a pure function of the evidence and the answers."""

    name: str

    def step(self, evidence: Evidence, answers: Answers) -> Round | Proposal:
        return rounds.due(self.rounds(situation(evidence, answers)), answers) or self.propose(evidence, answers)

    def propose(self, evidence: Evidence, answers: Answers) -> Proposal:
        """It works on any answers so far, which gives the live preview."""
        return self.proposal(situation(evidence, answers))

    @abstractmethod
    def rounds(self, situation: Situation) -> list[Round]:
        """Every round that these answers lead to, answered questions included."""

    @abstractmethod
    def question(self, question_id: str, situation: Situation) -> Question | None: ...

    @abstractmethod
    def topics(self, situation: Situation) -> list[Topic]:
        """Every question that can be answered, due or not."""

    @abstractmethod
    def in_force(self, situation: Situation) -> list[tuple[Question, Answer]]:
        """The answers that have an effect."""

    @abstractmethod
    def proposal(self, situation: Situation) -> Proposal: ...

    @abstractmethod
    def precedence(self, question_id: str) -> int:
        """Of answers given together, the lower are taken first, since they can change other questions."""

    def records(self, question_id: str) -> bool:
        """Whether the answer is about the repository, and so is kept for every later run."""
        return True

    def shared(self, situation: Situation) -> dict[str, Answer]:
        """Answers to another flow's questions that follow from this one's. They are recorded too."""
        return {}

    def moved_scopes(self, situation: Situation, question_id: str, answer: Answer) -> Mapping[str, str]:
        """Old name → new name, where this answer renumbers what other answers are about."""
        return {}

    def evidence_view(self, situation: Situation, question_id: str) -> dict[str, list[EvidenceRow]]:
        """Evidence of the flow's own, by heading, as it bears on a question."""
        return {}


def situation(evidence: Evidence, answers: Answers) -> Situation:
    return Situation(corrections.apply(evidence, answers), answers)
