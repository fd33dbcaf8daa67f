"""Takes one request through the gate: keeps its ledger, and writes its report and log entries."""

import datetime
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

from groundrules.evidence.drift import drift
from groundrules.flows.gate import asking, passes, report
from groundrules.flows.gate.case import Ground
from groundrules.flows.gate.judging import judge
from groundrules.flows.gate.matter import Matter
from groundrules.model.drift import Drift
from groundrules.model.evidence import Evidence
from groundrules.model.gate import Severity
from groundrules.model.interview import Answers
from groundrules.model.readiness import Escalation, Ledger, Standing
from groundrules.runner import answers_file, decision_log, ledgers
from groundrules.runner.decision_log import DecisionLog
from groundrules.runner.ground import ground
from groundrules.system.errors import GroundrulesError
from groundrules.system.state import StateDirectory, StateError

_CONCERN_ID = re.compile(
    r"(sufficiency|coherence|reality|decisions|conventions|scope|verifiability|market|assumptions|coverage|plan|drift)-"
)


def is_concern(question_id: str) -> bool:
    return bool(_CONCERN_ID.match(question_id))


class Gate:
    """What all the requests of one run share."""

    def __init__(self, root: Path, evidence: Evidence, warnings: list[str], keeps_answers: bool = True) -> None:
        self.root, self.warnings, self.keeps_answers = root, warnings, keeps_answers
        self.state, self.log = StateDirectory.of(root), DecisionLog(root)
        self._logged = self.log.precedents()
        self._ground = ground(root, evidence, (precedent for _, precedent in self._logged))

    def ground_for(self, request_id: str) -> Ground:
        """A request is not held against its own answers."""
        own = [precedent for owner, precedent in self._logged if owner == request_id]
        others = tuple(decision for decision in self._ground.decisions if decision not in own) if own else ()
        return replace(self._ground, decisions=others) if own else self._ground

    def save_report(self, request_id: str, text: str) -> Path:
        """The latest report serves again if it says the same."""
        data, folder = text.encode(errors="replace"), self.state.path / "reports" / request_id
        try:
            latest = max(folder.glob("[0-9]*-[0-9]*-readiness.md"), default=None)
            if latest and latest.read_bytes() == data:
                return latest
            moment = datetime.datetime.now(datetime.UTC)
            if latest:  # two passes can fall in one second
                moment = max(moment, _moment_of(latest) + datetime.timedelta(seconds=1))
            name = f"{moment:%Y%m%d-%H%M%S}-readiness.md"
            return self.state.save_bytes(f"reports/{request_id}/{name}", data).absolute()
        except OSError as error:
            raise GroundrulesError(f"cannot write the report in {folder}: {error.strerror}") from None


class Gatekeeper:
    def __init__(self, gate: Gate, matter: Matter, path: str | None = None) -> None:
        """`path` is the plan's or the SPEC's, where that is in the repository."""
        self.matter = matter
        self._gate, self._path = gate, path
        self._file = ledgers.file_name(matter.id, matter.mode)
        self._declined: set[str] = set()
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

    def answer(self, answers: Answers) -> None:
        self._keep(passes.answered(self._ledger, self.standing, answers))

    def assume(self) -> None:
        self._keep(passes.assumed(self._ledger, self.standing))

    def take(self, entries: Mapping[str, Any], file_name: str) -> list[str]:
        """A file may answer one pass after another. Gives the ids that are no question of this request."""
        left, keys = dict(entries), {str(key): key for key in entries}
        for place, earlier in enumerate(self._ledger.passes):
            if settled := left.keys() & {ruling.id for ruling in earlier.rulings}:
                then = self._judge(replace(self._ledger, passes=self._ledger.passes[:place], assumed=()))
                for concern in (concern for concern in then.concerns if concern.id in settled):
                    answer = answers_file.match(
                        keys[concern.id], left[concern.id], asking.question(concern), [], file_name
                    )
                    if ruling := passes.ruling(concern, answer):
                        self._keep(passes.changed(self._ledger, ruling))
        while asked := [q for q in asking.round_of(self.standing).questions if q.id in left]:
            answers = {q.id: answers_file.match(keys[q.id], left.pop(q.id), q, [], file_name) for q in asked}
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
        known = (
            raised
            | self.matter.resolved
            | {ruling.id for ruling in self._ledger.rulings}
            | dict(self._ledger.assumed).keys()
        )
        return [name for name in left if name not in known]

    def publish(self) -> Path:
        """Writes the report and the log's entries, and gives the report's path."""
        request = self.matter.request
        text = report.text(self.standing, request.title, [source.name for source in request.sources])
        path = self._gate.save_report(self.matter.id, text)
        try:
            self._gate.log.append(self.matter.id, self._events(path))
        except OSError as error:
            self._gate.warnings.append(f"cannot add to the decision log in {self._gate.state.path}: {error.strerror}")
        return path

    def _events(self, path: Path) -> Iterator[tuple[str, dict[str, Any]]]:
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
        outcome = fields | counts | {"report": str(path)}
        yield decision_log.GATE, outcome | {"raw": " ".join(f"{name}={value}" for name, value in outcome.items())}

    @cached_property
    def drift(self) -> Drift | None:
        if (blueprint := self.matter.blueprint) is None:
            return None
        return drift(self._gate.root, self._path, blueprint.created_at, blueprint.paths)

    def _judge(self, ledger: Ledger) -> Standing:
        return judge(self.matter, self._gate.ground_for(self.matter.id), ledger, self.drift)

    def _keep(self, ledger: Ledger) -> None:
        if ledger == self._ledger:
            return
        self._ledger = ledger
        self.standing = self._judge(ledger)
        try:
            if self._gate.keeps_answers:
                self._gate.state.save(self._file, ledgers.dump(ledger))
        except OSError as error:
            self._gate.warnings.append(f"cannot save the answers in {self._gate.state.path}: {error.strerror}")

    def _load(self) -> Ledger:
        state = self._gate.state
        try:
            return state.load(self._file, ledgers.parse) or Ledger()
        except StateError as error:
            kept = f"; kept as {state.set_aside(self._file).name}" if self._gate.keeps_answers else ""
            self._gate.warnings.append(f"{error}{kept}")
            return Ledger()


def _moment_of(report_file: Path) -> datetime.datetime:
    return datetime.datetime.strptime(report_file.name[:15], "%Y%m%d-%H%M%S").replace(tzinfo=datetime.UTC)
