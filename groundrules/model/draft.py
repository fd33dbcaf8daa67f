"""Describes what an agent is asked to draft, and what is left of its reply once that is verified."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from groundrules.model.evidence import Citation
from groundrules.model.gate import Finding, Quote
from groundrules.model.plan import PlanQuestion
from groundrules.model.request import Source


class Task(NamedTuple):
    prompt: str
    schema: dict[str, Any]  # a strict JSON Schema of the reply
    files: tuple[str, ...] = ()  # the likeliest to matter, which choose the packages to copy from a large repository


@dataclass(frozen=True)
class DraftedSlice:
    title: str
    what: str = ""
    files: tuple[str, ...] = ()  # to change or to create
    callers: tuple[Quote, ...] = ()  # code that depends on what changes
    deps: tuple[int, ...] = ()  # places in the draft, from 0
    done_when: tuple[str, ...] = ()
    tests: str = ""
    effort: str = ""
    risk: str = ""
    covers: tuple[Citation, ...] = ()  # the lines of the request that it delivers
    new_names: tuple[str, ...] = ()  # those that were taken to be new without being declared so
    question: PlanQuestion | None = None  # the design question of a complex slice


class DraftedNote(NamedTuple):
    """A line for AGENTS.md."""

    section: str
    text: str
    evidence: tuple[Quote, ...]


class DraftedLine(NamedTuple):
    text: str
    covers: tuple[Citation, ...] = ()  # the lines of the request that say it


class DraftedRequirement(NamedTuple):
    text: str
    covers: tuple[Citation, ...]
    criteria: tuple[str, ...] = ()


class DraftedPhase(NamedTuple):
    name: str
    goal: str
    requirements: tuple[int, ...]  # their numbers, from 1
    success: tuple[str, ...]


class DraftedComponent(NamedTuple):
    name: str
    purpose: str
    requirements: tuple[int, ...]


@dataclass(frozen=True)
class DraftedProject:
    sources: tuple[Source, ...]  # what it was drafted from
    requirements: tuple[DraftedRequirement, ...] = ()
    phases: tuple[DraftedPhase, ...] = ()
    fields: Mapping[str, tuple[DraftedLine, ...]] = field(default_factory=dict)  # by their names in `Project`
    components: tuple[DraftedComponent, ...] = ()
    background: tuple[Citation, ...] = ()  # the lines of the request that ask for nothing

    @property
    def covered(self) -> set[Citation]:
        lines = (at for lines in self.fields.values() for line in lines for at in line.covers)
        return {*lines, *(at for each in self.requirements for at in each.covers), *self.background}


class Rejected(NamedTuple):
    subject: str
    why: str


@dataclass(frozen=True)
class Draft:
    by: str  # who drafted it, as it is said on screen
    findings: tuple[Finding, ...] = ()
    false_alarms: tuple[tuple[str, Quote], ...] = ()  # the id of a rule's finding, and the words that answer it
    slices: tuple[DraftedSlice, ...] = ()
    notes: tuple[DraftedNote, ...] = ()
    project: DraftedProject | None = None
    rejected: tuple[Rejected, ...] = ()
    uncovered: tuple[Citation, ...] = ()  # the requirements of the request that no part of it delivers
    has_read_meaning: bool = False  # it holds a list of questions, even an empty one

    @property
    def has_work(self) -> bool:
        return bool(self.slices or self.notes or (self.project and self.project.requirements))
