"""How a plan's files stood when it was written and when each slice was done."""

import contextlib
import hashlib
import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

from groundrules.evidence.guard import inside, read
from groundrules.flows.progress import board
from groundrules.model.plan import Slice
from groundrules.plans.file import Stored
from groundrules.system import git, git_changes
from groundrules.system.errors import FileError
from groundrules.system.state import StateDirectory

_MAX_FILES = 2000


class Mark(NamedTuple):
    head: str
    files: dict[str, str]  # a digest of each
    plan_saved: float


class Marks:
    """They are this machine's own. Without them, the plan's first commit or its file's time has to do."""

    def __init__(self, root: Path, file: Stored) -> None:
        self._root, self._file, self._state = root, file, StateDirectory.of(root)
        self._folder = "marks/" + hashlib.sha256(os.fsencode(f"{file.path}\0{file.plan.id}")).hexdigest()[:12]

    def mark_start(self) -> None:
        """What is uncommitted already is no work on this plan."""
        with contextlib.suppress(git.GitError):
            head = git.head(self._root) if git.is_worktree(self._root) else ""
            dirty = git_changes.changed_since(self._root, head) if head else self.planned()
            self._save("start", head, dirty, self.first_saved())

    def mark_handed_out(self, piece: Slice) -> None:
        self._save(f"brief-{piece.num}", "", (), self.first_saved())

    def mark_done(self, piece: Slice, paths: Iterable[str], plan_saved: float) -> None:
        self._save(f"done-{piece.num}", "", paths, plan_saved)

    def start(self) -> Mark | None:
        return self._load("start")

    def done(self, piece: Slice) -> Mark | None:
        return self._load(f"done-{piece.num}")

    def handed_out(self) -> set[int]:
        names = (name.removeprefix("brief-") for name in self._names())
        return {int(name) for name in names if name.isdecimal()}

    def first_saved(self) -> float:
        """Recording progress moves the file's own time on, past work that is still to be claimed."""
        times = [mark.plan_saved for mark in map(self._load, self._names()[:1]) if mark and mark.plan_saved]
        with contextlib.suppress(OSError):
            times.append((self._root / self._file.path).stat().st_mtime)
        return min(times, default=0.0)

    def planned(self) -> list[str]:
        paths = (path for piece in self._file.plan.slices for path in board.paths(piece))
        return [path for path in paths if not path.startswith("/") and inside(self._root, path)]

    def digest(self, path: str) -> str:
        """Of a file that must not or cannot be read, its size and time stand in."""
        try:
            return hashlib.sha256(read(self._root, path)).hexdigest()[:16]
        except FileError:
            status = os.lstat(self._root / path) if os.path.lexists(self._root / path) else None
            return f"{status.st_size} {status.st_mtime_ns}" if status else "absent"

    def _names(self) -> list[str]:
        return sorted(file.stem for file in (self._state.path / self._folder).glob("*.json"))

    def _save(self, name: str, head: str, paths: Iterable[str], plan_saved: float) -> None:
        planned = set(self.planned())
        kept = sorted(paths, key=lambda path: (path not in planned, path))[:_MAX_FILES]
        self._load(name)  # sets aside one that must not be overwritten
        mark = Mark(head, {path: self.digest(path) for path in kept}, plan_saved)
        with contextlib.suppress(OSError):
            self._state.save(f"{self._folder}/{name}.json", mark._asdict())

    def _load(self, name: str) -> Mark | None:
        return self._state.salvage(f"{self._folder}/{name}.json", _parse)


def _parse(data: dict[str, Any]) -> Mark:
    return Mark(str(data["head"]), dict(data["files"].items()), float(data.get("plan_saved", 0)))
