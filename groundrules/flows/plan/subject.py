"""Holds what a plan is made from, besides the evidence and the answers."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from groundrules.model.code import Search, StoreOrEntryPoint
from groundrules.model.readiness import GateResult, Resolution
from groundrules.model.request import Source
from groundrules.plans.fingerprint import Entry
from groundrules.plans.paths import Tree


@dataclass(frozen=True)
class Earlier:
    """How the request stood when the plan was last made."""

    entries: Mapping[str, Entry] = field(default_factory=dict)  # its fingerprint, or one made from git's history
    names: Mapping[str, str] = field(default_factory=dict)  # of each source that the plan has, and of its entry
    texts: dict[str, str] = field(default_factory=dict)  # the passages that git has, by their marks
    lost: tuple[str, ...] = ()  # the files that are gone


@dataclass(frozen=True)
class Subject:
    sources: tuple[Source, ...]
    files: tuple[str, ...]  # the names of those sources that are files
    tree: Tree
    search: Search
    stores: tuple[StoreOrEntryPoint, ...]
    entry_points: tuple[StoreOrEntryPoint, ...]
    read: Callable[[str], bytes | None]  # a file as it was when it was first asked for
    today: str
    revises: str = ""  # the path of the plan that the work goes into, where there is one already
    out: str = ""
    is_amending: bool = False  # the user asked to revise it, so its slices are shown for review
    instructions: str = ""  # AGENTS.md, or the draft of it where there is none
    only: int | None = None  # the one slice to interview again
    phase: int | str | None = None  # of the roadmap, whose kickoff has been through the intake already
    gate_result: GateResult | None = None  # of the request, with the gate
    earlier: Earlier = field(default_factory=Earlier)
    digests: Mapping[str, str] = field(default_factory=dict)  # of the sources that can be read again, by name
    background: tuple[Source, ...] = ()  # the document that the roadmap was made from
    carried: Mapping[str, bytes] = field(default_factory=dict)  # the roadmap's files with that document's edits
    last_num: int = 0  # the highest that a slice of the plan ever had
    unmerged: frozenset[int] = frozenset()  # the slices that are done on another branch
    renumbers: bool = False

    @property
    def resolutions(self) -> tuple[Resolution, ...]:
        return self.gate_result.resolutions if self.gate_result else ()
