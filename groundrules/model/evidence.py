"""Defines what a repository says about itself, with the place where it says it."""

import shlex
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import TYPE_CHECKING, Literal, NamedTuple

from groundrules.model.companion import Companion
from groundrules.model.instructions import Finding, InstructionFile
from groundrules.model.team import Team

if TYPE_CHECKING:
    from groundrules.model.draft import Draft

Progress = Callable[[str], None]  # hears of each stage of a scan as it begins

# The values of a fact's `detail` that have a meaning of their own.
AUTOMATIC, BY_CI = "sets the versions and writes the changelog", "publishes"
PINNED, OLDEST = "pinned", "oldest supported"
PUBLISHED = "named in the manifest"
DISPUTED = "disputed"
LINK = "link"
WORKSPACE_MEMBER = "member"


class Role(StrEnum):
    """What a command is for, in the order in which they are shown."""

    INSTALL = "install"
    BUILD = "build"
    DEV = "dev"
    TEST = "test"
    TEST_ONE = "test_one"
    TEST_PACKAGE = "test_package"
    TEST_E2E = "test_e2e"
    LINT = "lint"
    FIX = "fix"  # the linter, told to rewrite what it can
    FORMAT = "format"
    TYPECHECK = "typecheck"
    CHECK = "check"
    GENERATE = "generate"
    CI = "ci"  # one of the checks that a pull request must pass; a folder may have many


CHECKING = (Role.TEST, Role.LINT, Role.TYPECHECK)  # the roles that prove a change


class Field(StrEnum):
    """What a fact is about. A field without a fact is unknown."""

    NAME = "name"
    PURPOSE = "purpose"
    STACK = "stack"
    MANIFEST = "manifest"
    MANAGER = "manager"
    RUNTIME = "runtime"
    ARCHITECTURE = "architecture"
    TOOL = "tool"
    PACKAGE = "package"
    README = "readme"
    GUIDE = "guide"
    RULES = "rules"
    DONE = "done"
    REQUIRES = "requires"
    GATE = "gate"
    ISOLATION = "isolation"
    HISTORY = "history"
    COMMITS = "commits"
    BRANCHES = "branches"
    AI_POLICY = "ai_policy"
    DEPENDENCIES = "dependencies"
    RELEASE = "release"
    PLANNING = "planning"
    PRIORITIES = "priorities"
    ENVIRONMENT = "environment"
    GENERATED = "generated"
    VENDORED = "vendored"
    OUTPUT = "output"
    TRANSLATIONS = "translations"  # a file that they are made from, or the service that the docs link to
    SETUP = "setup"  # a step from a clone to a project that runs; they are in order
    RECIPE = "recipe"  # a command that some kind of change calls for
    MIGRATION = "migration"  # the command that writes one
    GUIDE_COMMAND = "guide_command"  # one that a guide teaches, and that fills no role
    COMPANION = "companion"  # files that change together
    MAP = "map"  # a main package, service or folder
    READING = "reading"  # a guide to read before some kind of work
    BASE_BRANCH = "base_branch"
    POLICY = "policy"  # the terms on which a contribution is taken
    RULE_CANDIDATE = "rule_candidate"  # it is written only if the user ticks it
    HINT = "hint"  # not enough to write a line; it selects a question or fills an option


class Citation(NamedTuple):
    path: str
    line: int | None = None

    @classmethod
    def of_commits(cls, ids: Iterable[str]) -> "Citation":
        """Cite these commits of the history. No file of a repository has a path like this one."""
        return cls(f".git/{' '.join(ids)}")

    @property
    def commits(self) -> list[str]:
        return self.path.removeprefix(".git/").split() if self.path.startswith(".git/") else []

    def __str__(self) -> str:
        return ".git" if self.commits else f"{self.path}:{self.line}" if self.line else self.path

    @property
    def spoken(self) -> str:
        """Return it as people read it, since the commit history is cited as `.git`."""
        return "git history" if str(self) == ".git" else str(self)


@dataclass(frozen=True)
class Fact:
    field: Field
    value: str
    citations: tuple[Citation, ...]
    detail: str = ""
    corrects: str = ""  # the id of the fact that the user replaced with this one

    @property
    def id(self) -> str:
        return self.corrects or f"{self.field}:{self.value}"


