"""Sets up the `gate` command: the gate, in front of a flow that only writes its verdict down."""

import hashlib
import json
import os
from collections.abc import Collection, Mapping
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from groundrules.flows.gate import front_matter, gate_input
from groundrules.flows.gate.flow import GateFlow
from groundrules.flows.gate.gate_input import GateInput
from groundrules.model.evidence import Progress
from groundrules.model.readiness import Mode
from groundrules.model.request import Source
from groundrules.plans.file import stored
from groundrules.request import formats
from groundrules.session import plans
from groundrules.session.gate.gate import Gate
from groundrules.session.gate.gatekeeper import Gatekeeper
from groundrules.session.gate.stage import GateStage
from groundrules.session.session import Session
from groundrules.session.setup import Setup
from groundrules.system.errors import UsageError
from groundrules.system.files import resolve_inside
from groundrules.text.masking import masked

if TYPE_CHECKING:
    from groundrules.drafting.assignment import Assignment


@dataclass(frozen=True)
class Submission:
    """Holds what `gate` was started on. It is saved with the answers, since a pipe cannot be read twice."""

    sources: tuple[Source, ...]
    mode: Mode | None = None
    path: str = ""  # where it is one file of the repository

    @classmethod
    def of(cls, root: Path, sources: tuple[Source, ...], mode: Mode | None) -> "Submission":
        """Make one, and raise now what reading it would raise after the scan."""
        real = resolve_inside(root, sources[0].name) if len(sources) == 1 else None
        is_file = real and os.path.isfile(real) and real == root / sources[0].name
        submission = cls(sources, mode, sources[0].name if is_file else "")
        if submission.is_plan:
            submission.gate_input()
        return submission

    @classmethod
    def parse(cls, data: Mapping[str, Any]) -> "Submission":
        return cls(tuple(Source(str(name), masked(text)) for name, text in data["sources"]), data["mode"], data["path"])

    @property
    def is_plan(self) -> bool:
        return any(map(formats.is_plan, self.sources))

    def gate_input(self) -> GateInput:
        """Read it for the gate. Unless a mode is given, a plan is judged for building and all else for planning."""
        if not self.is_plan:
            return gate_input.of_sources(self.sources, self.mode or "intake")
        if len(self.sources) > 1:
            raise UsageError("a plan is judged alone; give one plan, or add --each")
        [source] = self.sources
        return gate_input.of_plan_file(stored(source.name, source.text.encode()).plan, source, self.mode or "act")


class GateSetup(Setup):
    has_questions = False
    has_draft = True

    def __init__(self, submission: Submission, *, keeps_answers: bool = True) -> None:
        super().__init__("gate", needs_record=False)
        self._submission, self._keeps_answers = submission, keeps_answers
        self._gate_input = submission.gate_input()
        self._flow: GateFlow | None = None

    @property
    def state_file(self) -> str:
        digest = hashlib.sha256(json.dumps([self._gate_input.id, self._gate_input.mode]).encode()).hexdigest()
        return f"gate-{digest[:12]}.json"

    @property
    def subject(self) -> dict[str, Any]:
        return asdict(self._submission)

    def read_inputs(self, session: Session, progress: Progress) -> None:
        self._flow = None
        if session.gate is None:
            progress("Checking the request against the repository")
            gate = Gate(session.root, session.evidence, session.warnings, self._keeps_answers)
            keeper = Gatekeeper(gate, self._gate_input, self._submission.path or None)
            session.gate = GateStage(keeper, session.store)

    def draft_sources(self, session: Session) -> tuple[Source, ...]:
        return self._submission.sources

    def assignment(self, session: Session) -> "Assignment":
        assert session.gate
        return session.gate.keeper.assignment()

    def flow(self, session: Session) -> GateFlow:
        assert session.gate
        if self._flow is None or self._flow.gate_result is not session.gate.result:
            submission = self._submission
            is_spec = not submission.is_plan and front_matter.is_spec(submission.sources[0].text)
            self._flow = GateFlow(
                session.gate.result,
                self._gate_input.request.title,
                plans.reader(session.root),
                plans.today(),
                plan_path=submission.path if submission.is_plan else "",
                spec_path=submission.path if is_spec else "",
            )
        return self._flow

    def doing(self, session: Session) -> str:
        return f"gate: {self._gate_input.request.title or self._submission.sources[0].name}"

    def take_answers(self, session: Session, entries: Mapping[str, Any], file_name: str) -> None:
        assert session.gate
        session.drafting.consult()
        session.match_answers(session.gate.take_answers(entries, file_name), file_name)

    def holds_answers(self, session: Session, written: Collection[str]) -> bool:
        return True
