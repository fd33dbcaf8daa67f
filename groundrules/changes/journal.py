"""Writes of several files that end all old or all new, and can be undone.

The journal holds both versions of every file and is saved before the first is touched. One step completes a write:
moving the journal into the undo folder or, for an undo, removing or renaming the undo file.
Short of that it is rolled back.
"""

import contextlib
import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

from groundrules.changes import disk
from groundrules.changes.disk import DiskError, StaleError, WriteError
from groundrules.changes.entry import JournalEntry
from groundrules.model.proposal import Change
from groundrules.system import git
from groundrules.system.errors import GroundrulesError
from groundrules.system.files import scratch_files
from groundrules.system.state import StateDirectory, notices

JOURNAL = "journal.json"
UNDO_FOLDER = "undo"
UNDO_DEPTH = 20
_PASSED = ".passed.json"  # the ending of an undo file that undo has been through, but may need again

T = TypeVar("T")


class Journal:
    def __init__(self, root: Path) -> None:
        self._root = root
        self._state = StateDirectory.of(root)

    def write(self, changes: Sequence[Change], interviews: Mapping[str, Any] | None = None) -> None:
        """Make the changes. `interviews` are kept with them, for an undo to give back."""
        with self._locked():
            self._transact(changes, {}, self._keep_for_undo, interviews=interviews)
            with contextlib.suppress(OSError):
                for name in self._undo_names()[:-UNDO_DEPTH]:
                    self._state.salvage(name, JournalEntry.parse)
                    self._state.remove(name)

    def undoable(self) -> list[Change]:
        """Return the changes that would take back the last write."""
        _, entry = self._last()
        if entry is None:
            raise WriteError("nothing to undo: groundrules has no write on record for this folder")
        # What had to be written first can only be taken back together with what relied on it.
        reliant = {c.path: tuple(other.path for other in entry.changes if c.path in other.needs) for c in entry.changes}
        changes = [replace(change.reversed(), needs=reliant[change.path]) for change in entry.changes]
        changes = [change for change in changes if disk.read(self._root, change.path) != change.after]
        self._check(changes, "was edited after groundrules wrote it, and undo would lose that edit")
        return changes

    def interviews(self, parse: Callable[[dict[str, Any]], T]) -> dict[str, T]:
        """Give the interviews that the last write ended, by the name of their file."""

        def parse_all(data: dict[str, Any]) -> dict[str, T]:
            return {Path(file).name: parse(each) for file, each in JournalEntry.parse(data).interviews.items()}

        return self._state.load(self._last()[0], parse_all) or {}

    def undo(self, changes: Sequence[Change]) -> None:
        """Apply some or all of `undoable()`. What is left out can be undone later."""
        with self._locked():
            (name, last), becomes = self._last(), {change.path: change.after for change in changes}
            if not (last and all(becomes.get(c.path, disk.read(self._root, c.path)) == c.before for c in last.changes)):
                self._transact(changes, last.modes if last else {}, lambda: self._state.remove(JOURNAL))
                return
            # Files that were back already may only be stashed, or on another branch.
            is_spent = all(change.path in becomes for change in last.changes)

            def finish() -> None:
                disk.remove_if_empty(self._root, last.new_folders)
                if is_spent:
                    self._state.remove(name)
                elif name.endswith(_PASSED):
                    self._state.remove(JOURNAL)
                else:
                    (self._state.path / name).rename(self._state.path / name.replace(".json", _PASSED))

            self._transact(changes, last.modes, finish, undoes=name)
            with contextlib.suppress(OSError):  # the next start sees that it is spent
                self._state.remove(JOURNAL)

    def recover(self) -> list[str]:
        """Roll back a write that was cut off, and name the files restored."""
        if not (os.path.exists(self._state.path / JOURNAL) or self._half_saved()):
            return []
        try:
            with self._state.locked():
                return self._roll_back()
        except OSError as error:
            raise DiskError(f"cannot roll back an interrupted write: {error.filename}: {error.strerror}") from None

    @contextlib.contextmanager
    def _locked(self) -> Iterator[None]:
        with contextlib.ExitStack() as stack:
            try:
                stack.enter_context(self._state.locked())
                self._roll_back()
            except OSError as error:
                raise DiskError(
                    f"cannot write {error.filename or self._state.path}: {error.strerror}. Nothing was changed"
                ) from None
            yield

    def _transact(
        self,
        changes: Sequence[Change],
        modes: dict[str, int],
        finish: Callable[[], None],
        undoes: str = "",
        interviews: Mapping[str, Any] | None = None,
    ) -> None:
        if not self._root.is_dir():
            raise DiskError(f"{self._root} no longer exists. Nothing was written")
        self._check(changes, "changed since the diff was drawn")
        paths = [change.path for change in changes]
        target = own_data = f"the undo data in {self._state.path}"
        try:
            folders, old_modes = disk.missing_folders(self._root, paths), disk.modes(self._root, paths)
            entry = JournalEntry(tuple(changes), folders, old_modes, os.getpid(), undoes, interviews or {})
            self._state.save(JOURNAL, entry.dump())
            for change in changes:
                target = change.path
                self._put(change, modes.get(change.path))
                if disk.read(self._root, change.path) != change.after:
                    raise WriteError("it does not read back as written")
            target = own_data
            finish()
        except OSError as error:
            kind = DiskError if target == own_data else WriteError
            raise kind(f"cannot write {target}: {error.strerror}. {self._retreat()}") from None
        except GroundrulesError as error:
            raise WriteError(f"cannot write {target}: {error}. {self._retreat()}") from None
        except BaseException:
            self._retreat()
            raise

    def _retreat(self) -> str:
        """Try to roll back, and say how that went. What stopped the write may stop this too."""
        try:
            self._roll_back()
        except (OSError, GroundrulesError):
            return "Once that is mended, any groundrules command puts back what was changed"
        return "Nothing was changed"

    def _put(self, change: Change, mode: int | None) -> None:
        disk.put(self._root, change.path, change.after, mode)
        if change.executable and mode is None and isinstance(change.after, bytes):
            disk.make_executable(self._root, change.path)
        self._put_index_mode(change)

    def _put_index_mode(self, change: Change) -> None:
        if change.git_modes and git.index_mode(self._root, change.path) != change.git_modes[1]:
            git.set_index_mode(self._root, change.path, change.git_modes[1])

    def _check(self, changes: Sequence[Change], stale: str) -> None:
        disk.require_checked_out(self._root, [change.path for change in changes if change.before is None])
        for change in changes:
            if disk.read(self._root, change.path) != change.before:
                raise StaleError(f"{change.path} {stale}. Nothing was changed")
            if isinstance(change.before, bytes) and not os.access(disk.locate(self._root, change.path), os.W_OK):
                raise WriteError(f"{change.path} is read-only. Nothing was changed")

    def _roll_back(self) -> list[str]:
        for file in self._half_saved():
            file.unlink()
        entry = self._state.salvage(JOURNAL, JournalEntry.parse)
        if entry is None:
            return []
        if entry.undoes and not os.path.exists(self._state.path / entry.undoes):
            self._state.remove(JOURNAL)
            return []
        edited = [change.path for change in entry.changes if not disk.is_under_way(self._root, change)]
        restored = [c.path for c in reversed(entry.changes) if c.path not in edited and self._restore(c, entry)]
        disk.remove_if_empty(self._root, entry.new_folders)
        if edited:  # the journal may now be the only place that has their earlier text
            kept = self._state.set_aside(JOURNAL)
            notices.append(f"edited since a write was cut off, and left so: {', '.join(edited)}; see {kept}")
        self._state.remove(JOURNAL)
        return restored[::-1]

    def _restore(self, change: Change, entry: JournalEntry) -> bool:
        for scratch in scratch_files(disk.locate(self._root, change.path)):
            scratch.unlink()
        if is_changed := disk.read(self._root, change.path) != change.before:
            self._put(change.reversed(), entry.modes.get(change.path))
        else:
            self._put_index_mode(change.reversed())
        return is_changed

    def _half_saved(self) -> list[Path]:
        return scratch_files(self._state.path / JOURNAL)

    def _keep_for_undo(self) -> None:
        names = self._undo_names()
        number = int(Path(names[-1]).name[:6]) + 1 if names else 1
        folder = self._state.path / UNDO_FOLDER
        folder.mkdir(mode=0o700, exist_ok=True)
        (self._state.path / JOURNAL).rename(folder / f"{number:06}.json")

    def _undo_names(self) -> list[str]:
        files = (self._state.path / UNDO_FOLDER).glob("[0-9]" * 6 + "*.json")
        return sorted(f"{UNDO_FOLDER}/{file.name}" for file in files)

    def _last(self) -> tuple[str, JournalEntry | None]:
        """Give the latest write to take back. One that was passed counts again once its files are as it left them."""
        for name in reversed(self._undo_names()):
            entry = self._state.load(name, JournalEntry.parse)
            if entry and (not name.endswith(_PASSED) or self._is_back(entry)):
                return name, entry
        return "", None

    def _is_back(self, entry: JournalEntry) -> bool:
        with contextlib.suppress(WriteError):
            undone = (change for change in entry.changes if disk.read(self._root, change.path) != change.before)
            return {disk.read(self._root, change.path) == change.after for change in undone} == {True}
        return False
