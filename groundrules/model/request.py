"""What a ticket, brief, PRD or spec says, in its author's words and with the place where it says it."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal, NamedTuple

from groundrules.model.evidence import Citation

BRIEF = "brief"  # the name of a source that was given on the command line


class Source(NamedTuple):
    """One file, or text that was typed or piped. `name` is the path in its citations."""

    name: str
    text: str


class Kind(StrEnum):
    PROBLEM = "problem"  # what is wrong or missing today, or why the change is wanted
    GOAL = "goal"  # what is to be true or possible afterwards
    STEP = "step"  # work to do; never a step of a reproduction
    CRITERION = "criterion"  # how to tell that it is done
    CONSTRAINT = "constraint"
    NON_GOAL = "non_goal"
    DECISION = "decision"  # a choice already made, or a solution that the author proposes
    QUESTION = "question"  # left open by the author
    REPRODUCTION = "reproduction"
    CONTEXT = "context"  # all else: background, personas, risks, versions


@dataclass(frozen=True)
class Statement:
    kind: Kind
    text: str  # on one line; code spans stay, other markup and the label go
    citation: Citation
    label: str = ""  # the author's own id for it: FR-001, T012, B-3
    part: str = ""  # the id of the `Part` that it belongs to
    headings: tuple[str, ...] = ()  # those it stands under, outermost first
    is_listed: bool = False  # an item of a list or a row of a table, not a sentence of prose
    is_done: bool = False  # a ticked box
    is_title: bool = False
    item: int = 0  # the line of the outermost list item that it stands in


@dataclass(frozen=True)
class Part:
    """A unit of work as the author divided it: a phase, a story, a section of tasks, or one step of a list."""

    id: str  # unique in the request
    title: str
    citation: Citation
    after: tuple[str, ...] | None = None  # ids of the parts that come first; None where no order is stated
    is_implied: bool = False  # no heading calls it a task or a phase, so listed requirements are work beside it


class Sample(NamedTuple):
    """Code or output that the request quotes."""

    text: str
    citation: Citation
    language: str = ""
    kind: Kind = Kind.CONTEXT  # what it shows: expected output is a criterion, a patch a decision
    part: str = ""
    introduction: str = ""  # the sentence that leads up to it with a colon
    item: int = 0  # as a statement's


@dataclass(frozen=True)
class Request:
    sources: tuple[Source, ...] = ()  # as they are cited
    title: str = ""
    statements: tuple[Statement, ...] = ()  # in the order of the text
    parts: tuple[Part, ...] = ()
    samples: tuple[Sample, ...] = ()
    change: Literal["feature", "change", "fix", ""] = ""  # only where the request says so

    def all(self, *kinds: Kind) -> list[Statement]:
        return [statement for statement in self.statements if statement.kind in kinds]

    def is_heading(self, statement: Statement) -> bool:
        """Tell a title that stands above further text from one that is all that its source says."""
        others = (each for each in self.statements if each is not statement)
        return statement.is_title and any(each.citation.path == statement.citation.path for each in others)

    @property
    def text(self) -> str:
        return "\n\n".join(source.text for source in self.sources)
