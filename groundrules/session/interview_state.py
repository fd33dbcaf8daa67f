"""The questions and answers of one run of a flow, saved after every change."""

import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from groundrules.changes import disk
from groundrules.evidence.source import Excerpt, excerpt
from groundrules.flows.flow import Flow, situation
from groundrules.interview import corrections, rounds
from groundrules.interview.bank import Situation
from groundrules.model.evidence import Citation, Command, Evidence, EvidenceRow, Progress
from groundrules.model.interview import Answer, Answers, Question, Round, Topic
from groundrules.model.proof import Proof
from groundrules.model.proposal import Proposal
from groundrules.model.team import HOME
from groundrules.session import answers_file, record
from groundrules.session.head_start import scan
from groundrules.session.interview_file import InterviewFile
from groundrules.session.proof import Proofs
from groundrules.session.unfinished import Unfinished
from groundrules.system.errors import GroundrulesError
from groundrules.system.state import StateDirectory, notices
from groundrules.team import needs

if TYPE_CHECKING:
    from groundrules.model.readiness import Escalation

EXTRA_TITLE = "More topics"


class InterviewState:
    evidence: Evidence

    def __init__(self, root: Path, flow: Flow, progress: Progress, read_only: bool, needs_record: bool) -> None:
        self.root = root
        self.flow = flow
        self.warnings: list[str] = []
        self._read_only, self._needs_record = read_only, needs_record
        self._state = StateDirectory.of(root)
        self._given: dict[str, Answer] = {}
        self._draft = InterviewFile(self._state, self.state_file)
        self.unfinished = self._draft.resume()
        self.proofs = Proofs(root).load()
        self.read_repository(progress)

    @property
    def state_file(self) -> str:
        return f"{self.flow.name}.json"

    @property
    def doing(self) -> str:
        """What this run is about, where that is more than the repository."""
        return ""

    @property
    def is_held(self) -> bool:
        """Something other than a question has to be dealt with first."""
        return False

    def read_repository(self, progress: Progress = lambda stage: None) -> None:
        flow = re.split(r"\W", self.state_file)[0]  # since a plan's own flow is made only after the scan
        self._record = record.Record()
        try:
            self._record = record.load(self.root)
        except GroundrulesError as error:
            if self._needs_record:
                raise
            self.warnings.append(str(error))
        try:
            disk.require_checked_out(self.root, [HOME])
        except GroundrulesError as error:
            if self._needs_record and flow != "plan":  # which keeps no answer in the record
                raise
            self.warnings.append(str(error))
        evidence = scan(self.root, progress)
        self.evidence = replace(evidence, written=self._record.as_saved_in(evidence.instructions))
        if self._needs_record:
            needs.require(self.evidence, flow)

    @property
    def problems(self) -> list[str]:
        return [*map(str, self.evidence.problems), *map(str, needs.strays(self.evidence.team)), *self.warnings]

    @property
    def shown_evidence(self) -> Evidence:
        """With the user's corrections, but still holding a command that is only left out because it failed."""
        return corrections.apply(self.evidence, {name: a for name, a in self.answers.items() if not a.assumed})

    def evidence_view(self, question_id: str) -> dict[str, list[EvidenceRow]]:
        return self.flow.evidence_view(self._situation(), question_id)

    def excerpt(self, citation: Citation) -> Excerpt:
        return excerpt(self.root, citation)

    def record_proof(self, command: Command, proof: Proof) -> None:
        self.proofs[command.line] = proof
        try:
            Proofs(self.root).save(command, proof)
        except OSError as error:
            self.warnings.append(f"cannot save the result in {self._state.path}: {error.strerror}")

    @property
    def answers(self) -> dict[str, Answer]:
        answers = {**self._record.answers, **self.unfinished.answers, **self._given}
        return corrections.with_proofs(answers, self.evidence, self.proofs)

    def answers_with(self, trying: Answers) -> dict[str, Answer]:
        """The answers as they would be once `trying` was entered."""
        answers = self.answers
        for name, answer in trying.items():
            answers = _rescoped(answers, self.flow.moved_scopes(self._situation(), name, answer)) | {name: answer}
        return answers

    def step(self) -> "Round | Escalation | Proposal":
        return self.flow.step(self.evidence, self.answers)

    def route(self) -> list[Round]:
        """What this sitting asks, answered or not. What earlier runs settled is left out."""
        settled = {**self._record.answers, **self._given}
        route = []
        for round_ in self.flow.rounds(self._situation()):
            asked = (q for q in round_.questions if rounds.is_due(q, settled) and q.id not in self.unfinished.extra)
            route.append(replace(round_, questions=tuple(asked)))
        extra = tuple(filter(None, map(self.question, self.unfinished.extra)))
        return [round_ for round_ in (*route, Round("extra", EXTRA_TITLE, extra)) if round_.questions]

    def is_due(self, question: Question) -> bool:
        return rounds.is_due(question, self.answers)

    def question(self, question_id: str) -> Question | None:
        return corrections.question(question_id, self.evidence) or self.flow.question(question_id, self._situation())

    def topics(self) -> list[Topic]:
        return self.flow.topics(self._situation())

    def call_up(self, question_id: str) -> None:
        """Add a question of the bank to this sitting."""
        if all(question.id != question_id for round_ in self.route() for question in round_.questions):
            self.unfinished.extra.append(question_id)

    def dismiss(self, question_id: str) -> None:
        """Take back a question that was called up, unless something was put in it."""
        if (
            question_id in self.unfinished.extra
            and question_id not in self.unfinished.answers | self.unfinished.pending
        ):
            self.unfinished.extra.remove(question_id)

    def hold(self, question_id: str, answer: Answer) -> None:
        """Keep what is ticked or typed but not yet entered."""
        self.unfinished.pending[question_id] = answer
        self.save()

    def answer(self, question_id: str, answer: Answer) -> None:
        left = self.unfinished
        if moved := self.flow.moved_scopes(self._situation(), question_id, answer):
            left.answers, left.pending = _rescoped(left.answers, moved), _rescoped(left.pending, moved)
            self._given = _rescoped(self._given, moved)
        self._given.pop(question_id, None)
        left.pending.pop(question_id, None)
        left.answers[question_id] = answer
        self.save()

    def take_answers(self, entries: Mapping[str, Any], file_name: str) -> None:
        """Corrections come first, since they change the evidence behind every other question."""
        for name in sorted(entries, key=lambda n: (not n.startswith(corrections.PREFIX), self.flow.precedence(n))):
            question = self.question(name)
            known = [] if question else [topic.question.id for topic in self.topics()]
            self._given[str(name)] = answers_file.match(name, entries[name], question, known, file_name)

    def assume_the_rest(self) -> None:
        """For when nobody is there to ask. A person's answer is never replaced, even an outdated one."""
        assumed: set[str] = set()
        while left := self._first_left_open(assumed):
            self._given |= {question.id: question.assumed() for question in left}
            assumed |= {question.id for question in left}

    def assumptions(self) -> list[tuple[Question, Answer]]:
        return [pair for pair in self.flow.in_force(self._situation()) if pair[1].assumed]

    def save(self) -> None:
        if self._read_only:
            return
        try:
            self._draft.save(self.unfinished)
        except OSError as error:  # said also to one who leaves before the end
            notices.append(f"cannot save the interview in {self._state.path}: {error.strerror}")

    def set_aside(self) -> Path | None:
        """End the interview without writing. Its answers are kept in the file that this gives, and not resumed."""
        self.save()
        held, self.unfinished = self.unfinished.holds_work, Unfinished()
        return self._draft.set_aside() if held else None

    def _first_left_open(self, assumed: set[str]) -> list[Question]:
        """The earliest open round of each scope: what is assumed there shapes the options of its later ones."""
        answers, left = self.answers, dict[str, list[Question]]()
        for round_ in self.flow.rounds(self._situation()):
            unanswered = (q for q in round_.questions if q.id not in answers or answers[q.id].assumed)
            if questions := [question for question in unanswered if question.id not in assumed]:
                left.setdefault(questions[0].id.rpartition("/")[0], questions)
        return left.get("") or [question for questions in left.values() for question in questions]

    def _situation(self) -> Situation:
        return situation(self.evidence, self.answers)


def _rescoped(answers: Answers, moved: Mapping[str, str]) -> dict[str, Answer]:
    """A scope is the part of an id before its slash, and may be an option's key too."""
    found = {}
    for name, answer in answers.items():
        scope, slash, rest = name.partition("/")
        keys = tuple(moved.get(key, key) for key in answer.keys)
        found[moved.get(scope, scope) + slash + rest] = replace(answer, keys=keys) if keys != answer.keys else answer
    return found
