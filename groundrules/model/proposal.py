"""What a flow wants to write."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from groundrules.model.document import Document


class Link(NamedTuple):
    """A symbolic link as a file's content."""

    target: str


OFFERED = {"bridge": "offered"}  # the record's entry for a change that is proposed only once

Content = bytes | Link | None  # None for a file that is absent


@dataclass(frozen=True)
class Change:
    """One path, before and after. Bytes go through a link that stays; a `Link` on either side is the path itself."""

    path: str
    before: Content
    after: Content
    about: str = ""
    needs: tuple[str, ...] = ()  # it is safe only if these paths are written too
    ticked: bool = True
    once: bool = False  # taken or not, it is not proposed again
    git_modes: tuple[str, str] | None = None  # the mode in git's index, before and after
    executable: bool = False  # of a file that is created or deleted; one that is updated keeps its mode

    @property
    def action(self) -> str:
        return "create" if self.before is None else "delete" if self.after is None else "update"

    def reversed(self) -> "Change":
        modes = self.git_modes and (self.git_modes[1], self.git_modes[0])
        return replace(self, before=self.after, after=self.before, git_modes=modes)


def left_out(changes: Sequence[Change], unticked: Collection[str]) -> set[str]:
    """The unticked paths, and those that cannot be written without them."""
    paths = {change.path for change in changes if change.path in unticked}
    while more := {change.path for change in changes if paths.intersection(change.needs)} - paths:
        paths |= more
    return paths


class Offer(NamedTuple):
    """Something more that an answer would bring about, and that is never done without it."""

    label: str
    question: str
    keys: tuple[str, ...]
    is_fix: bool = False  # it corrects what is surely wrong, so it is shown first


@dataclass(frozen=True)
class Proposal:
    documents: tuple[Document, ...]
    changes: tuple[Change, ...]
    notes: tuple[str, ...] = ()
    offers: tuple[Offer, ...] = ()
    refusal: str = ""  # why nothing can be written
    summary: tuple[str, ...] = ()  # to say once it is written
    next_steps: tuple[tuple[str, str], ...] = ()  # what to do then, and the command for it
