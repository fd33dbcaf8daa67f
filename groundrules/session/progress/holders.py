"""Shares between the worktrees of one repository who has taken which slice, and what is done on a branch.

Nothing is stored for that but each worktree's own marks, so a claim ends when its worktree is removed.
"""

import contextlib
import os
import shlex
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from groundrules.model.holder import Holder
from groundrules.model.plan import FINISHED, Plan, Slice
from groundrules.model.source_change import SourceChange
from groundrules.plans.file import Stored, stored
from groundrules.session import plans
from groundrules.session.progress.marks import BRIEF, DONE, OUT, Marks
from groundrules.system import git, git_work, git_worktrees
from groundrules.system.errors import GroundrulesError
from groundrules.system.git_worktrees import Worktree
from groundrules.system.state import StateDirectory, notices


class Release(NamedTuple):
    is_free: bool
    message: str


class Holders:
    def __init__(self, root: Path, files: Sequence[Stored]) -> None:
        self._root, self._worktrees, self._edited = root, [Worktree(root)], set[tuple[str, str]]()
        with contextlib.suppress(git.GitError):
            if git.is_worktree(root) and files:
                listed = git_worktrees.worktrees(root)
                # Git names a submodule's main worktree by its folder in `.git`.
                self._worktrees = listed if any(each.root == root for each in listed) else [*listed, Worktree(root)]
                self._edited = git_worktrees.unmerged_edits(root, [file.path for file in files])
        self._main = self._worktrees[0].root

    def of(self, file: Stored) -> dict[int, list[Holder]]:
        """List the holders by the number of the slice. Where one has finished it, the others are left out."""
        taken, done = defaultdict[int, list[Holder]](list), defaultdict[int, list[Holder]](list)
        for worktree in self._worktrees:
            marks = self._marks(worktree, file)
            is_here = worktree.root == self._root
            is_finishing = not is_here and any(kind == DONE for kind, _ in marks)
            finished = _finished(file, _content(worktree.root, file)) if is_finishing else ()
            for (kind, num), time in marks.items():
                since = f"{datetime.fromtimestamp(time):%Y-%m-%d %H:%M}"
                if kind == BRIEF or (kind == DONE and num in finished):
                    holder = Holder(str(worktree.root), worktree.branch, since, is_here, kind == DONE)
                    (done if holder.is_done else taken)[num].append(holder)
        folders = {worktree.branch: str(worktree.root) for worktree in self._worktrees}
        for branch in sorted(branch for branch, path in self._edited if path == file.path):
            for num in _finished(file, self._on(branch, file)):
                done.setdefault(num, [Holder(folders.get(branch, ""), branch, is_done=True)])
        return {**taken, **done}

    def replanned(self, file: Stored) -> list[SourceChange]:
        """Find the open slices that a later version of the plan words otherwise, in another worktree."""
        for worktree in (each for each in self._worktrees if each.root != self._root):
            is_edited = worktree.is_main or (worktree.branch, file.path) in self._edited
            other = _version(file, _content(worktree.root, file)) if is_edited else None
            if other and other.version > file.plan.version:
                theirs = {piece.num: _asked(piece) for piece in other.slices if piece.execution_status != "superseded"}
                own = (piece for piece in file.plan.slices if piece.execution_status not in FINISHED)
                if changed := tuple(piece.num for piece in own if theirs.get(piece.num) != _asked(piece)):
                    tip = worktree.branch or git.head(worktree.root)
                    return [SourceChange(f"the plan on {tip}", changed, (), shlex.join(["git", "merge", tip]))]
        return []

    def handed_out(self, file: Stored) -> set[int]:
        """Return the slices that were handed out here, or in a worktree whose work may since have been merged."""
        marks = {*Marks(self._root, file).times(), *Marks(self._main, file).times()}
        return {num for kind, num in marks if kind in (BRIEF, OUT)}

    @contextlib.contextmanager
    def locked(self) -> Iterator[None]:
        """Keep the other worktrees waiting while a slice is chosen and taken."""
        with contextlib.ExitStack() as stack:
            try:
                stack.enter_context(StateDirectory.of(self._main).locked())
            except OSError as error:
                notices.append(f"other worktrees cannot be told that the slice is taken: {error.strerror}")
            yield

    def take(self, file: Stored, num: int) -> None:
        here = next(each for each in self._worktrees if each.root == self._root)
        if (BRIEF, num) not in self._marks(here, file):
            Marks(self._root, file).mark_handed_out(BRIEF, num)
        if self._main != self._root:
            Marks(self._main, file).mark_handed_out(OUT, num)

    def release(self, file: Stored, piece: Slice) -> Release:
        """End every worktree's claim to the slice. One that is done on a branch stays so."""
        num = piece.num
        with self.locked():
            before = self.of(file).get(num, [])
            Marks(self._main, file).remove(OUT, num)
            for worktree in self._worktrees:
                Marks(worktree.root, file).remove(BRIEF, num)
                if worktree.root != self._root:
                    Marks(worktree.root, file).remove(DONE, num)
        if piece.execution_status in (*FINISHED, "in_progress"):
            return Release(False, f"Slice {num} is `{piece.execution_status}` in {file.path}; change that there.")
        if left := self.of(file).get(num):
            again = f"`groundrules next --slice {num}` hands it out all the same"
            return Release(False, f"Slice {num} is {left[0]}. Merge or delete that branch; {again}.")
        return Release(True, f"Released slice {num}, which was {before[0]}." if before else f"Nobody has slice {num}.")

    def _on(self, branch: str, file: Stored) -> bytes | None:
        return git_work.content_at(self._root, f"refs/heads/{branch}", file.path)

    @staticmethod
    def _marks(worktree: Worktree, file: Stored) -> dict[tuple[str, int], float]:
        """Leave out the marks of an earlier worktree in the same folder."""
        times, link = Marks(worktree.root, file).times(), worktree.root / ".git"
        made = os.stat(link).st_mtime if times and not worktree.is_main and os.path.isfile(link) else 0
        return {key: time for key, time in times.items() if time >= made}


def _content(root: Path, file: Stored) -> bytes | None:
    with contextlib.suppress(GroundrulesError):
        return plans.content(root, file.path)
    return None


def _version(file: Stored, content: bytes | None) -> Plan | None:
    """Read another version of the same plan."""
    with contextlib.suppress(GroundrulesError):
        if content and content != file.content and (other := stored(file.path, content).plan).id == file.plan.id:
            return other
    return None


def _finished(file: Stored, content: bytes | None) -> set[int]:
    """Find the slices that are done in another version. Two branches may each have given a number to a new slice."""
    other, own = _version(file, content), {piece.num: piece for piece in file.plan.slices}
    done = (piece for piece in (other.slices if other else ()) if piece.execution_status == "done" and piece.num in own)
    return {piece.num for piece in done if piece.title == own[piece.num].title or piece.files == own[piece.num].files}


def _asked(piece: Slice) -> tuple[str, ...]:
    return piece.title, piece.what, *piece.done_when
