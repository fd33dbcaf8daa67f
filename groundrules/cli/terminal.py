"""Whether a person is at the keyboard, and reading the files that arguments name."""

import argparse
import os
import select
import sys
from pathlib import Path

from groundrules.system.errors import FileError

STANDARD_INPUT = "-"
PATIENCE_SECONDS = 8


def has_screen(*descriptors: int) -> bool:
    """Without a real terminal the full-screen app would hang. By default, all three streams have to be one."""
    return all(map(os.isatty, descriptors or (0, 1, 2))) and os.environ.get("TERM") != "dumb"


def folder(arguments: argparse.Namespace) -> Path:
    return Path(os.path.expanduser(getattr(arguments, "folder", ".")))


def located(name: str, arguments: argparse.Namespace) -> str:
    """A relative path starts at the current folder or, where it is not there, at that of `-C`."""
    other = folder(arguments) / name
    return name if name == STANDARD_INPUT or os.path.lexists(name) or not os.path.lexists(other) else str(other)


def read_argument(name: str, limit: int) -> bytes:
    """Up to `limit` bytes of a file, or of standard input for `-`."""
    if name == STANDARD_INPUT:
        return _read_standard_input(limit)
    try:
        with Path(name).open("rb") as file:
            return file.read(limit)
    except OSError as error:
        raise FileError(name, None, f"cannot be read: {error.strerror}") from None


def display_name(name: str) -> str:
    return "standard input" if name == STANDARD_INPUT else name


def _read_standard_input(limit: int) -> bytes:
    if os.name == "posix" and not os.isatty(0) and not select.select([0], [], [], PATIENCE_SECONDS)[0]:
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
