"""What has been done in a worktree since a plan was written."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple


class FileWork(NamedTuple):
    """Holds the work on one file. A file that was not read has only the defaults."""

    before: bytes | None = b""
    after: bytes | None = b""
    added: frozenset[str] = frozenset()  # lines of code, without their comments
    removed: frozenset[str] = frozenset()
    is_told: bool = False  # the message of one of its commits speaks of the slice


class OldName(NamedTuple):
    """Holds a name that the slice renames, and the places in its files that still have it."""

    name: str
    places: tuple[str, ...]
    is_broken: bool  # its definition is gone, and nothing else can be meant


@dataclass(frozen=True)
class Work:
    """Sorts the changed files for one slice. Each is under one of the first four fields."""

    files: Mapping[str, FileWork] = field(default_factory=dict)
    idle: frozenset[str] = frozenset()  # only comments, blank lines or the mode changed
    foreign: Mapping[str, str] = field(default_factory=dict)  # by path, why its commit is not this slice's
    claimed: frozenset[str] = frozenset()  # by a finished slice
    absent: frozenset[str] = frozenset()  # of the slice's own files
    empty: frozenset[str] = frozenset()  # those that it changed, and that hold only comments
    missing_names: tuple[str, ...] = ()  # those of its names that the code has not, and never had
    old_names: tuple[OldName, ...] = ()
    unchecked: tuple[str, ...] = ()
    is_whole: bool = True  # that a file is not listed shows that it has not changed
