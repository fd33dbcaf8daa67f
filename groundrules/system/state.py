"""Keeps the user's state directory: one private folder for each worktree, holding versioned JSON."""

import hashlib
import json
import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

from groundrules.system.errors import GroundrulesError
from groundrules.system.files import write_atomically

T = TypeVar("T")

VERSION = 1

# Messages for the user, such as of a file that was set aside. They are printed last, when no screen hides them.
notices: list[str] = []


class StateError(GroundrulesError):
    """A state file is damaged, or comes from a newer release."""


def text_of(value: object) -> str:
    """Require text, for a `parse` function, so that damage shows on loading and not at some later use."""
    if not isinstance(value, str):
        raise TypeError(f"text was expected, not {type(value).__name__}")
    return value


def state_home() -> Path:
    return Path(os.environ.get("XDG_STATE_HOME") or Path.home() / ".local" / "state") / "groundrules"


class StateDirectory:
    """Loads and saves the files of one folder. Nothing is created until something is saved."""

    def __init__(self, path: Path) -> None:
        self.path = path

    @classmethod
    def of(cls, root: Path) -> "StateDirectory":
        digest = hashlib.sha256(os.fsencode(root)).hexdigest()[:12]
        return cls(state_home() / "worktrees" / f"{root.name[:40]}-{digest}")

    def load(self, name: str, parse: Callable[[dict[str, Any]], T]) -> T | None:
        path = self.path / name
        if not os.path.isfile(path):
            return None
        try:
            data = json.loads(path.read_bytes())
            if data["version"] > VERSION:
                raise StateError(f"{path} was saved by a newer groundrules")
            return parse(data)
        except FileNotFoundError:  # another instance has just finished with it
            return None
        except OSError as error:
            raise StateError(f"{path} cannot be read: {error.strerror}") from None
        except (json.JSONDecodeError, UnicodeDecodeError):
            raise StateError(f"{path} is damaged: it is cut short, or is not JSON") from None
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError, OverflowError):
            raise StateError(f"{path} is damaged: a part of it is missing, or has the wrong shape") from None

    def salvage(
        self, name: str, parse: Callable[[dict[str, Any]], T], tell: Callable[[str], None] = notices.append
    ) -> T | None:
        """Load a file. One that cannot be used is reported and set aside, and counts as absent."""
        try:
            return self.load(name, parse)
        except StateError as error:
            self.shelve(name, str(error), tell)
            return None

    def shelve(self, name: str, reason: str, tell: Callable[[str], None] = notices.append) -> None:
        try:
            tell(f"{reason}; kept as {self.set_aside(name).name}")
        except OSError:  # where it cannot be moved, it cannot be replaced either
            tell(reason)

    def save(self, name: str, data: dict[str, Any]) -> None:
        self.save_bytes(name, json.dumps({"version": VERSION, **data}, indent=1).encode())

    def save_bytes(self, name: str, data: bytes) -> Path:
        path = self.path / name
        self._create(path.parent)
        write_atomically(path, data, 0o600)
        return path

    def claim(self, name: str) -> bool:
        """Create an empty file, and tell whether that name was free."""
        self._create((self.path / name).parent)
        try:
            (self.path / name).touch(0o600, exist_ok=False)
        except FileExistsError:
            return False
        return True

    def append_lines(self, name: str, data: bytes) -> None:
        """Append in one write, so that two instances do not mix their lines. A line that was cut short is ended."""
        self._create(self.path)
        with open(self.path / name, "a+b", 0, opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
            file.seek(max(file.seek(0, os.SEEK_END) - 1, 0))
            file.write(data if file.read(1) in (b"", b"\n") else b"\n" + data)

    def remove(self, name: str) -> None:
        (self.path / name).unlink(missing_ok=True)

    def set_aside(self, name: str) -> Path:
        """Move a file that cannot be used out of the way, so that no later save overwrites it."""
        return (self.path / name).rename(self.path / _kept(name))

    def keep_copy(self, name: str) -> Path:
        return self.save_bytes(_kept(name), (self.path / name).read_bytes())

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keep other instances out while the worktree is written, or a file of ours is read and saved again."""
        from filelock import FileLock  # slow to import, and read-only commands never lock

        self._create(self.path)
        with FileLock(self.path / "lock"):
            yield

    @staticmethod
    def _create(folder: Path) -> None:
        state_home().mkdir(mode=0o700, parents=True, exist_ok=True)
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)


def _kept(name: str) -> str:
    return f"{name}.kept-{time.time_ns()}"
