"""Runs one flow in one worktree. Every front end drives a session, so the same answers give the same bytes."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from groundrules.changes import disk
from groundrules.changes.journal import Journal
from groundrules.evidence.source import Excerpt, around, excerpt
from groundrules.flows.flow import Flow, situation
from groundrules.flows.registry import FLOWS
from groundrules.interview import corrections, rounds
from groundrules.interview.bank import Situation
from groundrules.model.evidence import Citation, Command, Evidence, EvidenceRow, Progress
from groundrules.model.interview import Answer, Answers, Question, Round, Topic
from groundrules.model.proof import Proof
from groundrules.model.proposal import OFFERED, Change, Offer, Proposal, left_out
from groundrules.model.team import HOME
from groundrules.session import answers_file, edits, record
from groundrules.session.answer_store import AnswerStore, rescoped
from groundrules.session.drafts.stage import DraftStage
from groundrules.session.head_start import scan
from groundrules.session.proof import Proofs
from groundrules.session.setup import Setup
from groundrules.session.unfinished import Edit, Unfinished
from groundrules.system.errors import GroundrulesError
from groundrules.system.state import StateDirectory
from groundrules.team import needs

if TYPE_CHECKING:
    from groundrules.model.draft import Draft
    from groundrules.model.readiness import Escalation
    from groundrules.session.drafts.assistant import Assistant
    from groundrules.session.gate.stage import GateStage


class Session:
    """Feeds a flow its inputs and answers, and writes what it proposes.

    What differs between flows is in `setup`. A setup that has a request to judge puts a `gate` in front of its flow.
    """

    def __init__(
        self,
        root: Path,
        setup: Setup,
        progress: Progress = lambda stage: None,
        *,
        read_only: bool = False,
        assistant: "Assistant | None" = None,
    ) -> None:
        self.root, self.setup = root, setup
        self.warnings: list[str] = []
        self.store = AnswerStore(root, setup.state_file, setup.subject, read_only)
        self.proofs = Proofs(root).load()
        self.evidence = Evidence(root.name, "existing")
        self.gate: GateStage | None = None
        self._proposed: tuple[Flow, Answers, Proposal] | None = None
        self._checked_out: set[str] = set()
        self.drafting = DraftStage(self, assistant)
        self.read_repository(progress)

    # Inputs

    def read_repository(self, progress: Progress = lambda stage: None) -> None:
        self._proposed = None
        if self.setup.reads_repository:
            self._read_record()
            evidence = scan(self.root, progress, with_names=self.setup.name == "init")  # it offers their fixes
            written = self.store.record.as_saved_in(evidence.instructions)
            self.evidence = replace(evidence, written=written, draft=self.drafting.draft)
            if self.setup.needs_record:
                needs.require(self.evidence, FLOWS[self.setup.name].team_files)
        self.setup.read_inputs(self, progress)

    def take_draft(self, draft: "Draft | None") -> None:
        self.evidence, self._proposed = replace(self.evidence, draft=draft), None

    def situation(self, answers: Answers | None = None) -> Situation:
        """Bundle the inputs that every flow is given. No other place in a session makes them."""
        return situation(self.evidence, self.answers if answers is None else answers)

    @property
    def flow(self) -> Flow:
        """Give the setup's flow, or the gate's questions while they are being answered."""
        return (self.gate and self.gate.pass_flow) or self.setup.flow(self)

    @property
    def doing(self) -> str:
        return self.setup.doing(self)

    @property
    def problems(self) -> list[str]:
        return [*map(str, self.evidence.problems), *map(str, needs.unknown_files(self.evidence.team)), *self.warnings]

    @property
    def shown_evidence(self) -> Evidence:
        """Apply the user's corrections, but keep a command that is only left out because it failed."""
        return corrections.apply(self.evidence, {name: a for name, a in self.answers.items() if not a.assumed})

    def evidence_view(self, question_id: str) -> dict[str, list[EvidenceRow]]:
        return self.flow.evidence_view(self.situation(), question_id) | self.drafting.evidence_view()

    def excerpt(self, citation: Citation) -> Excerpt:
        texts = dict(self.setup.sources(self)) | (self.gate.cited_texts(citation) if self.gate else {})
        return around(texts[citation.path], citation.line) if citation.path in texts else excerpt(self.root, citation)

    def record_proof(self, command: Command, proof: Proof) -> None:
        if not self.setup.keeps_proof(self, command, proof):
            return
        self.proofs[command.line] = proof
        try:
            Proofs(self.root).save(command, proof)
        except OSError as error:
            self.warnings.append(f"cannot save the result in {StateDirectory.of(self.root).path}: {error.strerror}")

    # Questions

    @property
    def is_held(self) -> bool:
        """Tell whether a draft or the gate has to be dealt with before any question."""
        return self.drafting.is_offered or self.drafting.is_due or bool(self.gate and self.gate.is_shut)

    def step(self) -> "Round | Escalation | Proposal":
        if self.gate and (escalation := self.gate.keeper.escalation):
            return escalation
        return rounds.due(self.flow.rounds(self.situation()), self.answers) or self._unedited(self.answers)

    def route(self) -> list[Round]:
        """Give what this interview asks, answered or not. What earlier runs settled is left out."""
        settled, extra = self.store.settled, self.unfinished.extra
        route = [
            replace(
                round_, questions=tuple(q for q in round_.questions if rounds.is_due(q, settled) and q.id not in extra)
            )
            for round_ in self.flow.rounds(self.situation())
        ]
        route.append(Round("extra", "More topics", tuple(filter(None, map(self.question, extra)))))
        return [round_ for round_ in route if round_.questions]

    def question(self, question_id: str) -> Question | None:
        return (
            corrections.question(question_id, self.evidence)
            or (self.gate.answered_question(question_id) if self.gate else None)
            or self.flow.question(question_id, self.situation())
        )

    def topics(self) -> list[Topic]:
        return [*(self.gate.topics() if self.gate else ()), *self.flow.topics(self.situation())]

    # Answers

    @property
    def unfinished(self) -> Unfinished:
        return self.store.unfinished

    @property
    def answers(self) -> dict[str, Answer]:
        return corrections.with_proofs(self.store.answers, self.evidence, self.proofs)

    @property
    def shown_answers(self) -> dict[str, Answer]:
        """Add the gate's answers, which its ledger holds, for the user to see and change."""
        return self.answers | (self.gate.answers if self.gate else {})

    def answer(self, question_id: str, answer: Answer) -> None:
        if self.gate and question_id in self.gate.answers:
            self.gate.change(question_id, answer)
        else:
            self.setup.enter(self, question_id, answer)

    def enter(self, question_id: str, answer: Answer) -> None:
        """Store an answer to one of the flow's questions. This is for setups; all others call `answer`."""
        self.store.enter(question_id, answer, self.flow.moved_scopes(self.situation(), question_id, answer))

    def take_answers(self, entries: Mapping[str, Any], file_name: str) -> None:
        """Take the entries of an `--answers` file."""
        self.setup.take_answers(self, entries, file_name)

    def match_answers(self, entries: Mapping[str, Any], file_name: str) -> None:
        """Match entries to the flow's questions; corrections first, since they change the evidence behind the rest."""
        for name in sorted(entries, key=lambda n: (not n.startswith(corrections.PREFIX), self.flow.precedence(n))):
            question = self.question(name)
            known = [] if question else [topic.question.id for topic in self.flow.topics(self.situation())]
            self.store.given[str(name)] = answers_file.match(name, entries[name], question, known, file_name)

    def assume_the_rest(self) -> None:
        """Assume what is open, but never the gate's questions. A person's answer stays, even an outdated one."""
        if self.gate and self.gate.is_in_pass:
            return
        assumed: set[str] = set()
        while left := self._first_left_open(assumed):
            self.store.given |= {question.id: question.assumed() for question in left}
            assumed |= {question.id for question in left}

    def assumptions(self) -> list[tuple[Question, Answer]]:
        return [pair for pair in self.flow.in_force(self.situation()) if pair[1].assumed]

    # The proposal

    def propose(self, trying: Answers | None = None) -> Proposal:
        """Give what would be written now; `trying` lays answers on top, for the live preview."""
        answers = self.answers
        for name, answer in (trying or {}).items():
            answers = rescoped(answers, self.flow.moved_scopes(self.situation(), name, answer)) | {name: answer}
        return edits.applied(self._unedited(answers), self.unfinished.edits)

    def edit(self, path: str, text: str) -> None:
        if not text.strip():
            raise GroundrulesError("The editor left the file empty, so the edit was not taken. Space unticks a file.")
        proposed = next(change.after for change in self._unedited(self.answers).changes if change.path == path)
        assert isinstance(proposed, bytes)
        self.unfinished.edits[path] = Edit(edits.as_text(proposed), text)
        self.store.save()

    def offers(self) -> list[tuple[Offer, list[Change]]]:
        """Give each offer, with what taking it would change beyond the proposal."""
        proposal = self.propose()
        return [(offer, self.changes_beyond(proposal, offer)) for offer in proposal.offers]

    def changes_beyond(self, proposal: Proposal, offer: Offer) -> list[Change]:
        planned = {change.path: change.after for change in proposal.changes}
        changes = self.propose({offer.question: Answer(offer.keys)}).changes
        further = (replace(change, before=planned.get(change.path, change.before)) for change in changes)
        return [change for change in further if change.before != change.after]

    def changes(self, unticked: Collection[str] | None = None) -> list[Change]:
        """Give the proposal's files and then the record, which claims no line of a file that is left out.

        Without `unticked`, give only the files that start ticked.
        """
        proposal, earlier, now = self.propose(), self.store.record, self.situation()
        left = left_out(
            proposal.changes, [c.path for c in proposal.changes if not c.ticked] if unticked is None else unticked
        )
        changes = [change for change in proposal.changes if unticked is not None or change.path not in left]
        written = dict(earlier.written)
        written |= {d.path: d.written for d in proposal.documents if d.path not in left and not d.is_aside}
        written |= {c.path: OFFERED for c in changes if c.once and not left.intersection(c.needs)}
        gone = {change.path for change in changes if change.after is None and change.path not in left}
        written = {path: lines for path, lines in written.items() if lines and path not in gone}
        answers = {n: a for n, a in now.answers.items() if n in earlier.answers or self.flow.records(n, now)}
        answers |= self.flow.shared(now)
        has_news = any(earlier.answers.get(name) != a for name, a in answers.items() if not a.assumed)
        if proposal.refusal or not (changes or has_news or earlier.is_merged):
            return []
        changes += filter(None, [earlier.change_to(record.Record(answers, written))])
        if (new := {change.path for change in changes if change.before is None}) != self._checked_out:
            disk.require_checked_out(self.root, new)
            self._checked_out = new
        return changes

    def write(self, changes: Sequence[Change]) -> None:
        ended, paths = self.store.for_undo(), {change.path for change in changes}
        Journal(self.root).write(changes, {self.setup.state_file: ended.dump()} if ended.holds_work else {})
        self.store.after_write(paths, self.setup.holds_answers(self, paths))
        self.setup.after_write(self, changes)

    def undo(self, changes: Sequence[Change]) -> None:
        """Take back this session's write, and bring back its answers and edits."""
        Journal(self.root).undo(changes)
        self.store.after_undo()
        self.read_repository()

    def _read_record(self) -> None:
        self.store.record = record.Record()
        try:
            self.store.record = record.load(self.root)
        except GroundrulesError as error:
            if self.setup.needs_record:
                raise
            self.warnings.append(str(error))
        try:
            disk.require_checked_out(self.root, [HOME])
        except GroundrulesError as error:
            if self.setup.needs_record and self.setup.writes_record:
                raise
            self.warnings.append(str(error))

    def _first_left_open(self, assumed: set[str]) -> list[Question]:
        """Give the earliest open round of each scope: what is assumed there shapes the options of its later ones."""
        answers, left = self.answers, dict[str, list[Question]]()
        for round_ in self.flow.rounds(self.situation()):
            unanswered = (q for q in round_.questions if q.id not in answers or answers[q.id].assumed)
            if questions := [question for question in unanswered if question.id not in assumed]:
                left.setdefault(questions[0].id.rpartition("/")[0], questions)
        return left.get("") or [question for questions in left.values() for question in questions]

    def _unedited(self, answers: Answers) -> Proposal:
        flow, last = self.flow, self._proposed
        if last is None or last[0] is not flow or not _are_alike(last[1], answers):
            last = self._proposed = (flow, answers, flow.proposal(self.situation(answers)))
        return last[2]


def _are_alike(first: Answers, second: Answers) -> bool:
    return first == second and all(answer.is_earlier == second[name].is_earlier for name, answer in first.items())
