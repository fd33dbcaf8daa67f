"""Holds the inputs of `start`, besides the evidence and the answers."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from groundrules.flows.start.scaffolding.workspace import Workspace
from groundrules.interview.bank import Situation
from groundrules.model.evidence import Evidence
from groundrules.model.interview import Answers
from groundrules.model.kickoff import Project
from groundrules.model.proposal import Proposal
from groundrules.model.request import Source

PROJECT, ROADMAP, STATE = PLANNING = tuple(f".planning/{name}.md" for name in ("PROJECT", "ROADMAP", "STATE"))
EXISTING = "planning.existing"
FEATURES, STACK, SUMMARY = (f"requirements.{name}" for name in ("features", "stack", "summary"))
KICKOFF = ("vision.", "requirements.", "preferences.", "roadmap.")  # the starts of the ids behind those files


@dataclass(frozen=True)
class Subject:
    document: Source | None  # given with --from
    files: Sequence[str]
    read: Callable[[str], bytes | None]  # a file as it was when it was first asked for
    today: str
    propose_instructions: Callable[[Evidence, Answers], Proposal]  # what `init` would write
    own_text: Callable[[Evidence, str], str]  # an instruction file without the lines that `init` wrote
    is_short: bool = False  # a person answers, who is asked only what is unknown and costly

    @property
    def is_planned(self) -> bool:
        return any(self.read(path) is not None for path in PLANNING)


@dataclass(frozen=True)
class StartContext(Situation):
    """Gives the bank's conditions and fillers the project as the answers before a question left it."""

    subject: Subject
    project: Project
    pitch: str = ""  # where it was typed, and is no document
    is_imported: bool = False

    @property
    def is_restart(self) -> bool:
        return self.subject.is_planned and self.just_asked(EXISTING, "restart")

    @property
    def workspace(self) -> Workspace:
        return Workspace(self.project, self.evidence, self.subject.files, self.subject.read)
