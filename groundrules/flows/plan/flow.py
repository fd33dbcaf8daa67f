"""Puts the `plan` flow together."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache

from groundrules.flows.flow import Flow, renumbered
from groundrules.flows.plan import deck, evidence_view, proposing, questions, sharing, stages
from groundrules.flows.plan.design import Design
from groundrules.flows.plan.questions import PLAN_IDS, bank_of, slice_ids
from groundrules.flows.plan.scope import Scope
from groundrules.flows.plan.slice_draft import SliceDraft
from groundrules.flows.plan.subject import Subject
from groundrules.interview import corrections
from groundrules.interview.bank import Situation
from groundrules.model.evidence import Evidence, EvidenceRow
from groundrules.model.interview import Answer, Answers, Question, Round, Topic
from groundrules.model.proposal import Proposal
from groundrules.plans import gate_answers


class PlanFlow(Flow):
    def __init__(self, subject: Subject) -> None:
        self.subject = subject
        self._latest: tuple[Answers, Evidence, Design] | None = None

    def rounds(self, situation: Situation) -> list[Round]:
        found = [] if self.subject.renumbers else stages.rounds(self.design(situation), self.works(situation))
        return [
            replace(each, questions=tuple(self._with_deck(q, situation) for q in each.questions))
            if each.key == "slices"
            else each
            for each in found
        ]

    def question(self, question_id: str, situation: Situation) -> Question | None:
        if question_id.startswith(gate_answers.SHARE):
            return gate_answers.share_question(question_id, self.subject.resolutions)
        scope = self._scope(question_id, situation)
        found = questions.question(scope, question_id.partition("/")[2] or question_id) if scope else None
        return found and self._with_deck(found, situation)

    def topics(self, situation: Situation) -> list[Topic]:
        design = self.design(situation)
        topics = [topic for name in PLAN_IDS for topic in _topic(design, name)]
        for work in self.works(situation):
            if self.subject.only in (None, work.num):
                topics += (topic for name in slice_ids(work) for topic in _topic(work, name))
                topics += (
                    Topic(q, not q.known, True, f"Slice {work.num}:") for q in questions.own_questions(work).values()
                )
        return topics

    def in_force(self, situation: Situation) -> list[tuple[Question, Answer]]:
        asked = (question for round_ in self.rounds(situation) for question in round_.questions)
        is_drafted = any(work.drafted for work in self.works(situation))
        told = (q for q in asked if not q.known or (is_drafted and q.id == "slices"))
        return [(q, situation.answers[q.id]) for q in told if q.id in situation.answers]

    def proposal(self, situation: Situation) -> Proposal:
        design, subject = self.design(situation), self.subject
        proposal = proposing.propose(design, self.works(situation), situation.answers.get("export"))
        return gate_answers.with_sharing(proposal, situation, subject.resolutions, subject.read, subject.today)

    def precedence(self, question_id: str) -> int:
        return PLAN_IDS.index(question_id) if question_id in PLAN_IDS else len(PLAN_IDS)

    def records(self, question_id: str, situation: Situation) -> bool:
        """Record only corrections, since the plan itself holds the other answers."""
        return question_id.startswith(corrections.PREFIX)

    def moved_scopes(self, situation: Situation, question_id: str, answer: Answer) -> Mapping[str, str]:
        """Keep answers with their slice when it moves, and under its key while it is deleted."""
        if question_id not in PLAN_IDS:
            return {}
        then = Situation(situation.evidence, {**situation.answers, question_id: answer})
        before, after = (
            {g[0].key: f"slice-{n}" for n, g in sharing.numbered(self.design(s))} for s in (situation, then)
        )
        return renumbered(before, after)

    def evidence_view(self, situation: Situation, question_id: str) -> dict[str, list[EvidenceRow]]:
        scope = self._scope(question_id, situation)
        return evidence_view.evidence_view(self.design(situation), scope if isinstance(scope, SliceDraft) else None)

    def design(self, situation: Situation) -> Design:
        """Give the design for these answers. The last one is cached, with all that it has worked out."""
        answers = sharing.shaping(situation.answers)
        if self._latest is None or self._latest[:2] != (answers, situation.evidence):
            self._latest = (answers, situation.evidence, deck.kept(Design(situation.evidence, answers, self.subject)))
        return self._latest[2]

    def works(self, situation: Situation) -> list[SliceDraft]:
        return [*map(deck.settled, sharing.works(self.design(situation), situation.answers))]

    def _with_deck(self, question: Question, situation: Situation) -> Question:
        if question.id != "slices":
            return question
        design = self.design(situation)
        return replace(question, deck=cache(lambda: deck.deck(design, sharing.works(design, situation.answers))))

    def _scope(self, question_id: str, situation: Situation) -> Scope | None:
        design = self.design(situation)
        name, slash, _ = question_id.partition("/")
        return next((work for work in self.works(situation) if work.name == name), None) if slash else design


def _topic(scope: Scope, name: str) -> Iterator[Topic]:
    bank = bank_of(scope)
    if not bank.is_off(name) and bank.holds(bank.entries[name].get("applies"), scope):
        question = questions.from_bank(scope, name)
        yield Topic(question, not question.known, True, f"Slice {scope.num}:" if isinstance(scope, SliceDraft) else "")
