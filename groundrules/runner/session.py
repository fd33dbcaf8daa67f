"""One run of a flow in one worktree. Every front end drives this, so the same answers give the same bytes."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from groundrules.changes.journal import Journal
from groundrules.evidence.scan import Progress, scan
from groundrules.flows.flow import Flow, situation
from groundrules.interview import corrections, rounds
from groundrules.interview.bank import Situation
from groundrules.model.evidence import Command, Evidence
from groundrules.model.interview import Answer, Answers, Question, Round, Topic
from groundrules.model.proof import Proof
from groundrules.model.proposal import OFFERED, Change, Offer, Proposal, left_out
from groundrules.runner import answers_file, edits, record
from groundrules.runner.proof import Proofs
from groundrules.runner.unfinished import Edit, Unfinished
from groundrules.system.errors import GroundrulesError
from groundrules.system.state import StateDirectory, StateError

_STEERING = (corrections.PREFIX, "package_manager", "layout")
EXTRA_TITLE = "More topics"


class Session:
    evidence: Evidence

    def __init__(
        self,
        root: Path,
        flow: Flow,
        progress: Progress = lambda stage: None,
        *,
        read_only: bool = False,
        needs_record: bool = True,
    ) -> None:
        """Without `needs_record`, a record that cannot be read is a warning instead of an error."""
        self._needs_record = needs_record
        self.root = root
        self.flow = flow
        self.warnings: list[str] = []
        self._read_only = read_only
        self._state = StateDirectory.of(root)
        self._state_file = f"{flow.name}.json"
        self._given: dict[str, Answer] = {}
        if not read_only and (restored := Journal(root).recover()):
            self.warnings.append(f"an earlier write was cut off; put back {', '.join(restored)}")
        self.unfinished = self._before_write = self._resume()
        self.proofs = self._earlier_proofs()
        self.read_repository(progress)

    def read_repository(self, progress: Progress = lambda stage: None) -> None:
        try:
            self._record = record.load(self.root)
        except GroundrulesError as error:
            if self._needs_record:
                raise
            self._record = record.Record()
            self.warnings.append(str(error))
        self.evidence = replace(scan(self.root, progress), written=self._record.written)

    @property
    def problems(self) -> list[str]:
        return [*map(str, self.evidence.problems), *self.warnings]

    @property
    def shown_evidence(self) -> Evidence:
        """With the user's corrections, but still holding a command that is only left out because it failed."""
        return corrections.apply(self.evidence, {name: a for name, a in self.answers.items() if not a.assumed})

    def record_proof(self, command: Command, proof: Proof) -> None:
        self.proofs[command.line] = proof
        try:
            Proofs(self.root).save(command, proof)
        except OSError as error:
            self.warnings.append(f"cannot save the result in {self._state.path}: {error.strerror}")

    # The interview

    @property
    def answers(self) -> dict[str, Answer]:
        answers = {**self._record.answers, **self.unfinished.answers, **self._given}
        return corrections.with_proofs(answers, self.evidence, self.proofs)

    def step(self) -> Round | Proposal:
        return self.flow.step(self.evidence, self.answers)

    def route(self) -> list[Round]:
        """What this sitting asks, answered or not. What earlier runs settled is left out."""
        settled = {**self._record.answers, **self._given}
        route = []
        for round_ in rounds.rounds(self.flow.bank, self._situation()):
            asked = (q for q in round_.questions if rounds.is_due(q, settled) and q.id not in self.unfinished.extra)
            route.append(replace(round_, questions=tuple(asked)))
        extra = tuple(filter(None, map(self.question, self.unfinished.extra)))
        return [round_ for round_ in (*route, Round("extra", EXTRA_TITLE, extra)) if round_.questions]

    def is_due(self, question: Question) -> bool:
        return rounds.is_due(question, self.answers)

    def question(self, question_id: str) -> Question | None:
        if question_id in self.flow.bank.entries:
            return self.flow.bank.question(question_id, self._situation())
        made = (question for question in self.flow.bank.made_questions(self._situation()) if question.id == question_id)
        return corrections.question(question_id, self.evidence) or next(made, None)

    def topics(self) -> list[Topic]:
        return self.flow.bank.topics(self._situation())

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
        self._given.pop(question_id, None)
        self.unfinished.pending.pop(question_id, None)
        self.unfinished.answers[question_id] = answer
        self.save()

    def take_answers(self, entries: Mapping[str, Any], file_name: str) -> None:
        """Those that steer the evidence come first, since they can change another question's options."""
        for name in sorted(entries, key=lambda name: not name.startswith(_STEERING)):
            known = list(self.flow.bank.entries)
            self._given[str(name)] = answers_file.match(name, entries[name], self.question(name), known, file_name)

    def assume_the_rest(self) -> None:
        """For when nobody is there to ask. A person's answer is never replaced, even an outdated one."""
        for round_ in rounds.rounds(self.flow.bank, self._situation()):
            for question in round_.questions:
                if (earlier := self.answers.get(question.id)) is None or earlier.assumed:
                    self._given[question.id] = question.assumed()

    def assumptions(self) -> list[tuple[Question, Answer]]:
        return [pair for pair in self.flow.bank.in_force(self._situation()) if pair[1].assumed]

    def save(self) -> None:
        if self._read_only:
            return
        try:
            if self.unfinished.holds_work:
                self._state.save(self._state_file, self.unfinished.dump())
            else:
                self._state.remove(self._state_file)
        except OSError as error:
            self.warnings.append(f"cannot save the interview in {self._state.path}: {error.strerror}")

    # The proposal

    def propose(self, trying: Answers | None = None) -> Proposal:
        """What would be written now; `trying` lays answers on top, for the live preview."""
        proposal = self.flow.propose(self.evidence, {**self.answers, **(trying or {})})
        return edits.applied(proposal, self.unfinished.edits)

    def edit(self, path: str, text: str) -> None:
        if not text.strip():
            raise GroundrulesError("The editor left the file empty, so the edit was not taken. Space unticks a file.")
        proposed = next(c.after for c in self.flow.propose(self.evidence, self.answers).changes if c.path == path)
        assert isinstance(proposed, bytes)
        self.unfinished.edits[path] = Edit(proposed.decode(), text)
        self.save()

    def offers(self) -> list[tuple[Offer, list[Change]]]:
        """Each offer, with what taking it would change beyond the proposal."""
        proposal = self.propose()
        planned = {change.path: change.after for change in proposal.changes}
        found = []
        for offer in proposal.offers:
            changes = self.propose({offer.question: Answer(offer.keys)}).changes
            further = (replace(change, before=planned.get(change.path, change.before)) for change in changes)
            found.append((offer, [change for change in further if change.before != change.after]))
        return found

    def changes(self, unticked: Collection[str] | None = None) -> list[Change]:
        """The proposal's files and then the record, which claims no line of a file that is left out.

        Without `unticked`, only the files that start ticked.
        """
        proposal = self.propose()
        left = left_out(
            proposal.changes, [c.path for c in proposal.changes if not c.ticked] if unticked is None else unticked
        )
        changes = [change for change in proposal.changes if unticked is not None or change.path not in left]
        written = dict(self._record.written)
        written |= {d.path: d.written for d in proposal.documents if d.path not in left}
        written |= {c.path: OFFERED for c in changes if c.once and not left.intersection(c.needs)}
        gone = {change.path for change in changes if change.after is None and change.path not in left}
        written = {path: lines for path, lines in written.items() if lines and path not in gone}
        said = {name: answer for name, answer in self.answers.items() if not answer.assumed}
        has_news = any(self._record.answers.get(name) != answer for name, answer in said.items())
        if proposal.refusal or not (changes or has_news):
            return []
        return [*changes, *filter(None, [self._record.change_to(record.Record(self.answers, written))])]

    def write(self, changes: Sequence[Change]) -> None:
        Journal(self.root).write(changes)
        paths = {change.path for change in changes}
        left = self._before_write = self.unfinished
        self.unfinished = Unfinished(
            answers={} if record.PATH in paths else left.answers,
            pending={name: answer for name, answer in left.pending.items() if answer.text},
            edits={path: edit for path, edit in left.edits.items() if path not in paths},
        )
        self.save()

    def undo(self, changes: Sequence[Change]) -> None:
        """Take back this sitting's write, and have its answers and edits to hand again."""
        Journal(self.root).undo(changes)
        self.unfinished = self._before_write
        self.read_repository()
        self.save()

    def _situation(self) -> Situation:
        return situation(self.evidence, self.answers)

    def _earlier_proofs(self) -> dict[str, Proof]:
        try:
            return Proofs(self.root).load()
        except StateError as error:
            self.warnings.append(str(error))
            return {}

    def _resume(self) -> Unfinished:
        try:
            return self._state.load(self._state_file, Unfinished.parse) or Unfinished()
        except StateError as error:
            kept = "" if self._read_only else f"; kept as {self._state.set_aside(self._state_file).name}"
            self.warnings.append(f"{error}{kept}")
            return Unfinished()
