"""Connects a pure flow to one run: what it was started on, what is read for it, and what follows its write."""

from collections.abc import Collection, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from groundrules.flows import registry
from groundrules.flows.flow import Flow
from groundrules.model.evidence import Command, Progress
from groundrules.model.interview import Answer
from groundrules.model.proof import Proof
from groundrules.model.proposal import Change
from groundrules.session import record

if TYPE_CHECKING:
    from groundrules.drafting.assignment import Assignment
    from groundrules.model.request import Source
    from groundrules.session.session import Session


class CheckScript(NamedTuple):
    """A script that the flow writes, and that the user is offered to run."""

    command: Command
    caveat: str  # why it may fail with nothing wrong


class Setup:
    """Serves as it is for a flow that needs only the evidence. A flow with more inputs overrides what differs."""

    reads_repository = True
    has_questions = True  # without, the run ends as soon as there is nothing to confirm
    writes_record = True  # so the record's folder has to be checked out
    has_draft = False  # an agent can draft for it, so it overrides `draft_sources` and `assignment`
    drafted_questions: tuple[str, ...] = ()  # the starts of the ids that a redraft asks again; the first is a whole id
    nothing_to_draft = ""  # what to do, where `draft_sources` gives None

    def __init__(self, name: str, *, needs_record: bool = True) -> None:
        """Without `needs_record`, a record that cannot be read is a warning instead of an error."""
        self.name, self.needs_record = name, needs_record

    @property
    def state_file(self) -> str:
        """Name the saved interview: `<flow>.json`, or `<flow>-<digest>.json` for a flow with a subject."""
        return f"{self.name}.json"

    @property
    def subject(self) -> dict[str, Any]:
        """Give what the run was started on, in the fields that the flow's row lists."""
        return {}

    def read_inputs(self, session: "Session", progress: Progress) -> None:
        """Read what the flow needs besides the evidence. This follows every scan."""

    def flow(self, session: "Session") -> Flow:
        """Give the flow with its inputs; the same object for as long as they do not change."""
        return registry.load(self.name)

    def doing(self, session: "Session") -> str:
        """Say what the run is about, where that is more than the repository."""
        return ""

    def sources(self, session: "Session") -> Sequence["Source"]:
        """Give the texts that can be cited although they may be no files of the repository."""
        return ()

    def draft_sources(self, session: "Session") -> "tuple[Source, ...] | None":
        """Give the texts to draft from, or None while there is nothing to draft. When they change, a draft is due."""
        return None

    def lacks_draft(self, session: "Session") -> bool:
        """Tell whether a draft is wanted even though nobody has asked for a new one."""
        return True

    def assignment(self, session: "Session") -> "Assignment":
        raise NotImplementedError

    def after_redraft(self, session: "Session", earlier: Mapping[str, Answer]) -> None:
        """Carry over what still applies of the answers that the new draft has displaced."""

    def enter(self, session: "Session", question_id: str, answer: Answer) -> None:
        session.enter(question_id, answer)

    def take_answers(self, session: "Session", entries: Mapping[str, Any], file_name: str) -> None:
        session.match_answers(entries, file_name)

    def cancelling_answers(self, session: "Session") -> list[str]:
        """Give the ids of the answers that have cancelled the run."""
        return []

    def holds_answers(self, session: "Session", written: Collection[str]) -> bool:
        """Tell whether these files hold the answers, so that the saved interview can go."""
        return record.PATH in written

    def after_write(self, session: "Session", changes: Sequence[Change]) -> None:
        """Keep what has to be known later about this write."""

    def check_script(self, session: "Session") -> CheckScript | None:
        return None

    def keeps_proof(self, session: "Session", command: Command, proof: Proof) -> bool:
        """Tell whether the result of running a command is saved for later runs."""
        return True
