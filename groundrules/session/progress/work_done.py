"""Sorts what has changed since a plan was written into one slice's work and everything else."""

import contextlib
import math
import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from groundrules.flows.progress.expected import Expected
from groundrules.model.plan import FINISHED, Slice
from groundrules.model.work import FileWork, Work
from groundrules.plans.file import Stored
from groundrules.plans.paths import is_test
from groundrules.session.progress.changed_files import Changed, ChangedFiles
from groundrules.session.progress.edits import Edit, Edits
from groundrules.session.progress.marks import DONE, Marks
from groundrules.session.progress.names import Names
from groundrules.system import git, git_work
from groundrules.system.errors import FileError
from groundrules.system.git_work import Commit
from groundrules.text.globs import is_glob
from groundrules.text.words import headline

_MAX_READ = 100  # files; any further one counts as work unread
_RECORDS_DONE = "execution_status.*done"


class WorkDone:
    def __init__(self, root: Path, file: Stored, piece: Slice) -> None:
        self._root, self._file, self._marks = root, file, Marks(root, file)
        self._files = ChangedFiles(root, file, self._marks)
        self.expected = Expected(file.path, file.plan, piece)
        times = self._marks.times()
        end = times.get((DONE, piece.num), math.inf) if piece.execution_status in FINISHED else math.inf
        self._finished = [  # before this one
            Expected(file.path, file.plan, other)
            for other in file.plan.slices
            if other.execution_status in FINISHED and other is not piece and times.get((DONE, other.num), 0) < end
        ]
        own = [path for path in self._marks.planned() if path in self.expected.paths]
        absent = frozenset(path for path in own if not is_glob(path) and not os.path.lexists(root / path))
        try:
            self.work = replace(self._sorted(self._files.find(own)), absent=absent)
        except git.GitError as error:
            self.work = Work(absent=absent, unchecked=(f"the history could not be read: {error}",), is_whole=False)

    def mark_done(self) -> None:
        paths = {*self.work.files, *self.work.idle, *self.work.claimed}
        self._marks.mark_done(self.expected.slice, paths, self._files.plan_saved)

    def _sorted(self, changed: Changed) -> Work:
        start, expected = self._marks.start(), self.expected
        paths = {path for path in changed.paths if not expected.is_planning(path)}
        dirty = {path for path in paths if start and self._marks.is_as_marked(start, path)}
        paths -= dirty
        claimed = self._marked_as_done(paths)
        if not changed.base:
            files = dict.fromkeys(paths - claimed, FileWork())
            return Work(files, claimed=claimed, unchecked=changed.unchecked, is_whole=changed.is_whole)
        names = Names(self._root, changed.base, expected)
        sorter = _Sorter(self._root, changed, self._file, expected, self._finished, names.new, self._marks)
        for path in sorted(paths, key=lambda path: (not expected.holds(path), not is_test(path), path)):
            sorter.add(path, path in claimed)
        return Work(
            sorter.files,
            frozenset(sorter.idle),
            sorter.foreign,
            frozenset(sorter.claimed),
            missing_names=names.missing(sorter.files),
            unchecked=(*changed.unchecked, *sorter.doubts),
            is_whole=changed.is_whole,
        )

    def _marked_as_done(self, paths: set[str]) -> frozenset[str]:
        """Find the files whose code is as it was when another slice was marked done in this worktree."""
        marks = ((other, mark) for other in self._finished if (mark := self._marks.done(other.slice)))
        return frozenset(
            path
            for other, mark in marks
            for path in paths.intersection(mark.files)
            # What lay outside that slice may be this one's work, done at the same time.
            if (other.holds(path) or not self.expected.holds(path)) and self._marks.is_as_marked(mark, path)
        )


