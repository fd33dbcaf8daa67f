"""What a plan is made from, besides the evidence and the answers."""

import functools
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from groundrules.flows.plan.format import own_keys
from groundrules.flows.plan.format.reading import parse
from groundrules.flows.plan.paths import Tree
from groundrules.model.code import Landmark, Search
from groundrules.model.plan import Plan
from groundrules.model.readiness import Standing
from groundrules.model.request import Source
from groundrules.system import yaml
from groundrules.system.text import decode
from groundrules.system.yaml_edit import revised

FOLDER = ".wipnote/plans"


@dataclass(frozen=True)
class Subject:
    sources: tuple[Source, ...]
    files: tuple[str, ...]  # the names of those sources that are files
    tree: Tree
    search: Search
    stores: tuple[Landmark, ...]
    entry_points: tuple[Landmark, ...]
    read: Callable[[str], bytes | None]  # a file as it was when it was first asked for
    today: str
    revises: str = ""  # the path of the plan that the work goes into, where there is one already
    out: str = ""
    is_amending: bool = False  # the user asked to revise it, so its slices are shown for review
    instructions: str = ""  # AGENTS.md, or the draft of it where there is none
    only: int | None = None  # the one slice to interview again
    phase: int | None = None  # of the roadmap, whose kickoff has been through the intake already
    standing: Standing | None = None  # of the request, with the gate


@dataclass(frozen=True)
class Stored:
    """A plan file. `data` is shared: copy it before changing it."""

    path: str
    content: bytes
    text: str
    data: Any
    plan: Plan

    def saved(self, wanted: Any) -> str:
        """Its text edited in place to hold `wanted`, with the next version if that is a change."""
        if own_keys.of(wanted) != own_keys.of(self.data):
            wanted = own_keys.with_copy(wanted)
        if revised(self.text, self.path, wanted) == self.text:
            return self.text
        return revised(self.text, self.path, wanted | {"meta": wanted["meta"] | {"version": self.plan.version + 1}})


@functools.lru_cache(maxsize=8)
def stored(path: str, content: bytes) -> Stored:
    text = decode(content, path)
    data = own_keys.restored(yaml.load(text, path))
    return Stored(path, content, text, data or {}, parse(data, path))
