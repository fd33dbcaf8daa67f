"""Tells whether there is a terminal, and finds and reads what the arguments name."""

import argparse
import os
import select
import sys
from collections.abc import Sequence
from pathlib import Path

from groundrules.evidence.guard import check_argument
from groundrules.system import git
from groundrules.system.errors import FileError, MachineError, UsageError

STANDARD_INPUT = "-"
PATIENCE_SECONDS = 8
MAX_FILES = 2_000


def has_screen(*descriptors: int) -> bool:
    """Tell whether the streams, by default all three, are a real terminal. Without one the app would hang."""
    return all(map(os.isatty, descriptors or (0, 1, 2))) and os.environ.get("TERM") != "dumb"


def folder(arguments: argparse.Namespace) -> Path:
    return Path(os.path.expanduser(getattr(arguments, "folder", ".")))


def repository_root(arguments: argparse.Namespace) -> Path:
    """Find the repository around the folder of `-C`, or else around the current one."""
    given = getattr(arguments, "folder", ".")
    path = os.path.expanduser(given)
    try:
        os.getcwd()
    except FileNotFoundError:
        if not os.path.isabs(path):
            raise MachineError("the current folder no longer exists; change to one that does") from None
        os.chdir(path if os.path.isdir(path) else "/")
    if not os.path.isdir(path):
        raise UsageError(f"-C {given}: no such folder")
    return git.find_root(Path(path))


def located(name: str, arguments: argparse.Namespace) -> str:
    """Find a file argument: from the current folder or, if it is not there, from the folder of `-C`."""
    other = folder(arguments) / name
    found = name if name == STANDARD_INPUT or os.path.lexists(name) or not os.path.lexists(other) else str(other)
    check_argument(git.find_root(folder(arguments)), found)
    return found


def all_located(names: Sequence[str], arguments: argparse.Namespace) -> list[str]:
    if len(names) > MAX_FILES:
        raise UsageError(f"{len(names):,} files are more than the {MAX_FILES:,} that one call takes; give fewer")
    return [located(name, arguments) for name in names]


def read_argument(name: str, limit: int) -> bytes:
    """Read up to `limit` bytes of a file, or of standard input for `-`."""
    if name == STANDARD_INPUT:
        return _read_standard_input(limit)
    try:
        with Path(name).open("rb") as file:
            return file.read(limit)
    except OSError as error:
        raise FileError(name, None, f"cannot be read: {error.strerror}") from None


def read_arguments(names: Sequence[str], each: int, together: int) -> list[bytes]:
    """Read all the files. One that is too large gives `each` + 1 bytes, so that the caller can tell."""
    contents, total = [], 0
    for name in names:
        contents.append(read_argument(name, each + 1))
        if (total := total + len(contents[-1])) > together:
            cause = f"with the files before it, larger than {together >> 20} MB; give fewer in one call"
            raise FileError(display_name(name), None, cause)
    return contents


def display_name(name: str) -> str:
    return "standard input" if name == STANDARD_INPUT else name


def _read_standard_input(limit: int) -> bytes:
    if not os.isatty(0) and not select.select([0], [], [], PATIENCE_SECONDS)[0]:
        raise FileError(
            "standard input", None, f"nothing arrived in {PATIENCE_SECONDS} seconds; name a file in place of -"
        )
    data = sys.stdin.buffer.read(limit)
    if os.isatty(2) and os.access("/dev/tty", os.R_OK):
        try:
            os.dup2(os.open("/dev/tty", os.O_RDONLY), 0)  # the pipe is spent; keys come from the terminal itself
        except OSError:
            return data
    return data
