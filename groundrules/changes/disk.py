"""Reads and writes single files of a worktree."""

import contextlib
import os
import posixpath
import shlex
import stat
from collections.abc import Collection
from pathlib import Path

from groundrules.model.proposal import Change, Content, Link
from groundrules.system import git_index
from groundrules.system.errors import GroundrulesError, MachineError
from groundrules.system.files import link_atomically, resolve_inside, write_atomically


class WriteError(GroundrulesError):
    """A write was refused, or failed and was rolled back."""


class DiskError(WriteError, MachineError):
    """The state folder is full or cannot be written, or the repository's folder is gone."""


class StaleError(WriteError):
    """A file no longer holds what the diff was drawn from."""


def require_checked_out(root: Path, paths: Collection[str]) -> None:
    """Refuse where a sparse checkout hides one of the repository's files, which a new one would replace."""
    if hidden := git_index.not_checked_out(root, paths):
        command = shlex.join(["git", "sparse-checkout", "add", posixpath.dirname(hidden[0]) or f"/{hidden[0]}"])
        raise WriteError(f"{hidden[0]} is in the repository but not in this sparse checkout; run `{command}` first")


def locate(root: Path, path: str) -> Path:
    """Return where `path` is, following links in its folders but not one at its end."""
    folder = resolve_inside(root, posixpath.dirname(path))
    if folder is None:
        raise WriteError(f"{path} leads outside the repository through a link; nothing is written there")
    if (name := posixpath.basename(path)).lower() in ("", ".", "..", ".git") or "\0" in name:
        raise WriteError(f"{path} is not a file of the repository")
    return folder / name


def read(root: Path, path: str) -> Content:
    real = locate(root, path)
    if not os.path.lexists(real):
        return None
    if real.is_symlink():
        return Link(os.readlink(real))
    if not real.is_file():
        raise WriteError(f"{path} is not a regular file")
    try:
        return real.read_bytes()
    except OSError as error:
        raise WriteError(f"cannot read {path}: {error.strerror}") from None


def put(root: Path, path: str, content: Content, mode: int | None = None) -> None:
    """Make `path` hold `content`. `mode` is for a file that is made anew."""
    real = locate(root, path)
    if content is None:
        real.unlink(missing_ok=True)
        return
    real.parent.mkdir(parents=True, exist_ok=True)
    if isinstance(content, Link):
        link_atomically(real, content.target)
    elif is_hard_linked(real):
        with real.open("wb") as file:  # a rename would cut it off from its other names; the journal covers a crash
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
    else:
        write_atomically(real, content, mode)


def is_under_way(root: Path, change: Change) -> bool:
    """Tell whether the path holds what the change, or taking it back, can have left. All else is a later edit."""
    if resolve_inside(root, posixpath.dirname(change.path)) is None:
        return False
    real, sides = locate(root, change.path), (change.before, change.after)
    if os.path.lexists(real) and not (real.is_symlink() or real.is_file()):
        return False
    now = read(root, change.path)
    is_partial = isinstance(now, bytes) and any(isinstance(side, bytes) and side.startswith(now) for side in sides)
    return now in sides or (is_partial and is_hard_linked(real))


def make_executable(root: Path, path: str) -> None:
    """Make the file executable for whoever may read it, so that the umask still decides."""
    real = locate(root, path)
    mode = stat.S_IMODE(real.stat().st_mode)
    real.chmod(mode | (mode & 0o444) >> 2)


def is_hard_linked(real: Path) -> bool:
    return os.path.lexists(real) and not real.is_symlink() and real.stat().st_nlink > 1


def modes(root: Path, paths: list[str]) -> dict[str, int]:
    files = {path: locate(root, path) for path in paths}
    return {
        path: stat.S_IMODE(real.stat().st_mode)
        for path, real in files.items()
        if os.path.isfile(real) and not real.is_symlink()
    }


def missing_folders(root: Path, paths: list[str]) -> list[str]:
    """Return the folders that writing `paths` would create, deepest first."""
    folders = {folder.as_posix() for path in paths for folder in Path(path).parents if not (root / folder).exists()}
    return sorted(folders, reverse=True)


def remove_if_empty(root: Path, folders: list[str]) -> None:
    for folder in folders:
        with contextlib.suppress(WriteError):
            if os.path.isdir(real := locate(root, folder)) and not real.is_symlink() and not os.listdir(real):
                real.rmdir()
