"""Remembers how a plan's files stood when it was written, and when each slice was handed out and done."""

import contextlib
import hashlib
import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

from groundrules.evidence.guard import inside, read
from groundrules.evidence.listing import list_files
from groundrules.model.plan import Slice
from groundrules.plans.file import Stored
from groundrules.plans.waves import paths_of
from groundrules.system import git, git_changes
from groundrules.system.errors import FileError
from groundrules.system.state import StateDirectory
from groundrules.text.comments import code_of

BRIEF, DONE = "brief", "done"
OUT = "out"  # in the main worktree: the slice was handed out in one, which may since have been removed

_ABSENT = "absent"
_MAX_FILES = 2000
_MAX_READ = 50  # files whose code is hashed apart from their comments


class Mark(NamedTuple):
    head: str
    files: dict[str, str]  # a digest of each
    plan_saved: float
    code: dict[str, str]  # a digest of each without its comments

    def had(self, path: str) -> bool:
        return self.files.get(path, _ABSENT) != _ABSENT


class Marks:
    """Keeps a plan's marks in one worktree. Without them, the plan's first commit or its file's time has to do."""

    def __init__(self, root: Path, file: Stored) -> None:
        self._root, self._file, self._state = root, file, StateDirectory.of(root)
        self._folder = "marks/" + hashlib.sha256(os.fsencode(f"{file.path}\0{file.plan.id}")).hexdigest()[:12]

    def mark_start(self) -> None:
        """Note what is uncommitted already, since that is no work on this plan."""
        with contextlib.suppress(git.GitError):
            head = self._head()
            dirty = git_changes.changed_since(self._root, head) if head else self.in_sight()
            self._save("start", head, dirty, self.first_saved())

    def mark_handed_out(self, kind: str, num: int) -> None:
        with contextlib.suppress(git.GitError):
            self._save(f"{kind}-{num}", self._head(), (), self.first_saved())

    def mark_done(self, piece: Slice, paths: Iterable[str], plan_saved: float) -> None:
        self._save(f"{DONE}-{piece.num}", "", paths, plan_saved)

    def remove(self, kind: str, num: int) -> None:
        self._state.remove(f"{self._folder}/{kind}-{num}.json")

    def start(self) -> Mark | None:
        return self._load("start")

    def done(self, piece: Slice) -> Mark | None:
        return self._load(f"{DONE}-{piece.num}")

    def head_at_brief(self, piece: Slice) -> str | None:
        """Give the commit at which the slice was handed out here. It is empty if there was no commit yet."""
        mark = self._load(f"{BRIEF}-{piece.num}")
        return mark.head if mark and (not mark.head or git_changes.is_ancestor(self._root, mark.head)) else None

    def times(self) -> dict[tuple[str, int], float]:
        """Give the time of each slice's marks, by their kind and its number."""
        found = {}
        for kind, _, num in (name.partition("-") for name in self._names()):
            with contextlib.suppress(OSError, ValueError):
                found[kind, int(num)] = (self._state.path / self._folder / f"{kind}-{num}.json").stat().st_mtime
        return found

    def first_saved(self) -> float:
        """Give the time when the plan was first saved, since recording progress moves the file's own time on."""
        times = [mark.plan_saved for mark in map(self._load, self._names()[:1]) if mark and mark.plan_saved]
        with contextlib.suppress(OSError):
            times.append((self._root / self._file.path).stat().st_mtime)
        return min(times, default=0.0)

    def planned(self) -> list[str]:
        paths = (path for piece in self._file.plan.slices for path in paths_of(piece))
        return [path for path in paths if not path.startswith("/") and inside(self._root, path)]

    def in_sight(self) -> set[str]:
        """Give the plan's files and all others of the project, for where no commit says what has changed."""
        return {*self.planned(), *list_files(self._root)[0]}

    def is_as_marked(self, mark: Mark, path: str) -> bool:
        """Tell whether the file is as it was at the mark, but for its comments."""
        is_same = path in mark.files and mark.files[path] == self._digest(path)
        return is_same or (path in mark.code and mark.code[path] == self._digest(path, of_code=True))

    def _digest(self, path: str, of_code: bool = False) -> str:
        """Hash a file. Where it must not or cannot be read, its size and time stand in."""
        try:
            content = read(self._root, path)
        except FileError:
            status = os.lstat(self._root / path) if os.path.lexists(self._root / path) else None
            return f"{status.st_size} {status.st_mtime_ns}" if status else _ABSENT
        return hashlib.sha256("\n".join(code_of(path, content)).encode() if of_code else content).hexdigest()[:16]

    def _head(self) -> str:
        return git.head(self._root) if git.is_worktree(self._root) else ""

    def _names(self) -> list[str]:
        with contextlib.suppress(OSError):
            names = os.listdir(os.path.join(self._state.path, self._folder))
            return sorted(name.removesuffix(".json") for name in names if name.endswith(".json"))
        return []

    def _save(self, name: str, head: str, paths: Iterable[str], plan_saved: float) -> None:
        planned = set(self.planned())
        kept = sorted(paths, key=lambda path: (path not in planned, path))[:_MAX_FILES]
        self._load(name)  # sets aside one that must not be overwritten
        code = {path: self._digest(path, of_code=True) for path in kept[:_MAX_READ]}
        mark = Mark(head, {path: self._digest(path) for path in kept}, plan_saved, code)
        with contextlib.suppress(OSError):
            self._state.save(f"{self._folder}/{name}.json", mark._asdict())

    def _load(self, name: str) -> Mark | None:
        return self._state.salvage(f"{self._folder}/{name}.json", _parse)


def _parse(data: dict[str, Any]) -> Mark:
    files, code = dict(data["files"].items()), dict(data.get("code", {}).items())
    return Mark(str(data["head"]), files, float(data.get("plan_saved", 0)), code)
