"""Finds the files that have changed since a plan was written, also where git alone would mislead."""

import os
from pathlib import Path
from typing import NamedTuple

from groundrules.plans.file import Stored
from groundrules.session.progress.marks import Marks
from groundrules.system import git, git_changes, git_history
from groundrules.system.files import resolve_inside


class Changed(NamedTuple):
    paths: frozenset[str]
    base: str = ""  # a commit from before the work, or the empty tree; none without a history
    unchecked: tuple[str, ...] = ()
    is_whole: bool = True
    first: str = ""  # the plan's first commit, whose new files are no work, as they may be the whole project


class ChangedFiles:
    def __init__(self, root: Path, file: Stored, marks: Marks) -> None:
        self._root, self._file, self._marks = root, file, marks
        self._start, self.plan_saved = marks.start(), marks.first_saved()

    def find(self, own: list[str]) -> Changed:
        """`own` has the files to look for behind links and outside git."""
        has_history = git.is_worktree(self._root) and git.head(self._root)
        return self._with_what_git_misses(self._in_history(), own) if has_history else self._without_git()

    def _without_git(self) -> Changed:
        unchecked = ("there is no git history, so its names were not looked up",)
        return Changed(self._marked_or_newer(), unchecked=unchecked, is_whole=bool(self._start))

    def _marked_or_newer(self) -> frozenset[str]:
        """Give the files that the start's mark can judge, and of the others those that are newer than the plan."""
        marked = self._start.files if self._start else {}
        return frozenset({*marked, *filter(self._is_newer, self._marks.in_sight())})

    def _in_history(self) -> Changed:
        if self._start and not self._start.head:  # the plan is older than the history, so any commit may hold work
            return Changed(self._marked_or_newer(), git_changes.empty_tree(self._root))
        if self._start and git_changes.is_ancestor(self._root, self._start.head):  # it is not, after a rebase
            return Changed(frozenset(git_changes.changed_since(self._root, self._start.head)), self._start.head)
        first = git_changes.first_commit_of(self._root, self._file.path)
        return self._since_commit(first) if first else self._since_saving()

    def _since_commit(self, first: str) -> Changed:
        """Find the changes since the plan's first commit, which may hold work on it, or else the whole project."""
        root, parents = self._root, git_history.parents(self._root, first)
        paths = git_changes.changed_since(root, first) | git_changes.modified_in(root, first)
        # These were committed while the plan lay uncommitted. In a new checkout, its time is past them all.
        before = set(filter(self._is_newer, git_changes.committed_between(root, int(self.plan_saved) + 1, first)))
        base = (self._before_saving() or git_changes.first_commit(root)) if before else (*parents, first)[0]
        is_cut = git_history.is_shallow(root) and not parents
        unchecked = ("the clone is shallow, so changes before its first commit cannot be seen",) if is_cut else ()
        return Changed(frozenset(paths | before), base, unchecked, not is_cut, first)

    def _since_saving(self) -> Changed:
        """Find the changes since the plan was saved. Within git's whole second, the files' times decide."""
        root, earlier = self._root, self._before_saving()
        paths = git_changes.changed_since(root, earlier) if earlier else set(git.list_files(root))
        uncommitted = git_changes.changed_since(root, "HEAD")  # however old: the plan may have been saved again
        newer = (p for p in paths if not os.path.lexists(root / p) or os.lstat(root / p).st_mtime >= self.plan_saved)
        return Changed(frozenset({*newer, *uncommitted}), earlier or git_changes.first_commit(root))

    def _before_saving(self) -> str:
        return git_changes.last_commit_before(self._root, int(self.plan_saved) - 1)

    def _with_what_git_misses(self, found: Changed, own: list[str]) -> Changed:
        """Add the files that are behind a link, ignored, in a submodule, or seen by git through a filter."""
        places = {path: resolve_inside(self._root, path) for path in own if path not in found.paths}
        real = {path: at.relative_to(self._root).as_posix() for path, at in places.items() if at and at.is_file()}
        linked = {path: target for path, target in real.items() if target in found.paths}
        listed = set(git.list_files(self._root)) if real.keys() - linked else set()
        unseen = [path for path, target in real.items() if path not in linked and target not in listed]
        filtered = git_changes.filtered(self._root, [path for path in own if path in found.paths])
        unchecked = (
            *(f"git does not track {path} here, so only its time was looked at" for path in unseen),
            *(f"the git filter of {path} is not run, so the file may only seem changed" for path in sorted(filtered)),
        )
        paths = {*found.paths - set(linked.values()), *linked, *filter(self._is_newer, unseen)}
        return found._replace(paths=frozenset(paths), unchecked=(*found.unchecked, *unchecked))

    def _is_newer(self, path: str) -> bool:
        return os.path.lexists(self._root / path) and os.lstat(self._root / path).st_mtime > self.plan_saved
