"""What has happened to a plan's files since it was written."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple


class Fate(StrEnum):
    REMOVED = "removed"
    RENAMED = "renamed"
    CHANGED = "changed"


class Commit(NamedTuple):
    id: str  # abbreviated
    subject: str


class Shift(NamedTuple):
    fate: Fate
    commits: tuple[Commit, ...] = ()  # newest first; none where it is not committed yet
    renamed_to: str = ""
    lost_words: frozenset[str] = frozenset()  # identifiers that a changed file had, and has no longer
    lost_definitions: frozenset[str] = frozenset()  # those of them that it defined
    new_words: frozenset[str] = frozenset()  # identifiers that its code has gained


@dataclass(frozen=True)
class Drift:
    shifts: Mapping[str, Shift] = field(default_factory=dict)  # by path; one that is as it was has no entry
    since: str = ""  # "commit 1a2b3c4" or a date; empty where no history was read
    unchecked: tuple[str, ...] = ()  # what could not be checked, and why
