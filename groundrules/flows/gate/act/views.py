"""The one shape in which the checks of act mode read a plan or a SPEC."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from groundrules.flows.gate.act.names import paths_in
from groundrules.model.evidence import Citation
from groundrules.model.gate import Quote
from groundrules.text.words import headline


class Form(Enum):
    PLAN = auto()  # a slice plan
    SPEC = auto()  # B-ids, and slices that list those that they cover
    OTHER = auto()  # any other spec: its parts owe neither ids nor criteria


class Goal(NamedTuple):
    label: str  # `G2` for the second goal of a plan that numbers none
    text: str
    citation: Citation
    is_labelled: bool = True  # by its author
    is_forbidden: bool = False  # an outcome that must not occur, which needs no slice of its own


class File(NamedTuple):
    path: str
    citation: Citation
    is_new: bool = False  # marked so
    is_leaving: bool = False  # marked as one that the slice deletes or moves


@dataclass(frozen=True)
class SliceView:
    name: str  # `slice-2`, `F0` or `part-3`
    title: str
    citation: Citation
    text: str = ""  # what it does
    background: str = ""  # its reason, tests and notes
    covers: tuple[str, ...] = ()  # the labels of the goals that it claims
    files: tuple[File, ...] = ()
    deps: tuple[str, ...] = ()  # names
    criteria: tuple[Quote, ...] = ()
    is_trivial: bool = False
    is_started: bool = False
    is_finished: bool = False

    @property
    def quote(self) -> Quote:
        return Quote(self.citation, f"{self.name}: {headline(self.title or self.text)}".removesuffix(": "))

    @property
    def wording(self) -> str:
        return "\n".join([self.title, self.text, *(criterion.text for criterion in self.criteria)])


@dataclass(frozen=True)
class PlanView:
    path: str
    form: Form
    goals: tuple[Goal, ...] = ()
    slices: tuple[SliceView, ...] = ()
    open_assumptions: tuple[str, ...] = ()  # `system.yaml.line_of` finds their lines
    created_at: str = ""

    @property
    def unfinished(self) -> list[SliceView]:
        return [slice_ for slice_ in self.slices if not slice_.is_finished]

    @property
    def paths(self) -> list[str]:
        """List the paths whose changes matter: those of unfinished slices and of open assumptions."""
        assumed = [path for text in self.open_assumptions for path in paths_in(text)]
        return list(dict.fromkeys([file.path for slice_ in self.unfinished for file in slice_.files] + assumed))
