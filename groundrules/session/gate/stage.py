"""Puts the gate in front of a session's flow, and asks its questions through that session."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from groundrules.flows.gate import asking, passes
from groundrules.model.checks import is_finding
from groundrules.model.evidence import Citation
from groundrules.model.gate import ANSWERS, ASSIST, is_assisted
from groundrules.model.interview import Answer, Question, Topic
from groundrules.model.readiness import GateResult
from groundrules.plans.gate_answers import SHARE
from groundrules.session import answers_file
from groundrules.session.answer_store import AnswerStore
from groundrules.session.gate.gatekeeper import Gatekeeper

if TYPE_CHECKING:
    from groundrules.model.draft import Draft

# While a pass is being answered, these two stand among the unfinished answers, so that it can be resumed.
_IN_PASS = "escalation"
_ASSISTANTS_FINDINGS = f"{ASSIST}-findings"


class GateStage:
    """Keeps the answers of a pass in the session's store until its last question, then moves them to the ledger."""

    def __init__(self, keeper: Gatekeeper, store: AnswerStore) -> None:
        self.keeper, self._store = keeper, store
        self.remark = ""  # for the menu, on the pass that led back to it
        self._assumes_by_flag = False
        self._pass: asking.PassFlow | None = None
        self._resume_pass()

    @property
    def result(self) -> GateResult:
        return self.keeper.gate_result

    @property
    def is_in_pass(self) -> bool:
        can_ask = bool(self.result.stoppers) and not passes.cannot_answer(self.result)
        return can_ask and _IN_PASS in self._store.unfinished.answers

    @property
    def is_shut(self) -> bool:
        return bool(self.result.stoppers) and not self.is_in_pass

    @property
    def pass_flow(self) -> asking.PassFlow | None:
        if not self.is_in_pass:
            return None
        if self._pass is None or self._pass.gate_result is not self.result:
            self._pass = asking.PassFlow(self.result)
        return self._pass

    def hear(self, draft: "Draft | None") -> None:
        """Take in a drafter's questions, or that it gave none."""
        self.keeper.hear(draft)
        self._resume_pass()

    def _resume_pass(self) -> None:
        """Let a half-answered pass go on with the findings that it had."""
        if under_way := self._store.unfinished.answers.get(_ASSISTANTS_FINDINGS):
            self.keeper.recall(under_way.keys)

    def begin_pass(self) -> None:
        self.remark = ""
        if ids := tuple(finding.id for finding in self.result.findings if finding.is_assisted):
            self._store.enter(_ASSISTANTS_FINDINGS, Answer(ids), {})
        self._store.enter(_IN_PASS, Answer(("answer",)), {})

    def leave_pass(self) -> None:
        """Go back to the menu. What was entered stays for the next try."""
        self._store.withdraw([_IN_PASS, _ASSISTANTS_FINDINGS])

    def finish_pass(self) -> None:
        before, left = self.result, self._store.unfinished
        self.keeper.answer(left.answers)
        self.remark = "Nothing was settled, so no pass is used." if self.result is before else ""
        left.pending = {name: answer for name, answer in left.pending.items() if name not in self.answers}
        left.answers = {name: answer for name, answer in left.answers.items() if not is_finding(name)}
        self.leave_pass()

    def assume(self, *, by_flag: bool = False) -> None:
        self.remark, self._assumes_by_flag = "", by_flag
        self.keeper.assume()

    @property
    def has_assumptions_to_review(self) -> bool:
        """Tell whether the user may want to go back to an assumption. One who gave `--assume` does not."""
        return bool(self.keeper.assumed) and not self._assumes_by_flag

    @property
    def answers(self) -> dict[str, Answer]:
        """Give the answers that have settled a finding, in the order in which they were given, then the assumed."""
        given = {r.id: Answer((r.key,)) if r.key else Answer(text=r.said) for r in self.result.resolutions}
        return given | {name: Answer(text=default, assumed=True) for name, default in self.keeper.assumed.items()}

    def answered_question(self, question_id: str) -> Question | None:
        finding = self.keeper.settled_findings().get(question_id) if question_id in self.answers else None
        return asking.question(finding) if finding else None

    def topics(self) -> list[Topic]:
        """Offer the settled questions again, so that an answer or an assumption can be changed or taken back."""
        return [Topic(q, True, True, "Gate:") for q in map(self.answered_question, self.answers) if q]

    def change(self, question_id: str, answer: Answer) -> None:
        """Replace the answer to a settled question. One that settles nothing, such as Skip, opens it again."""
        self.remark = ""
        if answer != self.answers[question_id]:
            self.keeper.change(question_id, answer)
        self._store.withdraw([question_id])
        self._store.dismiss(question_id)
        self._store.save()

    def take_answers(self, entries: Mapping[str, Any], file_name: str) -> dict[str, Any]:
        """Take the entries of an `--answers` file that are the gate's, and give the others."""
        own = {name: value for name, value in entries.items() if is_finding(name)}
        if unknown := self.keeper.take(own, file_name):
            answers_file.match(unknown[0], None, None, [finding.id for finding in self.result.findings], file_name)
        return {name: value for name, value in entries.items() if name not in own and not self._is_gone(name)}

    def cited_texts(self, citation: Citation) -> dict[str, str]:
        """Give the texts that a finding can cite outside the repository, by name."""
        texts = dict(self.keeper.gate_input.request.sources)
        texts[ANSWERS] = "\n".join(resolution.said for resolution in self.result.resolutions)
        if Path(citation.path) == self.keeper.log_path:
            texts[citation.path] = self.keeper.log_path.read_text("utf-8", "replace")
        return texts

    def _is_gone(self, question_id: str) -> bool:
        """Tell whether this offers to share the answer to an assistant's finding that is no longer there."""
        finding_id = question_id.removeprefix(SHARE)
        return is_assisted(finding_id) and finding_id not in self.answers
