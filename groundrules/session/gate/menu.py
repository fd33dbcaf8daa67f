"""Lists the three choices when the gate has stopped, the same in every front end."""

from typing import NamedTuple

from groundrules.flows.gate import passes
from groundrules.model.gate import Severity
from groundrules.model.readiness import GateResult, Phase
from groundrules.text.display import counted


class MenuChoice(NamedTuple):
    key: str
    name: str
    does: str
    hindrance: str = ""

    @property
    def told(self) -> str:
        return f"unavailable: {self.hindrance}" if self.hindrance else self.does


def choices(gate_result: GateResult) -> list[MenuChoice]:
    questions, majors = counted(len(gate_result.stoppers), "question"), gate_result.count(Severity.MAJOR)
    last = "; this is the last rerun" if gate_result.phase is Phase.LAST else ""
    return [
        MenuChoice("a", "answer", f"{questions}{last}", passes.cannot_answer(gate_result)),
        MenuChoice("b", "assume", f"log the default of {majors} MAJOR, and go on", passes.cannot_assume(gate_result)),
        MenuChoice("c", "abort", "stop here, with the report and what to do next"),
    ]