class Package(NamedTuple):
    """The root, or a folder that is a project of its own."""

    folder: str
    ecosystems: frozenset[str] = frozenset()  # those that have a manifest in it
    workspace: str = ""  # the folder of the package that has it as a member


class Reach(NamedTuple):
    """One step of a command, and where that works."""

    role: Role
    path: str  # what its arguments name, or else its folder; empty for members that were not found
    language: str = ""  # empty if nothing shows one
    is_partial: bool = False  # it was sent to one part of the project


@dataclass(frozen=True)
class Command:
    role: Role
    run: str
    citations: tuple[Citation, ...]
    cwd: str = "."
    covers: frozenset[Role] = frozenset()  # all that it does, which can be more than its role
    body: tuple[str, ...] = ()  # for a task, the shell text behind its name
    manager: str = ""  # set where lockfiles disagree: the command holds only for this package manager
    picked: bool = True  # the best for its role, or for its role in a second language; else a runner-up
    attested: bool = True  # the project clearly works with it; else it merely exists
    tied: bool = False  # nothing in the repository puts it before or after a rival
    corrects: str = ""  # the id of the command that the user replaced with this one
    reaches: frozenset[Reach] = field(default=frozenset(), compare=False)
    only_checks: bool = field(default=True, compare=False)  # it ends by itself, and rewrites no source

    @property
    def id(self) -> str:
        return self.corrects or f"{self.role}:{self.line}"

    @property
    def line(self) -> str:
        """Return the command as it is typed at the root."""
        return self.run if self.cwd == "." else f"cd {shlex.quote(self.cwd)} && {self.run}"


class EvidenceRow(NamedTuple):
    """One row of the evidence pane."""

    id: str
    label: str
    value: str
    citations: tuple[Citation, ...]
    status: str = ""  # the last run, and what the user did to it
    command: Command | None = None
    note: str = ""


class Problem(NamedTuple):
    """A file that was passed over, and why."""

    citation: Citation
    cause: str

    def __str__(self) -> str:
        return f"{self.citation}: {self.cause}"


@dataclass(frozen=True)
class Evidence:
    folder: str
    state: Literal["empty", "existing"]
    is_git: bool = False
    branch: str = ""
    facts: tuple[Fact, ...] = ()
    commands: tuple[Command, ...] = ()  # by role, best first
    packages: tuple[Package, ...] = ()  # the root first
    companions: tuple[Companion, ...] = ()  # best first
    history_gap: str = ""  # why there is no telling what changes together, as a sentence
    instructions: tuple[InstructionFile, ...] = ()
    settings: tuple[InstructionFile, ...] = ()  # the agents' own, where they name files to load
    ignored: frozenset[str] = frozenset()  # of the paths that `init` may write, those that git ignores
    not_checked_out: frozenset[str] = frozenset()  # the files that a sparse checkout leaves out
    hosts: tuple[str, ...] = ()  # the agents whose files are present
    can_link: bool = True  # symbolic links work in this checkout
    findings: tuple[Finding, ...] = ()
    line_roles: Mapping[str, frozenset[str]] = field(default_factory=dict)  # an instruction line → its commands' roles
    problems: tuple[Problem, ...] = ()
    written: Mapping[str, Mapping[str, str]] = field(default_factory=dict)  # path → slot → the line we wrote
    team: Team = field(default_factory=Team)
    draft: "Draft | None" = None  # what the user's agent made of all this, verified

    def all(self, *fields: Field) -> list[Fact]:
        return [fact for fact in self.facts if fact.field in fields]

    def first(self, field: Field, value: str | None = None) -> Fact | None:
        return next((fact for fact in self.all(field) if value in (None, fact.value)), None)

    @property
    def kept_companions(self) -> list[Companion]:
        """List the companions whose facts the user has not dropped."""
        subjects = {fact.value for fact in self.all(Field.COMPANION)}
        return [companion for companion in self.companions if companion.subject in subjects]

    def commands_for(self, role: Role, cwd: str = ".") -> list[Command]:
        return [command for command in self.commands if command.role == role and command.cwd == cwd]

    def command(self, role: Role, cwd: str = ".") -> Command | None:
        return next(iter(self.commands_for(role, cwd)), None)

    def instruction_file(self, path: str) -> InstructionFile | None:
        return next((file for file in (*self.instructions, *self.settings) if file.path == path), None)

    @property
    def name(self) -> str:
        return fact.value if (fact := self.first(Field.NAME)) else self.folder
