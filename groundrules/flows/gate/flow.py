"""Proposes what the gate's verdict leaves in the repository: fields in a plan or SPEC, and shared decisions."""

import copy
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from groundrules.flows.flow import Flow
from groundrules.flows.gate import front_matter, report
from groundrules.interview.bank import Situation
from groundrules.model.document import Document, Line
from groundrules.model.interview import Question, Round, Topic
from groundrules.model.proposal import Change, Proposal
from groundrules.model.readiness import GateResult
from groundrules.plans import gate_answers
from groundrules.plans.file import stored
from groundrules.system.errors import FileError
from groundrules.text.encoding import decode, encode, split_lines


@dataclass(frozen=True)
class GateFlow(Flow):
    gate_result: GateResult
    title: str
    read: Callable[[str], bytes | None]
    today: str
    plan_path: str = ""  # the file that takes the readiness fields, where there is one
    spec_path: str = ""

    def rounds(self, situation: Situation) -> list[Round]:
        return []

    def question(self, question_id: str, situation: Situation) -> Question | None:
        return gate_answers.share_question(question_id, self.gate_result.resolutions)

    def topics(self, situation: Situation) -> list[Topic]:
        asked = (
            self.question(gate_answers.SHARE + resolution.id, situation) for resolution in self.gate_result.resolutions
        )
        return [Topic(question, True, True) for question in asked if question]

    def records(self, question_id: str, situation: Situation) -> bool:
        return False

    def proposal(self, situation: Situation) -> Proposal:
        text = report.text(self.gate_result, self.title, [])
        shown = Document("the report", tuple(Line(line, "gate") for line in split_lines(text)), text, {}, is_aside=True)
        try:
            changes, notes = self._fields(), [report.summary(self.gate_result)]
        except FileError as error:
            changes, notes = (), [report.summary(self.gate_result), f"The verdict cannot be written into it: {error}"]
        proposal = Proposal((shown,), changes, tuple(notes), summary=(report.summary(self.gate_result),))
        return gate_answers.with_sharing(proposal, situation, self.gate_result.resolutions, self.read, self.today)

    def _fields(self) -> tuple[Change, ...]:
        path = self.plan_path or self.spec_path
        if not path or (before := self.read(path)) is None:
            return ()
        text = decode(before, path)
        after = self._plan_text(path, before) if self.plan_path else _into_spec(text, self.gate_result)
        change = Change(path, before, encode(after, before), "so that nothing is asked again")
        return (change,) if after != text else ()

    def _plan_text(self, path: str, content: bytes) -> str:
        file = stored(path, content)
        wanted = copy.deepcopy(file.data)
        gate_answers.into_plan(wanted, self.gate_result)
        return file.saved(wanted)


def _into_spec(text: str, gate_result: GateResult) -> str:
    present = front_matter.fields(text)
    earlier = present.get("readiness_answers", ()) if present.get("readiness_report") == (gate_result.id,) else ()
    answers = {entry.partition(": ")[0]: entry for entry in earlier}
    answers |= {resolution.id: f"{resolution.id}: {resolution.said}" for resolution in gate_result.resolutions}
    values: dict[str, str | Sequence[str]] = {
        "readiness": gate_result.verdict.stored,
        "readiness_report": gate_result.id,
    }
    values["open_assumptions"] = gate_result.assumptions
    if answers or "readiness_answers" in present:
        values["readiness_answers"] = list(answers.values())
    return front_matter.with_fields(text, values)