class _Sorter:
    """Decides for each file whose its edits are."""

    def __init__(
        self,
        root: Path,
        changed: Changed,
        file: Stored,
        expected: Expected,
        finished: Sequence[Expected],
        new_names: Sequence[str],
        marks: Marks,
    ) -> None:
        self._expected, self._finished, self._edits = expected, finished, Edits(root, changed)
        base = changed.base
        self._own_names = set(new_names).difference(*(other.names for other in finished))
        self._identity = git_work.own_identity(root)
        recording = git_work.commits_writing(root, base, file.path, _RECORDS_DONE) if finished else []
        is_open = expected.slice.execution_status not in FINISHED
        self._of_finished = git_work.commits_up_to(root, base, recording if is_open else [])
        self._before_brief = git_work.commits_up_to(root, base, [*filter(None, [marks.head_at_brief(expected.slice)])])
        self._read = 0
        self.files: dict[str, FileWork] = {}
        self.foreign: dict[str, str] = {}
        self.idle, self.claimed, self.doubts = set[str](), set[str](), list[str]()

    def add(self, path: str, is_marked: bool) -> None:
        commits, is_own = self._edits.commits[path], self._expected.holds(path)
        is_dirty = path in self._edits.uncommitted
        if not is_own and not is_dirty and commits and all(map(self._why_foreign, commits)):
            self.foreign[path] = self._why_foreign(commits[0])  # unread, since a merge of main may bring thousands
            return
        edits = self._of(path, commits)
        code = [edit for edit in edits if edit.is_code]
        mine = [edit for edit in code if not (edit.commit and self._why_foreign(edit.commit)) or self._is_tied(edit)]
        takers = sum(other.holds(path) for other in self._finished if other.slice.execution_status == "done")
        free = [] if is_marked else [edit for edit in mine if not self._is_recorded(edit, takers or not is_own)]
        free = free or [edit for edit in mine if self._own_names.intersection(self._expected.names_in(edit.work.added))]
        if not free and is_own and len(mine) > takers > 0:  # slices may be built first, and marked afterwards
            free = mine
            self.doubts.append(f"whether an edit to {path} was for this slice: all came before another was done")
        if free or not (edits or is_marked):
            self.files[path] = self._joined(free)
        elif not (code or is_marked):
            self.idle.add(path)
        elif mine or is_marked:
            self.claimed.add(path)
        else:
            self.foreign[path] = self._why_foreign(next(edit.commit for edit in code if edit.commit))

    def _of(self, path: str, commits: Sequence[Commit]) -> list[Edit]:
        self._read += 1
        with contextlib.suppress(FileError):
            return list(self._edits.of(path, commits)) if self._read <= _MAX_READ else []
        return []

    def _why_foreign(self, commit: Commit) -> str:
        """Say why a commit is not this slice's, as far as its author, its time and its message tell."""
        is_anothers = self._identity and self._identity.isdisjoint((commit.author.lower(), commit.email.lower()))
        if not (is_anothers or commit.id in self._before_brief) or self._expected.is_told_in(commit.message):
            return ""
        whose = f"is by {commit.author}" if is_anothers else "came before the slice was handed out"
        return f"commit {commit.id[:7]} “{headline(commit.message.partition(chr(10))[0], 50)}” {whose}"

    def _is_tied(self, edit: Edit) -> bool:
        """Tell whether the edit makes a file of the slice's, or a line that has one of its names."""
        return edit.work.before is None or bool(self._expected.names_in(edit.work.added | edit.work.removed))

    def _is_recorded(self, edit: Edit, may_be_theirs: int) -> bool:
        return bool(may_be_theirs and edit.commit and edit.commit.id in self._of_finished)

    def _joined(self, edits: Sequence[Edit]) -> FileWork:
        if not edits:
            return FileWork()
        return FileWork(
            edits[-1].work.before,
            edits[0].work.after,
            frozenset().union(*(edit.work.added for edit in edits)),
            frozenset().union(*(edit.work.removed for edit in edits)),
            any(self._expected.is_told_in(edit.commit.message) for edit in edits if edit.commit),
        )
