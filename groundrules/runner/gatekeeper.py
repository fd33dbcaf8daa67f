"""Takes one request through the gate: keeps its ledger, and writes its report and log entries."""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from groundrules.evidence.drift import drift
from groundrules.flows.gate import asking, passes, report
from groundrules.flows.gate.judging import judge
from groundrules.flows.gate.matter import Matter
from groundrules.model.drift import Drift
from groundrules.model.gate import Severity, is_assisted
from groundrules.model.interview import Answer, Answers, Question
from groundrules.model.readiness import Escalation, Ledger, Standing
from groundrules.runner import answers_file, decision_log, ledgers
from groundrules.runner.gate import Gate
from groundrules.system.errors import FileError
from groundrules.system.state import notices

if TYPE_CHECKING:
    from groundrules.runner.assistant import Assistant

_CONCERN_ID = re.compile(
    r"(sufficiency|coherence|reality|decisions|conventions|scope|verifiability|market|assumptions|coverage|plan|drift)-"
)


def is_concern(question_id: str) -> bool:
    return bool(_CONCERN_ID.match(question_id)) or is_assisted(question_id)


class Gatekeeper:
    def __init__(self, gate: Gate, matter: Matter, path: str | None = None) -> None:
        """`path` is the plan's or the SPEC's, where that is in the repository."""
        self.matter = matter
        self._gate, self._path = gate, path
        self._file = ledgers.file_name(matter.id, matter.mode)
        self._declined: set[str] = set()
        self.opinion = gate.opinion_on(matter)
        self._ledger = self._load()
        self.standing = self._judge(self._ledger)

    @property
    def escalation(self) -> Escalation | None:
        if not self.standing.stoppers:
            return None
        round_ = asking.round_of(self.standing)
        due = tuple(question for question in round_.questions if question.id not in self._declined)
        can_ask = due and not passes.cannot_answer(self.standing)
        return Escalation(self.standing, replace(round_, questions=due) if can_ask else None)

    def consult(self, assistant: "Assistant | None") -> None:
        if assistant and not self.opinion.was_asked_for:
            self.opinion.ask(assistant, self._gate.ground_for(self.matter.id), self.standing, self._resolved)
            self.standing = self._judge(self._ledger)

    def recall(self, ids: Collection[str]) -> None:
        self.opinion.recall(ids)
        self.standing = self._judge(self._ledger)

    def answer(self, answers: Answers) -> None:
        self._keep(passes.answered(self._ledger, self.standing, answers))

    def assume(self) -> None:
        self._keep(passes.assumed(self._ledger, self.standing))

    def take(self, entries: Mapping[str, Any], file_name: str) -> list[str]:
        """A file may answer one pass after another. Gives the ids that are no question of this request."""
        left, keys = dict(entries), {str(key): key for key in entries}
        if any(map(is_assisted, left)):
            self.recall(left)
        for place, earlier in enumerate(self._ledger.passes):
            if settled := left.keys() & {ruling.id for ruling in earlier.rulings}:
                then = self._judge(replace(self._ledger, passes=self._ledger.passes[:place], assumed=()))
                for concern in (concern for concern in then.concerns if concern.id in settled):
                    answer = self._match(keys[concern.id], left[concern.id], asking.question(concern), file_name)
                    if ruling := passes.ruling(concern, answer):
                        self._keep(passes.changed(self._ledger, ruling))
        while asked := [q for q in asking.round_of(self.standing).questions if q.id in left]:
            answers = {q.id: self._match(keys[q.id], left.pop(q.id), q, file_name) for q in asked}
            self._declined |= answers.keys()
            if reason := passes.cannot_answer(self.standing):
                self._gate.warnings.append(f"the answers were refused: {reason}")
            for concern in (concern for concern in self.standing.stoppers if concern.id in answers):
                if not answers[concern.id].skipped and not passes.ruling(concern, answers[concern.id]):
                    self._gate.warnings.append(
                        f"{concern.id} stays open: give an option that settles it, or the answer itself in words"
                    )
            self.answer(answers)
        raised = {concern.id for _, examined in self.standing.examined for concern in examined.concerns}
        unknown = [name for name in left if name not in raised | self._resolved]
        for name in filter(is_assisted, unknown):
            self._gate.warnings.append(f"{name} is passed over: no assistant has raised it on this request here")
        return [name for name in unknown if not is_assisted(name)]

    def publish(self) -> str:
        """Writes the report and the log's entries, and gives the report's path."""
        request = self.matter.request
        text = report.text(self.standing, request.title, [source.name for source in request.sources])
        path = self._gate.save_report(self.matter.id, text)
        try:
            self._gate.log.append(self.matter.id, self._events(path))
        except OSError as error:
            self._gate.warnings.append(f"cannot add to the decision log in {self._gate.state.path}: {error.strerror}")
        return path

    def _events(self, path: str) -> Iterator[tuple[str, dict[str, Any]]]:
        standing = self.standing
        for ruling in standing.rulings if self._gate.keeps_answers else ():
            data = {"id": ruling.id, "question": ruling.question, "answer": ruling.said}
            yield decision_log.ANSWER, data | {"decides": ruling.decides, "overturns": list(ruling.overturns)}
        for name, text in self._ledger.assumed if self._gate.keeps_answers else ():
            yield decision_log.ASSUMPTION, {"id": name, "assumption": text}
        for concern in (concern for concern in standing.concerns if not concern.stops):
            yield decision_log.MINOR, {"id": concern.id, "question": concern.question}
        counts = {"blockers": standing.count(Severity.BLOCKER), "majors": standing.count(Severity.MAJOR)}
        fields = {"mode": standing.mode, "verdict": str(standing.verdict), "questions": len(standing.shown)}
        outcome = fields | counts | {"report": path}
        yield decision_log.GATE, outcome | {"raw": " ".join(f"{name}={value}" for name, value in outcome.items())}

    @cached_property
    def drift(self) -> Drift | None:
        if (blueprint := self.matter.blueprint) is None:
            return None
        return drift(self._gate.root, self._path, blueprint.created_at, blueprint.paths)

    @property
    def _resolved(self) -> frozenset[str]:
        return self.matter.resolved | self._ledger.resolved

    def _match(self, key: str, value: Any, question: Question, file_name: str) -> Answer:
        """An assistant's options may have changed since the file was written, which is no fault of the file."""
        try:
            return answers_file.match(key, value, question, [], file_name)
        except FileError as error:
            if not is_assisted(key):
                raise
            self._gate.warnings.append(str(error))
            return Answer()

    def _judge(self, ledger: Ledger) -> Standing:
        return judge(self.matter, self._gate.ground_for(self.matter.id), ledger, self.drift, self.opinion.examined)

    def _keep(self, ledger: Ledger) -> None:
        if ledger == self._ledger:
            return
        try:
            if self._gate.keeps_answers:
                ledger = self._save(ledger)
        except OSError as error:
            self._gate.warnings.append(f"cannot save the answers in {self._gate.state.path}: {error.strerror}")
        self._ledger = ledger
        self.standing = self._judge(ledger)

    def _save(self, mine: Ledger) -> Ledger:
        """With what another instance has answered meanwhile."""
        state = self._gate.state
        with state.locked():
            theirs = self._load()
            ledger = ledgers.merged(self._ledger, mine, theirs)
            if lost := [r.id for r in theirs.rulings if r not in (*ledger.rulings, *self._ledger.rulings)]:
                kept = state.keep_copy(self._file)
                notices.append(f"another groundrules answered {', '.join(lost)} too; its answer is in {kept}")
            state.save(self._file, ledgers.dump(ledger))
        return ledger

    def _load(self) -> Ledger:
        return self._gate.state.salvage(self._file, ledgers.parse, self._gate.warnings.append) or Ledger()
