"""Defines a companion: a rule, learned from the history, that some files change together."""

import re
from collections.abc import Collection
from typing import Literal, NamedTuple

from groundrules.text import globs

On = Literal["change", "add"]

MAX_FIRM = 3


class Companion(NamedTuple):
    """Says that editing or adding a file that matches `when` comes with a change to each file of `also`."""

    on: On
    when: str  # a path or a glob
    also: tuple[str, ...]  # paths
    held: int  # the commits that met `when` and changed all of `also`
    of: int  # the commits that met `when`
    commits: tuple[str, ...]  # the ids of the latest that held, newest first
    both_ways: bool = False  # a change to any file of `also` calls for the rest, and for `when`
    is_notable: bool = False  # an agent would not think of it, so it may be written down
    is_firm: bool = False  # it held so often and for so long that it is written without asking
    variants: tuple[str, ...] = ()  # the paths and globs of the rules that were merged into it
    generated: tuple[str, ...] = ()  # those of its names that a tool writes

    @property
    def subject(self) -> str:
        """Name what sets it off. No two companions of a repository have the same subject."""
        return f"new {self.when}" if self.on == "add" else self.when

    @property
    def names(self) -> tuple[str, ...]:
        return (self.when, *self.also)

    def is_like(self, other: "Companion") -> bool:
        """Tell whether both name the same file, or its namesake in another package."""
        ours, theirs = ({name.rpartition("/")[2] for name in each.names} for each in (self, other))
        return self == other or any("*" not in name for name in ours & theirs)

    def is_met_by(self, path: str, is_new: bool = False) -> bool:
        """Tell whether adding or editing this file calls for the others."""
        if path in self.also:
            return self.both_ways
        return is_new == (self.on == "add") and self._matches(path)

    def missed(self, edited: Collection[str], added: Collection[str] = ()) -> list[str]:
        """List what a change to these files calls for and leaves out."""
        is_set_off = any(self._matches(p) and p not in self.also for p in (added if self.on == "add" else edited))
        left = [path for path in self.also if path not in edited and path not in added]
        return left if is_set_off else [self.when, *left] if self.both_ways and len(left) < len(self.also) else []

    def _matches(self, path: str) -> bool:
        # Only a star is a wildcard here: brackets are part of a name, as in `app/[id]`.
        return path == self.when or (
            "*" in self.when and globs.matches(re.sub(r"[\[?\\]", r"\\\g<0>", self.when), path)
        )
