"""One run of a flow in one worktree. Every front end drives this, so the same answers give the same bytes."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path

from groundrules.changes import disk
from groundrules.changes.journal import Journal
from groundrules.flows.flow import Flow
from groundrules.model.evidence import Progress
from groundrules.model.interview import Answer, Answers
from groundrules.model.proposal import OFFERED, Change, Offer, Proposal, left_out
from groundrules.session import edits, record
from groundrules.session.interview_state import InterviewState
from groundrules.session.outcome import Stop
from groundrules.session.unfinished import Edit, Unfinished
from groundrules.system.errors import GroundrulesError

# The questions whose answer can remove, replace or move the user's own text.
_CONSENTS = (
    *("existing_file", "target", "related_docs", "scope", "repair_links", "claude_bridge", "layout", "components"),
    "planning.existing",
)


class Session(InterviewState):
    """A sitting, with the proposal that its answers lead to and the writing of it."""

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
        super().__init__(root, flow, progress, read_only, needs_record)
        self._before_write = (self.unfinished, self._given)
        self._checked_out: set[str] = set()

    def read_repository(self, progress: Progress = lambda stage: None) -> None:
        self._proposed: tuple[Answers, Proposal] | None = None
        super().read_repository(progress)

    @property
    def early_refusal(self) -> str:
        """Why nothing could be written whatever the answers: better said now than after the questions."""
        proposal = None if self.is_held else self.propose()
        return proposal.refusal if proposal and not (proposal.offers or proposal.documents) else ""

    def first_stop(self, confirms: bool) -> Stop:
        """With `confirms` off, a front end ends after the last question, for `--yes` and `--dry-run`."""
        is_open = confirms or any(self.is_due(question) for round_ in self.route() for question in round_.questions)
        return Stop.QUESTIONS if is_open else Stop.END

    def stop_after_questions(self, confirms: bool) -> Stop:
        return Stop.REVIEW if confirms else Stop.END

    def propose(self, trying: Answers | None = None) -> Proposal:
        """What would be written now; `trying` lays answers on top, for the live preview."""
        return edits.applied(self._unedited(self.answers_with(trying or {})), self.unfinished.edits)

    def edit(self, path: str, text: str) -> None:
        if not text.strip():
            raise GroundrulesError("The editor left the file empty, so the edit was not taken. Space unticks a file.")
        proposed = next(change.after for change in self._unedited(self.answers).changes if change.path == path)
        assert isinstance(proposed, bytes)
        self.unfinished.edits[path] = Edit(edits.as_text(proposed), text)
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
        written |= {d.path: d.written for d in proposal.documents if d.path not in left and not d.is_aside}
        written |= {c.path: OFFERED for c in changes if c.once and not left.intersection(c.needs)}
        gone = {change.path for change in changes if change.after is None and change.path not in left}
        written = {path: lines for path, lines in written.items() if lines and path not in gone}
        answers = {name: answer for name, answer in self.answers.items() if self._is_recorded(name)}
        answers |= self.flow.shared(self._situation())
        has_news = any(self._record.answers.get(name) != a for name, a in answers.items() if not a.assumed)
        if proposal.refusal or not (changes or has_news or self._record.is_merged):
            return []
        changes += filter(None, [self._record.change_to(record.Record(answers, written))])
        if (new := {change.path for change in changes if change.before is None}) != self._checked_out:
            disk.require_checked_out(self.root, new)
            self._checked_out = new
        return changes

    def write(self, changes: Sequence[Change]) -> None:
        ended = self._to_give_back()
        Journal(self.root).write(changes, {self.state_file: ended.dump()} if ended.holds_work else {})
        paths = {change.path for change in changes}
        left = self.unfinished
        self._before_write = (left, self._given)
        self._given = left.answers | self._given  # what is said of this write has to rest on them still
        self.unfinished = Unfinished(
            answers={} if self._holds_the_answers(paths) else left.answers,
            pending={name: answer for name, answer in left.pending.items() if answer.text},
            edits={path: edit for path, edit in left.edits.items() if path not in paths},
            subject=left.subject,
        )
        self.save()

    def undo(self, changes: Sequence[Change]) -> None:
        """Take back this sitting's write, and have its answers and edits to hand again."""
        Journal(self.root).undo(changes)
        self.unfinished, self._given = self._before_write
        self.read_repository()
        self.save()

    def _to_give_back(self) -> Unfinished:
        """Gather what an undo must not lose. Consent holds for one run, so it comes back ticked but not entered."""
        typed = {name: answer for name, answer in self._given.items() if answer.text or answer.items}
        answers = {name: a for name, a in (self.unfinished.answers | typed).items() if name not in _CONSENTS}
        pending = {name: answer for name, answer in self.unfinished.answers.items() if name in _CONSENTS}
        return replace(self.unfinished, answers=answers, pending=pending, position="")

    def _is_recorded(self, question_id: str) -> bool:
        return question_id in self._record.answers or self.flow.records(question_id)

    def _holds_the_answers(self, written: Collection[str]) -> bool:
        return record.PATH in written

    def _unedited(self, answers: Answers) -> Proposal:
        if self._proposed is None or not _are_alike(self._proposed[0], answers):
            self._proposed = (answers, self.flow.propose(self.evidence, answers))
        return self._proposed[1]


def _are_alike(first: Answers, second: Answers) -> bool:
    return first == second and all(answer.is_earlier == second[name].is_earlier for name, answer in first.items())
