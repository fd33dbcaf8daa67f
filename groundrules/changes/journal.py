"""Writes of several files that end all old or all new, and can be undone.

The journal holds both versions of every file and is saved before the first is touched. Moving it into the undo
folder completes the write; one that is still in place at the next start is rolled back.
"""

import base64
import os
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from groundrules.changes import disk
from groundrules.changes.disk import StaleError, WriteError
from groundrules.model.proposal import Change, Content, Link
from groundrules.system import git
from groundrules.system.files import scratch_path
from groundrules.system.state import StateDirectory

JOURNAL = "journal.json"
UNDO_FOLDER = "undo"
UNDO_DEPTH = 20


class Entry(NamedTuple):
    changes: tuple[Change, ...]
    new_folders: list[str]
    modes: dict[str, int]  # of the files before, so that one that was removed comes back as it was
    process: int


class Journal:
    def __init__(self, root: Path) -> None:
        self._root = root
        self._state = StateDirectory.of(root)

    def write(self, changes: Sequence[Change]) -> None:
        self._transact(changes, {}, self._keep_for_undo)

    def undoable(self) -> list[Change]:
        """The changes that would take back the last write."""
        entry = self._last()
        if entry is None:
            raise WriteError("nothing to undo: groundrules has no write on record for this folder")
        # What had to be written first can only be taken back together with what relied on it.
        reliant = {c.path: tuple(other.path for other in entry.changes if c.path in other.needs) for c in entry.changes}
        changes = [replace(change.reversed(), needs=reliant[change.path]) for change in entry.changes]
        changes = [change for change in changes if disk.read(self._root, change.path) != change.after]
        self._check(changes, "was edited after groundrules wrote it, and undo would lose that edit")
        return changes

    def undo(self, changes: Sequence[Change]) -> None:
        """Apply some or all of `undoable()`. What is left out can be undone later."""

        def finish() -> None:
            self._state.remove(JOURNAL)
            entry = self._last()
            if entry and all(disk.read(self._root, change.path) == change.before for change in entry.changes):
                disk.remove_if_empty(self._root, entry.new_folders)
                self._state.remove(self._undo_names()[-1])

        self._transact(changes, last.modes if (last := self._last()) else {}, finish)

    def recover(self) -> list[str]:
        """Roll back a write that was cut off, and name the files restored."""
        if not os.path.exists(self._state.path / JOURNAL):
            return []
        try:
            with self._state.locked():
                return self._roll_back()
        except OSError as error:
            raise WriteError(f"cannot roll back an interrupted write: {error.filename}: {error.strerror}") from None

    def _transact(self, changes: Sequence[Change], modes: dict[str, int], finish: Callable[[], None]) -> None:
        target = f"the undo data in {self._state.path}"
        try:
            with self._state.locked():
                self._roll_back()
                self._check(changes, "changed since the diff was drawn")
                paths = [change.path for change in changes]
                folders, old_modes = disk.missing_folders(self._root, paths), disk.modes(self._root, paths)
                self._state.save(JOURNAL, _dump(Entry(tuple(changes), folders, old_modes, os.getpid())))
                try:
                    for change in changes:
                        target = change.path
                        self._put(change, modes.get(change.path))
                        if disk.read(self._root, change.path) != change.after:
                            raise WriteError(f"{change.path} does not read back as written. Nothing was changed")
                    finish()
                except BaseException:
                    self._roll_back()
                    raise
        except OSError as error:
            raise WriteError(f"cannot write {target}: {error.strerror}. Nothing was changed") from None

    def _put(self, change: Change, mode: int | None) -> None:
        disk.put(self._root, change.path, change.after, mode)
        if change.executable and mode is None and isinstance(change.after, bytes):
            disk.make_executable(self._root, change.path)
        if change.git_modes and git.index_mode(self._root, change.path) != change.git_modes[1]:
            git.set_index_mode(self._root, change.path, change.git_modes[1])

    def _check(self, changes: Sequence[Change], stale: str) -> None:
        for change in changes:
            if disk.read(self._root, change.path) != change.before:
                raise StaleError(f"{change.path} {stale}. Nothing was changed")
            if isinstance(change.before, bytes) and not os.access(disk.locate(self._root, change.path), os.W_OK):
                raise WriteError(f"{change.path} is read-only. Nothing was changed")

    def _roll_back(self) -> list[str]:
        entry = self._state.load(JOURNAL, _parse)
        if entry is None:
            return []
        restored = []
        for change in entry.changes:
            real = disk.locate(self._root, change.path)
            if os.path.lexists(scratch := scratch_path(real, entry.process)):
                scratch.unlink()
            now = disk.read(self._root, change.path)
            is_partial = isinstance(change.after, bytes) and isinstance(now, bytes) and change.after.startswith(now)
            torn = disk.is_hard_linked(real) and is_partial
            if now != change.before and (now == change.after or torn):  # anything else is the user's later edit
                self._put(change.reversed(), entry.modes.get(change.path))
                restored.append(change.path)
        disk.remove_if_empty(self._root, entry.new_folders)
        self._state.remove(JOURNAL)
        return restored

    def _keep_for_undo(self) -> None:
        names = self._undo_names()
        number = int(Path(names[-1]).stem) + 1 if names else 1
        folder = self._state.path / UNDO_FOLDER
        folder.mkdir(mode=0o700, exist_ok=True)
        for name in names[: 1 - UNDO_DEPTH]:
            self._state.remove(name)
        (self._state.path / JOURNAL).rename(folder / f"{number:06}.json")

    def _undo_names(self) -> list[str]:
        files = (self._state.path / UNDO_FOLDER).glob("[0-9]" * 6 + ".json")
        return sorted(f"{UNDO_FOLDER}/{file.name}" for file in files)

    def _last(self) -> Entry | None:
        names = self._undo_names()
        return self._state.load(names[-1], _parse) if names else None


def _dump(entry: Entry) -> dict[str, Any]:
    def stored(content: Content) -> Any:
        if isinstance(content, Link):
            return {"link": content.target}
        return None if content is None else base64.b64encode(content).decode()

    files = [
        {
            "path": c.path,
            "before": stored(c.before),
            "after": stored(c.after),
            "needs": c.needs,
            "git_modes": c.git_modes,
            "executable": c.executable,
        }
        for c in entry.changes
    ]
    return {"files": files, "new_folders": entry.new_folders, "modes": entry.modes, "process": entry.process}


def _parse(data: dict[str, Any]) -> Entry:
    def content(stored: Any) -> Content:
        return (
            Link(stored["link"])
            if isinstance(stored, dict)
            else None
            if stored is None
            else base64.b64decode(stored, validate=True)
        )

    changes = (
        Change(
            f["path"],
            content(f["before"]),
            content(f["after"]),
            needs=tuple(f["needs"]),
            git_modes=f["git_modes"] and tuple(f["git_modes"]),
            executable=bool(f.get("executable")),
        )
        for f in data["files"]
    )
    return Entry(tuple(changes), list(data["new_folders"]), dict(data["modes"]), int(data["process"]))
