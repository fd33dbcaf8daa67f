"""Holds every answer of a run, wherever it came from, and saves the user's after each change."""

import contextlib
from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from groundrules.interview import corrections
from groundrules.model.interview import Answer, Answers
from groundrules.session.interview_file import InterviewFile
from groundrules.session.record import Record
from groundrules.session.shared_corrections import SharedCorrections
from groundrules.session.unfinished import Unfinished
from groundrules.system.state import StateDirectory, notices

# The questions whose answer can remove, replace or move the user's own text.
CONSENTS = (
    *("existing_file", "target", "related_docs", "scope", "repair_links", "claude_bridge", "layout", "components"),
    "slim",
    "planning.existing",
)


class AnswerStore:
    """Lays four sources over one another: the `record`, the `unfinished` interview, shared corrections, `given`."""

    def __init__(self, root: Path, file_name: str, subject: dict[str, Any], read_only: bool) -> None:
        self._state, self._read_only = StateDirectory.of(root), read_only
        self._file = InterviewFile(self._state, file_name)
        self._corrections = SharedCorrections(root)
        self._shared = self._corrections.load()
        self.record = Record()
        self.unfinished = replace(self._file.resume(), subject=subject)
        self.given: dict[str, Answer] = {}  # by `--answers`, or assumed; these are not saved
        self._before_write = (self.unfinished, self.given)

    @property
    def answers(self) -> dict[str, Answer]:
        return {**self.record.answers, **self.unfinished.answers, **self._shared, **self.given}

    @property
    def settled(self) -> dict[str, Answer]:
        """Give the answers that did not come from this interview."""
        return {**self.record.answers, **self.given}

    def hold(self, question_id: str, answer: Answer) -> None:
        """Keep what is ticked or typed but not yet entered."""
        self.unfinished.pending[question_id] = answer
        self.save()

    def enter(self, question_id: str, answer: Answer, moved: Mapping[str, str]) -> None:
        """Take an answer. `moved` maps the old name of each scope that it renumbers to the new one."""
        left = self.unfinished
        if moved:
            left.answers, left.pending = rescoped(left.answers, moved), rescoped(left.pending, moved)
            self.given = rescoped(self.given, moved)
        self.given.pop(question_id, None)
        left.pending.pop(question_id, None)
        left.answers[question_id] = answer
        self.save()
        if question_id.startswith(corrections.OF_TESTS):
            self._share(question_id, answer)

    def _share(self, question_id: str, answer: Answer) -> None:
        self._shared[question_id] = answer
        if not self._read_only:
            with contextlib.suppress(OSError):  # `save` has told of a state directory that cannot be written
                self._corrections.keep(question_id, answer)

    def withdraw(self, question_ids: Collection[str]) -> None:
        """Forget what was entered or held for these questions."""
        for name in question_ids:
            self.unfinished.answers.pop(name, None)
            self.unfinished.pending.pop(name, None)
        self.save()

    def make_way(self, starts: tuple[str, ...], has_consent: bool, tell: Callable[[str], None]) -> None:
        """Withdraw the answers about a draft that a new one replaces. A copy of the interview keeps them.

        Without consent, those of an `--answers` file stay.
        """
        names = [name for name in self.unfinished.answers | self.unfinished.pending if name.startswith(starts)]
        if names:
            self.keep_copy("your answers about the earlier draft", tell)
        self.given = {n: a for n, a in self.given.items() if not (n.startswith(starts) and (has_consent or a.assumed))}
        self.withdraw(names)

    def keep_copy(self, what: str, tell: Callable[[str], None]) -> None:
        """Copy the interview before some of its answers are replaced, and say where they are."""
        if not self._read_only:
            with contextlib.suppress(OSError):
                notices.append(f"{what} are kept in {self._file.keep_copy()}")
                tell(notices[-1])

    def dismiss(self, question_id: str) -> None:
        """Drop a question that was called up, unless something was put in it."""
        left = self.unfinished
        if question_id in left.extra and question_id not in left.answers | left.pending:
            left.extra.remove(question_id)

    def save(self) -> None:
        if self._read_only:
            return
        try:
            self._file.save(self.unfinished)
        except OSError as error:  # a notice also reaches someone who leaves before the end
            notices.append(f"cannot save the interview in {self._state.path}: {error.strerror}")

    def set_aside(self) -> Path | None:
        """End the interview without writing. Its answers are kept in the file that this gives, and not resumed."""
        self.save()
        held, self.unfinished = self.unfinished.holds_work, Unfinished()
        return self._file.set_aside() if held else None

    def forget(self) -> None:
        """Delete the saved interview, once its answers have been handed over."""
        self.unfinished = Unfinished()
        self.save()

    def for_undo(self) -> Unfinished:
        """Gather what an undo must not lose. Consent holds for one run, so it comes back ticked but not entered."""
        typed = {name: answer for name, answer in self.given.items() if answer.text or answer.items}
        answers = {name: a for name, a in (self.unfinished.answers | typed).items() if name not in CONSENTS}
        pending = {name: answer for name, answer in self.unfinished.answers.items() if name in CONSENTS}
        return replace(self.unfinished, answers=answers, pending=pending, position="")

    def after_write(self, paths: Collection[str], answers_are_written: bool) -> None:
        """Keep only what the written files do not hold."""
        left = self.unfinished
        self._before_write = (left, self.given)
        self.given = left.answers | self.given  # the report on this write still rests on them
        self.unfinished = Unfinished(
            answers={} if answers_are_written else left.answers,
            pending={name: answer for name, answer in left.pending.items() if answer.text},
            edits={path: edit for path, edit in left.edits.items() if path not in paths},
            subject=left.subject,
            draft="" if answers_are_written else left.draft,
        )
        self.save()

    def after_undo(self) -> None:
        """Bring back the answers and edits as they were before the write."""
        self.unfinished, self.given = self._before_write
        self.save()


def rescoped(answers: Answers, moved: Mapping[str, str]) -> dict[str, Answer]:
    """Rename scopes. A scope is the part of an id before its slash, and may be an option's key too."""
    found = {}
    for name, answer in answers.items():
        scope, slash, rest = name.partition("/")
        keys = tuple(moved.get(key, key) for key in answer.keys)
        found[moved.get(scope, scope) + slash + rest] = replace(answer, keys=keys) if keys != answer.keys else answer
    return found
