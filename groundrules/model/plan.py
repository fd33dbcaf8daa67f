"""A slice plan as it was read. Field names are the file's own."""

from dataclasses import dataclass, field
from typing import NamedTuple

CLASSES = ("trivial", "standard", "complex")
FINISHED = ("done", "superseded")


class Choice(NamedTuple):
    key: str
    label: str


@dataclass(frozen=True)
class PlanQuestion:
    id: str = ""
    text: str = ""
    description: str = ""
    options: tuple[Choice, ...] = ()
    recommended: str = ""
    answer: str = ""


@dataclass(frozen=True)
class Slice:
    num: int = 0
    id: str = ""
    title: str = ""
    complexity: str = ""
    what: str = ""
    why: str = ""
    files: tuple[str, ...] = ()
    deps: tuple[int, ...] = ()
    done_when: tuple[str, ...] = ()
    tests: str = ""
    effort: str = ""
    risk: str = ""
    decisions_notes: str = ""
    questions: tuple[PlanQuestion, ...] = ()
    execution_status: str = ""
    approval_status: str = ""
    comment: str = ""
    line: int | None = field(default=None, compare=False)


@dataclass(frozen=True)
class Plan:
    """Its text values are `system.yaml.Scalar`s where they came from a file, so `line_of` finds them."""

    id: str = ""
    title: str = ""
    status: str = ""
    created_at: str = ""
    problem: str = ""
    goals: tuple[str, ...] = ()
    constraints: tuple[str, ...] = ()
    slices: tuple[Slice, ...] = ()
    questions: tuple[PlanQuestion, ...] = ()
    open_assumptions: tuple[str, ...] = ()
    description: str = ""
    schema_version: str = ""
    version: int = 0
    phase: str = ""  # the number of the roadmap's phase that it builds
    source: tuple[str, ...] = ()  # the files of its request
    fingerprint: tuple[str, ...] = ()  # hashes of its request, as `plans.fingerprint` reads them
    readiness: str = ""
    readiness_report: str = ""
    premises: tuple[tuple[str, str], ...] = ()  # the critique's assumptions: the text and the status of each

    @property
    def is_closed(self) -> bool:
        """Tell whether it was completed as a whole. Once a slice is marked done, the slices decide instead.

        A merge can put an open slice into a plan that another branch has completed.
        """
        return self.status == "completed" and all(piece.execution_status != "done" for piece in self.slices)


class Fault(NamedTuple):
    """`field` is a path such as `slices[0].why`. A missing field has the line of its slice or section."""

    field: str
    line: int | None
    message: str
    fix: str


@dataclass(frozen=True)
class Verdict:
    errors: tuple[Fault, ...] = ()
    warnings: tuple[Fault, ...] = ()

    @property
    def valid(self) -> bool:
        return not self.errors
