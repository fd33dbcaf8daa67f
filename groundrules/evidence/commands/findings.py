"""Defines what the detectors hand to the ranking."""

from collections.abc import Callable, Collection
from enum import StrEnum
from typing import NamedTuple

from groundrules.evidence.commands.shell import Call
from groundrules.model.evidence import Citation, Role


class Task(NamedTuple):
    """A named entry of a manifest or task runner. Its body decides what it is for."""

    runner: str
    name: str
    run: str
    body: tuple[str, ...]  # shell text; a dependency is written as the call that would run it
    citation: Citation
    aliases: tuple[str, ...] = ()
    forwards: str | None = None  # what goes before arguments meant for its last command; None if it takes none
    weight: int = 0
    callable: bool = True  # False for one that only other tasks can run, or that needs an argument


class TaskList(NamedTuple):
    """Every task that one of a runner's files gives. A reader that cannot tell them all returns None instead."""

    names: Collection[str]
    included: Collection[str] = ()  # the other files that it draws on; the list holds only if each of them was read
    also_runs: Callable[[str], bool] = lambda name: False  # for names that come from a pattern or a built-in rule


class Candidate(NamedTuple):
    """A command whose role its detector knows."""

    role: Role
    run: str
    citations: tuple[Citation, ...]
    weight: int = 0


class Source(StrEnum):
    GUIDE = "guide"
    CI = "ci"
    README = "readme"


class SeenCommand(NamedTuple):
    """A command line that CI runs or the docs show."""

    call: Call
    cwd: str
    source: Source
    citation: Citation
    gates: bool = False  # CI runs it on pull requests or pushes
    job: str = ""  # the CI job or the guide's section that it is part of
    variables: tuple[str, ...] = ()  # `NAME=value` for each variable that CI sets and a local run needs too
    output: str = ""  # the file that CI sends its output to
