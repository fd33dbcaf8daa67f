"""Reading and putting single files of a worktree."""

import contextlib
import os
from pathlib import Path

from groundrules.system.errors import GroundrulesError
from groundrules.system.files import resolve_inside, write_atomically


class WriteError(GroundrulesError):
    """A write was refused, or failed and was rolled back."""


class StaleError(WriteError):
    """A file no longer holds what the diff was drawn from."""


def locate(root: Path, path: str) -> Path:
    real = resolve_inside(root, path)
    if real is None:
        raise WriteError(f"{path} leads outside the repository through a link; nothing is written there")
    return real


def read(root: Path, path: str) -> bytes | None:
    real = locate(root, path)
    if not os.path.lexists(real):
        return None
    if not real.is_file():
        raise WriteError(f"{path} is not a regular file")
    try:
        return real.read_bytes()
    except OSError as error:
        raise WriteError(f"cannot read {path}: {error.strerror}") from None


def put(root: Path, path: str, data: bytes | None) -> None:
    """Make `path` hold `data`, or be absent. Links to it stay links."""
    real = locate(root, path)
    if data is None:
        real.unlink(missing_ok=True)
    elif is_hard_linked(real):
        real.write_bytes(data)  # a rename would cut it off from its other names; the journal covers a crash
    else:
        real.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(real, data)


def is_hard_linked(real: Path) -> bool:
    return real.exists() and real.stat().st_nlink > 1


def missing_folders(root: Path, paths: list[str]) -> list[str]:
    """The folders that writing `paths` would create, deepest first."""
    folders = {folder.as_posix() for path in paths for folder in Path(path).parents if not (root / folder).exists()}
    return sorted(folders, reverse=True)


def remove_if_empty(root: Path, folders: list[str]) -> None:
    for folder in folders:
        with contextlib.suppress(OSError):
            locate(root, folder).rmdir()
