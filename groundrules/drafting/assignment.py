"""Holds what a draft is to be made from. The task is written from it, and the reply is verified against it."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from groundrules.flows.gate.context import RepoContext
from groundrules.model.code import Related
from groundrules.model.gate import ANSWERS
from groundrules.model.readiness import GateResult
from groundrules.model.request import Kind, Request, Statement
from groundrules.plans.footprint import Footprints
from groundrules.system import git_index
from groundrules.system.files import resolve_inside
from groundrules.text.display import counted, listing

_WANTED = (Kind.GOAL, Kind.STEP, Kind.CRITERION)


@dataclass(frozen=True)
class Assignment:
    parts: tuple[str, ...]  # the keys of the reply that are asked for: questions, slices, notes or project
    root: Path
    repo_context: RepoContext
    request: Request = field(default_factory=Request)
    requirements: tuple[Statement, ...] = ()  # what the draft has to cover
    gate_result: GateResult | None = None
    standing: Mapping[str, str] = field(default_factory=dict)  # what is settled or written already, by heading
    planned_files: tuple[str, ...] = ()  # those that earlier slices name, which may not exist yet
    remark: str = ""  # what the user wants changed in the last draft
    _shared: set[str] = field(default_factory=set, compare=False, repr=False)  # a field, so that `replace` keeps it

    @property
    def about(self) -> str:
        names = [source.name for source in self.request.sources] or ["the repository"]
        return listing(names) if len(names) < 4 else counted(len(names), "file")

    @property
    def decisive_answers(self) -> list[str]:
        return self.gate_result.decisive_answers if self.gate_result else []

    @cached_property
    def footprints(self) -> Footprints:
        context, own = self.repo_context, frozenset(source.name for source in self.request.sources)
        return Footprints(
            context.tree, context.search, context.evidence, own | (context.tree.files - self.shared_files)
        )

    @cached_property
    def footprint(self) -> list[Related]:
        """List the files that the request touches, as far as the repository shows."""
        work = "\n".join(each.text for each in self.request.all(Kind.GOAL, Kind.STEP, Kind.DECISION))
        return self.footprints.of(work, self.request.text, self.may_name) if self.request.sources else []

    def may_name(self, path: str) -> bool:
        return path not in self.footprints.hidden and not self.is_private(path)

    def is_private(self, path: str) -> bool:
        """Tell whether no task may quote a file: git does not share it, or what it links to."""
        is_own = any(source.name == path for source in self.request.sources)
        if is_own or path == ".git" or os.path.isabs(path) or not os.path.isfile(self.root / path):
            return False
        real = resolve_inside(self.root, path)
        return not (real and {path, real.relative_to(self.root).as_posix()} <= self.shared_files)

    @property
    def shared_files(self) -> set[str]:
        if not self._shared:
            self._shared.update(git_index.shared_files(self.root))
        return self._shared


def requirements_of(request: Request) -> tuple[Statement, ...]:
    """Pick what a request asks for. Where the rules recognise nothing, as in another language, that is its text."""
    own = [each for each in request.statements if not each.is_done and each.citation.path != ANSWERS]
    body = [each for each in own if not request.is_heading(each)]
    wanted = [each for each in body if each.kind in _WANTED] or [each for each in body if each.kind is Kind.CONTEXT]
    return tuple(wanted or (each for each in own if each.kind in _WANTED))
