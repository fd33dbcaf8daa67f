"""Decides for each changed file whether its edits are one slice's work, and if not, why not."""

import contextlib
from collections.abc import Sequence
from pathlib import Path

from groundrules.flows.progress.expected import Expected
from groundrules.model.plan import FINISHED
from groundrules.model.work import FileWork
from groundrules.plans.file import Stored
from groundrules.session.progress.changed_files import Changed
from groundrules.session.progress.edits import MAX_READ, Edit, Edits, is_brief
from groundrules.session.progress.marks import Marks
from groundrules.system import git_work
from groundrules.system.errors import FileError
from groundrules.system.git import GitError
from groundrules.system.git_work import Commit
from groundrules.text.comments import code_of
from groundrules.text.words import headline

_RECORDS_DONE = "execution_status.*done"


class Attribution:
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
        briefed = marks.head_at_brief(expected.slice)
        self._before_brief = git_work.commits_up_to(root, base, [briefed] if briefed else [])
        # An agent may commit under its own name.
        self._made_here = git_work.made_here(root) if briefed is not None else set()
        self._read = 0
        self.files: dict[str, FileWork] = {}
        self.foreign: dict[str, str] = {}
        self.idle, self.empty, self.claimed, self.doubts = set[str](), set[str](), set[str](), list[str]()

    def add(self, path: str, is_marked: bool) -> None:
        """Sort one file. `is_marked` says that it is as a finished slice left it in this worktree."""
        commits, is_own = self._edits.commits[path], self._expected.holds(path)
        is_dirty = path in self._edits.uncommitted
        if not is_own and not is_dirty and commits and all(map(self._why_foreign, commits)):
            self.foreign[path] = self._why_foreign(commits[0])  # unread, since a merge of main may bring thousands
            return
        edits = self._of(path, commits)
        newest = edits[0].work.after if edits else None
        if newest is not None and not code_of(path, newest):
            self.empty.add(path)
        if not is_own and is_brief(newest):
            return
        code = [
            edit
            for edit in edits
            if edit.is_code or self._expected.takes_comments(edit.work.before or b"", edit.work.after or b"")
        ]
        mine = [
            edit for edit in code if not (edit.commit and self._why_foreign(edit.commit)) or self._is_tied(path, edit)
        ]
        takers = sum(other.holds(path) for other in self._finished if other.slice.execution_status == "done")
        recorded = self._of_finished if takers or not is_own else ()
        free = [] if is_marked else [edit for edit in mine if not (edit.commit and edit.commit.id in recorded)]
        free = free or [edit for edit in mine if self._own_names.intersection(self._expected.names_in(edit.work.added))]
        # Slices may be built first, and marked afterwards.
        late = [edit for edit in mine if not (edit.commit and edit.commit.id in self._before_brief)]
        if not free and is_own and len(late) > takers > 0 and not self._expected.is_follow_up:
            free = late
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
        with contextlib.suppress(FileError, GitError):
            return list(self._edits.of(path, commits)) if self._read <= MAX_READ or not self.files else []
        return []

    def _why_foreign(self, commit: Commit) -> str:
        """Say why a commit is not this slice's, as far as its author, its time and its message tell."""
        is_anothers = self._identity and self._identity.isdisjoint((commit.author.lower(), commit.email.lower()))
        is_anothers = is_anothers and commit.id not in self._made_here
        if not (is_anothers or commit.id in self._before_brief) or self._expected.is_told_in(commit.message):
            return ""
        whose = f"is by {commit.author}" if is_anothers else "came before the slice was handed out"
        return f"commit {commit.id[:7]} “{headline(commit.message.partition(chr(10))[0], 50)}” {whose}"

    def _is_tied(self, path: str, edit: Edit) -> bool:
        """Tell whether the edit makes a file of the slice's, or a line that has one of its names."""
        is_made = edit.work.before is None and path in self._expected.paths
        return is_made or bool(self._expected.names_in(edit.work.added | edit.work.removed))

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
