"""A session that the gate stands in front of."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from groundrules.evidence.source import Excerpt, around
from groundrules.flows.flow import Flow
from groundrules.flows.gate import passes
from groundrules.flows.gate.asking import PassFlow
from groundrules.flows.gate.checks import is_finding
from groundrules.model.evidence import Citation
from groundrules.model.gate import ANSWERS
from groundrules.model.interview import Answer, Round
from groundrules.model.proposal import Proposal
from groundrules.model.readiness import Escalation
from groundrules.session import answers_file, decision_log
from groundrules.session.gatekeeper import Gatekeeper
from groundrules.session.outcome import Stop
from groundrules.session.session import Session

_MENU = "escalation"  # among the unfinished answers while a pass is being answered


class GatedSession(Session, ABC):
    """While a pass is being answered, `flow` is that pass. Its answers reach the ledger together, at its end."""

    keeper: Gatekeeper | None = None
    remark = ""  # for the menu, on the pass that led back to it

    @abstractmethod
    def _own_flow(self) -> Flow:
        """With the gate's outcome so far."""

    @property
    def is_in_pass(self) -> bool:
        keeper = self.keeper
        can_ask = keeper and keeper.gate_result.stoppers and not passes.cannot_answer(keeper.gate_result)
        return bool(can_ask) and _MENU in self.unfinished.answers

    @property
    def escalation(self) -> Escalation | None:
        return self.keeper.escalation if self.keeper else None

    @property
    def is_held(self) -> bool:
        return self.escalation is not None and not self.is_in_pass

    def step(self) -> Round | Escalation | Proposal:
        return self.escalation or super().step()

    def first_stop(self, confirms: bool) -> Stop:
        return Stop.MENU if self.is_held else Stop.QUESTIONS if self.is_in_pass else self._stop_past_the_gate(confirms)

    def stop_after_questions(self, confirms: bool) -> Stop:
        if not self.is_in_pass:
            return Stop.MENU if self.is_held else super().stop_after_questions(confirms)
        self._finish_pass()
        return self.first_stop(confirms)

    def choose(self, option: str) -> None:
        """The menu's `answer` or `assume`."""
        self.remark = ""
        if option == "answer":
            self.unfinished.answers[_MENU] = Answer(("answer",))
            self._rearrange()
        else:
            self.assume_majors()

    def leave_pass(self) -> None:
        """Back to the menu. What was entered stays for the next try."""
        self.unfinished.answers.pop(_MENU, None)
        self._rearrange()

    def assume_majors(self) -> None:
        if self.keeper:
            self.keeper.assume()
            self._rearrange()

    def assume_the_rest(self) -> None:
        """Never the gate's questions: only its option B does that."""
        if not self.is_in_pass:
            super().assume_the_rest()

    def take_gate_answers(self, entries: Mapping[str, Any], file_name: str) -> dict[str, Any]:
        """Gives the entries that are not the gate's."""
        own = {name: value for name, value in entries.items() if is_finding(name)}
        if unknown := self.keeper.take(own, file_name) if self.keeper else list(own):
            ids = [finding.id for finding in self.keeper.gate_result.findings] if self.keeper else []
            answers_file.match(unknown[0], None, None, ids, file_name)
        self._rearrange()
        return {name: value for name, value in entries.items() if name not in own}

    def excerpt(self, citation: Citation) -> Excerpt:
        keeper = self.keeper
        texts = {source.name: source.text for source in keeper.gate_input.request.sources} if keeper else {}
        texts[ANSWERS] = "\n".join(resolution.said for resolution in keeper.gate_result.resolutions) if keeper else ""
        if Path(citation.path) == self._state.path / decision_log.NAME:
            texts[citation.path] = Path(citation.path).read_text("utf-8", "replace")
        return around(texts[citation.path], citation.line) if citation.path in texts else super().excerpt(citation)

    def _stop_past_the_gate(self, confirms: bool) -> Stop:
        return super().first_stop(confirms)

    def _finish_pass(self) -> None:
        assert self.keeper
        before = self.keeper.gate_result
        self.keeper.answer(self.unfinished.answers)
        self.remark = "Nothing was settled, so no pass is used." * (self.keeper.gate_result is before)
        settled = {resolution.id for resolution in self.keeper.gate_result.resolutions}
        left = self.unfinished
        left.pending = {name: answer for name, answer in left.pending.items() if name not in settled}
        left.answers = {name: answer for name, answer in left.answers.items() if not is_finding(name)}
        self.leave_pass()

    def _is_recorded(self, question_id: str) -> bool:
        return question_id != _MENU and not is_finding(question_id) and super()._is_recorded(question_id)

    def _rearrange(self) -> None:
        self.flow = PassFlow(self.keeper.gate_result) if self.keeper and self.is_in_pass else self._own_flow()
        self._proposed = None
        self.save()
