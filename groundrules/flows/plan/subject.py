"""Holds what a plan is made from, besides the evidence and the answers."""

from collections.abc import Callable
from dataclasses import dataclass

from groundrules.model.code import Search, StoreOrEntryPoint
from groundrules.model.readiness import GateResult
from groundrules.model.request import Source
from groundrules.plans.paths import Tree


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
