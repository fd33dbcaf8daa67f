"""What has changed since a plan was written, and how much of it finished slices have claimed."""

import os
from pathlib import Path

from groundrules.flows.progress import board
from groundrules.flows.progress.claim import Changes, holds
from groundrules.model.plan import FINISHED, Slice
from groundrules.plans.file import Stored
from groundrules.session.progress.marks import Marks
from groundrules.system import git, git_changes, git_history
from groundrules.system.files import resolve_inside


class WorkDone:
    def __init__(self, root: Path, file: Stored) -> None:
        self._root, self._file, self._marks = root, file, Marks(root, file)
        self._start, self._saved = self._marks.start(), self._marks.first_saved()

    def changes(self, piece: Slice) -> Changes:
        listed = set(board.paths(piece))
        own = [path for path in self._marks.planned() if path in listed]
        absent = frozenset(path for path in own if "*" not in path and not os.path.lexists(self._root / path))
        try:
            has_history = git.is_worktree(self._root) and git.head(self._root)
            found = self._with_what_git_misses(self._in_history(), own) if has_history else self._without_git()
            return self._less_the_claimed(found, piece, bool(has_history))._replace(absent=absent)
        except git.GitError as error:
            unchecked = (f"the history could not be read: {error}",)
            return Changes(frozenset(), unchecked=unchecked, is_whole=False, absent=absent)

    def mark_done(self, piece: Slice, changes: Changes) -> None:
        self._marks.mark_done(piece, changes.paths, self._saved)

    def _without_git(self) -> Changes:
        present = (path for path in self._marks.planned() if os.path.lexists(self._root / path))
        newer = frozenset(path for path in present if self._start or self._is_newer(path))
        unchecked = ("there is no git history, so only its own files were looked at",)
        return Changes(newer, unchecked=unchecked, is_whole=bool(self._start))

    def _in_history(self) -> Changes:
        if head := self._marked_head():
            return Changes(frozenset(git_changes.changed_since(self._root, head)))
        first = git_changes.first_commit_of(self._root, self._file.path)
        return self._since_commit(first) if first else self._since_saving()

    def _since_commit(self, first: str) -> Changes:
        """Work may have been committed along with the plan; but files that came in with it may be the whole project."""
        paths = git_changes.changed_since(self._root, first) | git_changes.modified_in(self._root, first)
        before = git_changes.committed_between(self._root, int(self._saved), first)  # while the plan lay uncommitted
        paths |= set(filter(self._is_newer, before))
        is_cut = git_history.is_shallow(self._root) and not git_history.parents(self._root, first)
        unchecked = ("the clone is shallow, so changes before its first commit cannot be seen",) * is_cut
        return Changes(frozenset(paths), unchecked=unchecked, is_whole=not is_cut)

    def _since_saving(self) -> Changes:
        """Git counts whole seconds, so within the plan's own second the files' times decide."""
        root, saved = self._root, self._saved
        earlier = git_changes.last_commit_before(root, int(saved) - 1)
        paths = git_changes.changed_since(root, earlier) if earlier else set(git.list_files(root))
        uncommitted = git_changes.changed_since(root, "HEAD")  # however old: the plan may have been saved again
        newer = (p for p in paths if not os.path.lexists(root / p) or os.lstat(root / p).st_mtime >= saved)
        return Changes(frozenset({*newer, *uncommitted}))

    def _with_what_git_misses(self, found: Changes, own: list[str]) -> Changes:
        """A file behind a link, one that is ignored or in a submodule, and one that git sees through a filter."""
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

    def _less_the_claimed(self, found: Changes, piece: Slice, has_history: bool) -> Changes:
        digest, at_the_start = self._marks.digest, self._start.files if self._start else {}
        paths = {path for path in found.paths if path not in at_the_start or at_the_start[path] != digest(path)}
        claimed, unmarked = set[str](), set[str]()
        for other in (other for other in self._file.plan.slices if other.execution_status in FINISHED):
            if mark := self._marks.done(other):
                # What lay outside that slice may be this one's work, done at the same time.
                theirs = (p for p in mark.files if _is_of(p, other) or not _is_of(p, piece))
                claimed |= {path for path in theirs if path in paths and mark.files[path] == digest(path)}
            elif other.execution_status == "done":
                unmarked |= {path for path in paths if _is_of(path, other) and _is_of(path, piece)}
        if has_history and unmarked and (recorded := git_changes.last_commit_of(self._root, self._file.path)):
            claimed |= unmarked - git_changes.changed_since(self._root, recorded)  # it was marked in another clone
        spare = sorted(path for path in claimed if has_history and _is_of(path, piece) and self._has_spare_edits(path))
        doubts = (f"whether an edit to {path} was for this slice: all came before another was done" for path in spare)
        claimed.difference_update(spare)
        return found._replace(
            paths=frozenset(paths - claimed), claimed=frozenset(claimed), unchecked=(*found.unchecked, *doubts)
        )

    def _has_spare_edits(self, path: str) -> bool:
        """Slices that share a file may be built first, with a commit each, and be marked afterwards."""
        takers = sum(_is_of(path, piece) for piece in self._file.plan.slices if piece.execution_status == "done")
        base = self._marked_head() or git_changes.first_commit_of(self._root, self._file.path)
        return bool(base) and git_changes.edits_since(self._root, base, path) > takers

    def _marked_head(self) -> str:
        """Nothing after a rebase."""
        return self._start.head if self._start and git_changes.is_ancestor(self._root, self._start.head) else ""

    def _is_newer(self, path: str) -> bool:
        return os.path.lexists(self._root / path) and os.lstat(self._root / path).st_mtime > self._saved


def _is_of(path: str, piece: Slice) -> bool:
    return any(holds(entry, path) for entry in board.paths(piece))
