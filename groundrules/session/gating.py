"""A session of the `gate` command."""

import hashlib
import json
import os
from collections.abc import Collection, Mapping
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from groundrules.flows.flow import Flow
from groundrules.flows.gate import front_matter, gate_input
from groundrules.flows.gate.flow import GateFlow
from groundrules.flows.gate.gate_input import GateInput
from groundrules.flows.init.flow import FLOW as INIT
from groundrules.model.evidence import Progress
from groundrules.model.readiness import Mode
from groundrules.model.request import Source
from groundrules.plans.file import stored
from groundrules.request import formats
from groundrules.session import plans
from groundrules.session.assisted import AssistedSession
from groundrules.session.gate.gate import Gate
from groundrules.session.gate.gatekeeper import Gatekeeper
from groundrules.session.outcome import Stop
from groundrules.system.errors import UsageError
from groundrules.system.files import resolve_inside
from groundrules.text.masking import masked

if TYPE_CHECKING:
    from groundrules.session.gate.assistant import Assistant


@dataclass(frozen=True)
class Submission:
    """What `gate` was started on. It is saved with the answers, since a pipe cannot be read twice."""

    sources: tuple[Source, ...]
    mode: Mode | None = None
    path: str = ""  # where it is one file of the repository

    @classmethod
    def of(cls, root: Path, sources: tuple[Source, ...], mode: Mode | None) -> "Submission":
        """Raises what reading it would, before any scan or screen."""
        real = resolve_inside(root, sources[0].name) if len(sources) == 1 else None
        is_file = real and os.path.isfile(real) and real == root / sources[0].name
        submission = cls(sources, mode, sources[0].name * bool(is_file))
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
        """A plan is judged in act mode unless told otherwise, and all else at intake."""
        if not self.is_plan:
            return gate_input.of_sources(self.sources, self.mode or "intake")
        if len(self.sources) > 1:
            raise UsageError("a plan is judged alone; give one plan, or add --each")
        [source] = self.sources
        return gate_input.of_plan_file(stored(source.name, source.text.encode()).plan, source, self.mode or "act")


class GateSession(AssistedSession):
    keeper: Gatekeeper

    def __init__(
        self,
        root: Path,
        submission: Submission,
        progress: Progress,
        *,
        read_only: bool,
        keeps_answers: bool,
        assistant: "Assistant | None" = None,
    ):
        self.submission, self._keeps_answers, self.assistant = submission, keeps_answers, assistant
        self._gate_input = submission.gate_input()
        super().__init__(root, INIT, progress, read_only=read_only, needs_record=False)  # its own flow needs the scan
        self.unfinished.subject = asdict(submission)

    @property
    def state_file(self) -> str:
        digest = hashlib.sha256(json.dumps([self._gate_input.id, self._gate_input.mode]).encode()).hexdigest()
        return f"gate-{digest[:12]}.json"

    @property
    def doing(self) -> str:
        return f"gate: {self._gate_input.request.title or self.submission.sources[0].name}"

    def read_repository(self, progress: Progress = lambda stage: None) -> None:
        super().read_repository(progress)
        if self.keeper is None:
            progress("Holding the request against the repository")
            gate = Gate(self.root, self.evidence, self.warnings, self._keeps_answers)
            self.keeper = Gatekeeper(gate, self._gate_input, self.submission.path or None)
        self.consult()

    def take_answers(self, entries: Mapping[str, Any], file_name: str) -> None:
        super().take_answers(self.take_gate_answers(entries, file_name), file_name)

    def _stop_past_the_gate(self, confirms: bool) -> Stop:
        return Stop.REVIEW if confirms and (self.changes() or self.propose().offers) else Stop.END

    def _own_flow(self) -> Flow:
        submission = self.submission
        is_spec = not submission.is_plan and front_matter.is_spec(submission.sources[0].text)
        return GateFlow(
            self.keeper.gate_result,
            self._gate_input.request.title,
            plans.reader(self.root),
            plans.today(),
            plan_path=submission.path * submission.is_plan,
            spec_path=submission.path * is_spec,
        )

    def _is_recorded(self, question_id: str) -> bool:
        return question_id in self._record.answers

    def _holds_the_answers(self, written: Collection[str]) -> bool:
        return True
