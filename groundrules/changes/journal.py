"""Writes of several files that end all old or all new, and can be undone.

The journal holds both versions of every file and is saved before the first is touched. Moving it into the undo
folder completes the write; one that is still in place at the next start is rolled back.
"""

import base64
import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from groundrules.changes import disk
from groundrules.changes.disk import StaleError, WriteError
from groundrules.model.proposal import Change
from groundrules.system.files import scratch_path
from groundrules.system.state import StateDirectory

JOURNAL = "journal.json"
UNDO_FOLDER = "undo"
UNDO_DEPTH = 20


class Entry(NamedTuple):
    changes: tuple[Change, ...]
    new_folders: list[str]
    process: int


class Journal:
    def __init__(self, root: Path) -> None:
        self._root = root
        self._state = StateDirectory.of(root)

    def write(self, changes: Sequence[Change]) -> None:
        self._transact(changes, "changed since the diff was drawn", self._keep_for_undo)

    def undoable(self) -> list[Change]:
        """The changes that would take back the last write."""
        entry = self._last()
        if entry is None:
            raise WriteError("nothing to undo: groundrules has no write on record for this folder")
        changes = [change.reversed() for change in entry.changes]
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

        self._transact(changes, "changed since the diff was drawn", finish)

    def recover(self) -> list[str]:
        """Roll back a write that was cut off, and name the files restored."""
        if not os.path.exists(self._state.path / JOURNAL):
            return []
        try:
            with self._state.locked():
                return self._roll_back()
        except OSError as error:
            raise WriteError(f"cannot roll back an interrupted write: {error.filename}: {error.strerror}") from None

    def _transact(self, changes: Sequence[Change], stale: str, finish: Callable[[], None]) -> None:
        target = f"the undo data in {self._state.path}"
        try:
            with self._state.locked():
                self._roll_back()
                self._check(changes, stale)
                folders = disk.missing_folders(self._root, [change.path for change in changes])
                self._state.save(JOURNAL, _dump(Entry(tuple(changes), folders, os.getpid())))
                try:
                    for change in changes:
                        target = change.path
                        disk.put(self._root, change.path, change.after)
                    finish()
                except BaseException:
                    self._roll_back()
                    raise
        except OSError as error:
            raise WriteError(f"cannot write {target}: {error.strerror}. Nothing was changed") from None

    def _check(self, changes: Sequence[Change], stale: str) -> None:
        for change in changes:
            if disk.read(self._root, change.path) != change.before:
                raise StaleError(f"{change.path} {stale}. Nothing was changed")
            if change.before is not None and not os.access(disk.locate(self._root, change.path), os.W_OK):
                raise WriteError(f"{change.path} is read-only. Nothing was changed")

    def _roll_back(self) -> list[str]:
        entry = self._state.load(JOURNAL, _parse)
        if entry is None:
            return []
        restored = []
        for change in entry.changes:
            real = disk.locate(self._root, change.path)
            if (scratch := scratch_path(real, entry.process)).exists():
                scratch.unlink()
            now = disk.read(self._root, change.path)
            torn = disk.is_hard_linked(real) and (change.after or b"").startswith(now or b"")
            if now != change.before and (now == change.after or torn):  # anything else is the user's later edit
                disk.put(self._root, change.path, change.before)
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
    def text(data: bytes | None) -> str | None:
        return None if data is None else base64.b64encode(data).decode()

    files = [{"path": c.path, "before": text(c.before), "after": text(c.after)} for c in entry.changes]
    return {"files": files, "new_folders": entry.new_folders, "process": entry.process}


def _parse(data: dict[str, Any]) -> Entry:
    def content(text: str | None) -> bytes | None:
        return None if text is None else base64.b64decode(text, validate=True)

    changes = tuple(Change(file["path"], content(file["before"]), content(file["after"])) for file in data["files"])
    return Entry(changes, list(data["new_folders"]), int(data["process"]))
