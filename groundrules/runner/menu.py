"""The three ways on when the gate has stopped, the same in every front end."""

from typing import NamedTuple

from groundrules.flows.gate import passes
from groundrules.model.gate import Severity
from groundrules.model.readiness import Phase, Standing
from groundrules.system.text import counted


class Way(NamedTuple):
    key: str
    name: str
    does: str
    hindrance: str = ""

    @property
    def told(self) -> str:
        return f"unavailable: {self.hindrance}" if self.hindrance else self.does


def ways(standing: Standing) -> list[Way]:
    questions, majors = counted(len(standing.stoppers), "question"), standing.count(Severity.MAJOR)
    last = "; this is the last rerun" * (standing.phase is Phase.LAST)
    return [
        Way("a", "answer", f"{questions}{last}", passes.cannot_answer(standing)),
        Way("b", "assume", f"log the default of {majors} MAJOR, and go on", passes.cannot_assume(standing)),
        Way("c", "abort", "stop here, with the report and what to do next"),
    ]
