"""How a plan's files stood when it was written and when each slice was done, and so what has changed for the next."""

import contextlib
import hashlib
import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from groundrules.evidence.guard import inside, read
from groundrules.flows.plan.subject import Stored
from groundrules.flows.progress import board
from groundrules.flows.progress.claim import Changes, holds
from groundrules.model.plan import FINISHED, Slice
from groundrules.system import git, git_changes, git_history
from groundrules.system.errors import FileError
from groundrules.system.state import StateDirectory

_MAX_FILES = 2000


class Marks:
    """They are this machine's own. Without them, the plan's first commit or its file's time has to do."""

    def __init__(self, root: Path, file: Stored) -> None:
        self._root, self._file, self._state = root, file, StateDirectory.of(root)
        self._folder = "marks/" + hashlib.sha256(os.fsencode(f"{file.path}\0{file.plan.id}")).hexdigest()[:12]

    def mark_start(self) -> None:
        """What is uncommitted already is no work on this plan."""
        with contextlib.suppress(git.GitError):
            head = git.head(self._root) if git.is_worktree(self._root) else ""
            dirty = git_changes.changed_since(self._root, head) if head else self._planned()
            self._save("start", head, dirty)

    def mark_handed_out(self, piece: Slice) -> None:
        self._save(f"brief-{piece.num}", "", ())

    def handed_out(self) -> set[int]:
        names = (file.stem.removeprefix("brief-") for file in (self._state.path / self._folder).glob("brief-*.json"))
        return {int(name) for name in names if name.isdecimal()}

    def mark_done(self, piece: Slice, paths: Iterable[str]) -> None:
        self._save(f"done-{piece.num}", "", paths)

    def changes(self, piece: Slice) -> Changes:
        start = self._load("start")
        found = self._since(start.get("head", ""), bool(start))
        paths = {path for path in found.paths if start.get("files", {}).get(path) != self._digest(path)}
        claimed = set()
        for other in (other for other in self._file.plan.slices if other.execution_status in FINISHED):
            marked = self._load(f"done-{other.num}").get("files", {})
            # What lay outside that slice may be this one's work, done at the same time.
            theirs = (p for p in marked if _is_of(p, other) or not _is_of(p, piece))
            claimed |= {path for path in theirs if path in paths and marked[path] == self._digest(path)}
        claimed -= {path for path in claimed if _is_of(path, piece) and self._has_edits_to_spare(path, start)}
        absent = frozenset(
            path for path in board.paths(piece) if "*" not in path and not os.path.lexists(self._root / path)
        )
        return found._replace(paths=frozenset(paths - claimed), claimed=frozenset(claimed), absent=absent)

    def _has_edits_to_spare(self, path: str, start: dict[str, Any]) -> bool:
        """Slices that share a file may be built first, with a commit each, and be marked afterwards."""
        takers = sum(_is_of(path, piece) for piece in self._file.plan.slices if piece.execution_status == "done")
        try:
            base = start.get("head", "")
            base = (
                base
                if git_changes.is_ancestor(self._root, base)
                else git_changes.first_commit_of(self._root, self._file.path)
            )
            return bool(base) and git_changes.edits_since(self._root, base, path) > takers
        except git.GitError:
            return False

    def _since(self, marked_head: str, is_marked: bool) -> Changes:
        root, saved = self._root, (self._root / self._file.path).stat().st_mtime
        try:
            if not (git.is_worktree(root) and git.head(root)):
                present = (path for path in self._planned() if os.path.lexists(root / path))
                newer = frozenset(path for path in present if is_marked or os.lstat(root / path).st_mtime > saved)
                return Changes(
                    newer,
                    unchecked=("there is no git history, so only its own files were looked at",),
                    is_whole=is_marked,
                )
            if git_changes.is_ancestor(root, marked_head):
                return Changes(frozenset(git_changes.changed_since(root, marked_head)))
            if first := git_changes.first_commit_of(root, self._file.path):
                return self._since_commit(first, saved)
            return self._since_saving(saved)
        except git.GitError as error:
            return Changes(frozenset(), unchecked=(f"the history could not be read: {error}",), is_whole=False)

    def _since_commit(self, first: str, saved: float) -> Changes:
        """Work may have been committed along with the plan; but files that came in with it may be the whole project."""
        paths = git_changes.changed_since(self._root, first) | git_changes.modified_in(self._root, first)
        before = git_changes.committed_between(self._root, int(saved), first)  # while the plan lay uncommitted
        paths |= {p for p in before if os.path.lexists(self._root / p) and os.lstat(self._root / p).st_mtime > saved}
        is_cut = git_history.is_shallow(self._root) and not git_history.parents(self._root, first)
        unchecked = ("the clone is shallow, so changes before its first commit cannot be seen",) * is_cut
        return Changes(frozenset(paths), unchecked=unchecked, is_whole=not is_cut)

    def _since_saving(self, saved: float) -> Changes:
        """Git counts whole seconds, so within the plan's own second the files' times decide."""
        earlier = git_changes.last_commit_before(self._root, int(saved) - 1)
        paths = git_changes.changed_since(self._root, earlier) if earlier else set(git.list_files(self._root))
        uncommitted = git_changes.changed_since(self._root, "HEAD")  # however old: the plan may have been saved again
        newer = (p for p in paths if not os.path.lexists(self._root / p) or os.lstat(self._root / p).st_mtime >= saved)
        return Changes(frozenset({*newer, *uncommitted}))

    def _planned(self) -> list[str]:
        paths = (path for piece in self._file.plan.slices for path in board.paths(piece))
        return [path for path in paths if not path.startswith("/") and inside(self._root, path)]

    def _digest(self, path: str) -> str:
        """Of a file that must not or cannot be read, its size and time stand in."""
        try:
            return hashlib.sha256(read(self._root, path)).hexdigest()[:16]
        except FileError:
            status = os.lstat(self._root / path) if os.path.lexists(self._root / path) else None
            return f"{status.st_size} {status.st_mtime_ns}" if status else "absent"

    def _save(self, name: str, head: str, paths: Iterable[str]) -> None:
        planned = set(self._planned())
        kept = sorted(paths, key=lambda path: (path not in planned, path))[:_MAX_FILES]
        self._load(name)  # sets aside one that must not be overwritten
        with contextlib.suppress(OSError):
            self._state.save(f"{self._folder}/{name}.json", {"head": head, "files": {p: self._digest(p) for p in kept}})

    def _load(self, name: str) -> dict[str, Any]:
        return self._state.salvage(f"{self._folder}/{name}.json", _parse) or {}


def _parse(data: dict[str, Any]) -> dict[str, Any]:
    return {"head": str(data["head"]), "files": dict(data["files"].items())}


def _is_of(path: str, piece: Slice) -> bool:
    return any(holds(entry, path) for entry in board.paths(piece))
