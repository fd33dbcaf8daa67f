"""Sorts what has changed since a plan was written into one slice's work and everything else."""

import contextlib
import math
import os
from dataclasses import replace
from pathlib import Path

from groundrules.flows.progress.expected import Expected
from groundrules.model.plan import FINISHED, Slice
from groundrules.model.work import FileWork, Work
from groundrules.plans.file import Stored
from groundrules.plans.paths import is_test
from groundrules.session.progress.attribution import Attribution
from groundrules.session.progress.changed_files import Changed, ChangedFiles
from groundrules.session.progress.edits import MAX_READ, creation, is_brief
from groundrules.session.progress.marks import DONE, Mark, Marks
from groundrules.session.progress.names import Names
from groundrules.session.progress.old_names import old_names
from groundrules.system import git
from groundrules.system.errors import FileError
from groundrules.text.globs import is_glob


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
            work = self._without_history(paths - claimed, start)
            return replace(work, claimed=claimed, unchecked=changed.unchecked, is_whole=changed.is_whole)
        names = Names(self._root, changed.base, expected)
        found = Attribution(self._root, changed, self._file, expected, self._finished, names.new, self._marks)
        for path in sorted(paths, key=lambda path: (not expected.holds(path), not is_test(path), path)):
            found.add(path, path in claimed)
        return Work(
            found.files,
            frozenset(found.idle),
            found.foreign,
            frozenset(found.claimed),
            empty=frozenset(found.empty),
            missing_names=names.missing(found.files),
            old_names=tuple(old_names(self._root, expected, found.files)),
            unchecked=(*changed.unchecked, *found.doubts),
            is_whole=changed.is_whole,
        )

    def _without_history(self, paths: set[str], start: Mark | None) -> Work:
        """Read the files that are new since the start. Of the others, nothing shows which lines changed."""
        files, idle = dict.fromkeys(paths, FileWork()), set[str]()
        for path in sorted(path for path in paths if start and not start.had(path))[:MAX_READ]:
            with contextlib.suppress(FileError):
                edit = creation(self._root, path)
                files[path] = edit.work
                if not edit.is_code:
                    idle.add(path)
        kept = {path: work for path, work in files.items() if path not in idle and not is_brief(work.after)}
        return Work(kept, frozenset(idle), empty=frozenset(idle))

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
