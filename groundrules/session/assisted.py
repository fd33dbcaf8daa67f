"""A gated session that may take a second opinion."""

from abc import ABC
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from groundrules.model.gate import ASSIST, is_assisted
from groundrules.model.interview import Answer
from groundrules.plans.gate_answers import SHARE
from groundrules.session.gated import GatedSession

if TYPE_CHECKING:
    from groundrules.session.gate.assistant import Assistant

_FINDINGS = f"{ASSIST}-findings"  # among the unfinished answers: those that were open when the pass began


class AssistedSession(GatedSession, ABC):
    assistant: "Assistant | None" = None  # never saved: only a command line names one
    defers_opinion = False  # for a front end that must not be kept waiting in `answer`; it calls `consult` itself

    @property
    def awaits_opinion(self) -> bool:
        return bool(self.assistant and self.keeper and not self.keeper.opinion.was_asked_for)

    @property
    def is_held(self) -> bool:
        return self.awaits_opinion or super().is_held

    def consult(self) -> None:
        """A pass that was left half answered goes on with the findings that it had, assistant or no assistant."""
        if self.keeper:
            self.keeper.consult(self.assistant)
            if under_way := self.unfinished.answers.get(_FINDINGS):
                self.keeper.recall(under_way.keys)
        self._rearrange()

    def choose(self, option: str) -> None:
        findings = self.keeper.gate_result.findings if self.keeper and option == "answer" else ()
        if ids := tuple(finding.id for finding in findings if finding.is_assisted):
            self.unfinished.answers[_FINDINGS] = Answer(ids)
        super().choose(option)

    def leave_pass(self) -> None:
        self.unfinished.answers.pop(_FINDINGS, None)
        super().leave_pass()

    def take_gate_answers(self, entries: Mapping[str, Any], file_name: str) -> dict[str, Any]:
        """Where an assistant's finding is gone, so is the offer to share its answer."""
        rest = super().take_gate_answers(entries, file_name)
        settled = {resolution.id for resolution in self.keeper.gate_result.resolutions} if self.keeper else set()
        gone = {name for name in rest if is_assisted(own := name.removeprefix(SHARE)) and own not in settled}
        return {name: value for name, value in rest.items() if name not in gone}
