"""Describes a project for `start`. Every text is the user's or their document's unless it is among `drafted`."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from groundrules.model.evidence import Citation

ProjectKind = Literal["software", "marketing", "design", "research"]
Depth = Literal["quick", "standard", "deep"]


@dataclass(frozen=True)
class Requirement:
    text: str  # on one line
    citation: Citation | None = None  # None where it was typed
    criteria: tuple[str, ...] = ()  # those that the document gives for it
    area: str = ""  # the document's own heading for it, where that names a feature or a domain
    milestone: str = ""  # the name of the document's own phase or milestone for it
    said: tuple[str, ...] = ()  # the user's own words, where a draft has reworded them
    id: str = ""  # the document's own, such as FR-1
    rank: int = 0  # orders it within its phase, where a document or a draft lists it there


class Milestone(NamedTuple):
    """Describes a phase that a document or a draft gives."""

    name: str
    goal: str = ""
    criteria: tuple[str, ...] = ()


class Excerpt(NamedTuple):
    """Names a section of the document of which some or all has reached no field."""

    heading: str
    citation: Citation
    lines: tuple[str, ...]  # as they were written
    is_partly_taken: bool = False


class Component(NamedTuple):
    name: str
    purpose: str
    requirements: tuple[str, ...]  # their texts, since an edit renumbers them


class Decision(NamedTuple):
    subject: str
    rationale: str
    outcome: str


@dataclass(frozen=True)
class Project:
    name: str = ""
    description: str = ""
    users: str = ""
    value: str = ""
    problem: str = ""
    differentiators: str = ""
    risks: tuple[str, ...] = ()
    kind: ProjectKind = "software"
    requirements: tuple[Requirement, ...] = ()  # R1, R2 and so on, in this order
    milestones: tuple[Milestone, ...] = ()
    out_of_scope: tuple[str, ...] = ()
    constraints: tuple[str, ...] = ()
    assets: tuple[str, ...] = ()  # what exists already: a repository, designs, content
    timeline: str = ""
    stack: tuple[str, ...] = ()  # names, each with its version where one is given: "Python 3.12", "FastAPI"
    architecture: str = ""
    key_decisions: tuple[str, ...] = ()  # tools and methods, in the user's words
    deploy_target: str = ""
    platforms: tuple[str, ...] = ()  # of marketing
    devices: tuple[str, ...] = ()  # of design
    deliverable: str = ""  # of research
    decisions: tuple[Decision, ...] = ()  # the rows of the Key Decisions table
    citations: Mapping[str, Citation] = field(default_factory=dict)  # by field, for those that a document gave
    is_by_layout: bool = False  # the requirements stood under headings that are not known
    rest: tuple[Excerpt, ...] = ()
    # Only a draft fills the rest. Its design is a proposal, and is written as one.
    proposed_stack: tuple[str, ...] = ()
    approach: str = ""
    components: tuple[Component, ...] = ()
    data: tuple[str, ...] = ()
    drafted: Mapping[str, tuple[Citation, ...]] = field(default_factory=dict)  # an agent's texts, and what they cover
    unreviewed: tuple[str, ...] = ()  # the drafted parts that nobody has seen


@dataclass(frozen=True)
class Phase:
    name: str
    goal: str
    requirements: tuple[int, ...]  # their numbers, from 1
    roles: tuple[str, ...]  # agents that the repository defines
    criteria: tuple[str, ...]
    plans: int = 1  # `plan --phase` makes one plan of a whole phase
