"""Takes one request through the gate: keeps its ledger, and writes its report and log entries."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from groundrules.evidence.drift import drift
from groundrules.flows.gate import asking, passes, report
from groundrules.flows.gate.gate_input import GateInput, resolved_in
from groundrules.flows.gate.verdict import judge
from groundrules.model.drift import Drift
from groundrules.model.gate import Finding, Severity, is_assisted
from groundrules.model.interview import Answer, Answers, Question
from groundrules.model.plan import Plan
from groundrules.model.readiness import Escalation, GateResult, Ledger, Pass, Resolution
from groundrules.plans import fingerprint
from groundrules.plans.file import Stored
from groundrules.session import answers_file
from groundrules.session.gate import decision_log, ledgers
from groundrules.session.gate.gate import Gate
from groundrules.system.errors import FileError
from groundrules.system.state import notices

if TYPE_CHECKING:
    from groundrules.drafting.assignment import Assignment
    from groundrules.model.draft import Draft
    from groundrules.session.drafts.assistant import Assistant


class Gatekeeper:
    def __init__(self, gate: Gate, gate_input: GateInput, path: str | None = None) -> None:
        """`path` is the plan's or the SPEC's, where that is in the repository."""
        self.gate_input = gate_input
        self._gate, self._path = gate, path
        self._file = ledgers.file_name(gate_input.id, gate_input.mode)
        self._declined: set[str] = set()
        self._taken_back: list[Resolution] = []
        self._settled: tuple[GateResult, dict[str, Finding]] | None = None
        self.opinion = gate.opinion_on(gate_input)
        self._ledger = self._load()
        self.gate_result = self._judge(self._ledger)

    @property
    def log_path(self) -> Path:
        return self._gate.state.path / decision_log.NAME

    @property
    def escalation(self) -> Escalation | None:
        if not self.gate_result.stoppers:
            return None
        round_ = asking.round_of(self.gate_result)
        due = tuple(question for question in round_.questions if question.id not in self._declined)
        can_ask = due and not passes.cannot_answer(self.gate_result)
        return Escalation(self.gate_result, replace(round_, questions=due) if can_ask else None)

    def assignment(self) -> "Assignment":
        """Give what a drafter needs to ask the questions that rules cannot."""
        from groundrules.drafting.assignment import Assignment

        context = self._gate.context_for(self.gate_input.id)
        return Assignment(("questions",), self._gate.root, context, self.gate_input.request, (), self.gate_result)

    def consult(self, assistant: "Assistant | None") -> None:
        """Get a second opinion, where there is no session to do it."""
        if assistant:
            obtained = assistant.obtain(self.assignment(), self._gate.warnings)
            self.hear(obtained.draft if obtained else None)

    def hear(self, draft: "Draft | None") -> None:
        self.opinion.hear(draft, self._resolved)
        self.gate_result = self._judge(self._ledger)

    def recall(self, ids: Collection[str]) -> None:
        self.opinion.recall(ids)
        self.gate_result = self._judge(self._ledger)

    def answer(self, answers: Answers) -> None:
        self._keep(passes.answered(self._ledger, self.gate_result, answers))

    def assume(self) -> None:
        self._keep(passes.assumed(self._ledger, self.gate_result))

    def take_over(self, file: Stored) -> None:
        """Settle again what a plan has settled, if it is asked in the same words. The later of two answers stands."""
        newer = ledgers.newer_answers(self._gate.root, file, self._ledger, self._file)
        planned = self.as_planned(file.plan)
        for name in fingerprint.edited_answers(file.plan) - {each.id for each in (*planned, *newer)}:
            self._keep(ledgers.without(self._ledger, name))  # its effect cannot be worked out, so its words stand
        for resolution in planned:
            if resolution.id not in self._ledger.resolved:
                first, *others = self._ledger.passes or [Pass((), (), False)]
                first = Pass((*first.asked, resolution.id), (*first.resolutions, resolution), first.was_last)
                self._keep(replace(self._ledger, passes=(first, *others)))
            elif resolution.id not in {each.id for each in newer}:
                self._keep(passes.changed(self._ledger, resolution))
        stoppers = ((each.id, each.default_if_unanswered) for each in self.gate_result.findings if each.stops)
        assumed = [pair for pair in stoppers if ": ".join(pair) in file.plan.open_assumptions]
        self._keep(replace(self._ledger, assumed=(*self._ledger.assumed, *assumed)))
        if file.plan.readiness_report == self.gate_input.id:  # the very request: nothing of it is asked again
            held = resolved_in(file.plan) - self._ledger.resolved
            self.gate_input = replace(self.gate_input, resolved=self.gate_input.resolved | held)
            self.gate_result = self._judge(self._ledger)

    def as_planned(self, plan: Plan) -> list[Resolution]:
        """Work out what the plan's answers do to this request, in the order in which they were given."""
        found: list[Resolution] = []
        raised: dict[str, Finding] = {}
        for question in (question for question in plan.questions if question.answer.strip()):
            if question.id not in raised:
                examined = self._judge(Ledger((Pass((), tuple(found), False),))).examined
                raised |= {finding.id: finding for _, result in examined for finding in result.findings}
            finding = raised.get(question.id)
            if finding and (finding.question, [o.label for o in finding.options]) == (
                question.text,
                [o.label for o in question.options],
            ):
                keys = [
                    option.key for option in finding.options if question.answer.strip() in (option.key, option.label)
                ]
                found += filter(
                    None, [passes.resolution(finding, Answer(tuple(keys), "" if keys else str(question.answer)))]
                )
        return found

    @property
    def assumed(self) -> dict[str, str]:
        """Give the default of each finding that was assumed here, unless the plan or SPEC holds it by now."""
        return dict(self._ledger.assumed_but(self.gate_input.resolved))

    def settled_findings(self) -> dict[str, Finding]:
        """Give each finding that an answer has settled, as it stood when it was asked, and each assumed one."""
        if self._settled is None or self._settled[0] is not self.gate_result:
            found: dict[str, Finding] = {}
            for place, each in enumerate(done := self._ledger.passes):
                then: dict[str, Finding] = {}
                for count, name in enumerate(resolution.id for resolution in each.resolutions):
                    if name not in then:  # one that was assumed at first may follow from answers of its own pass
                        then = (
                            self._open_after(*done[:place], each._replace(resolutions=each.resolutions[:count])) | then
                        )
                    found |= {name: then[name]} if name in then else {}
            if assumed := self.assumed:
                found |= {name: finding for name, finding in self._open_after(*done).items() if name in assumed}
            self._settled = (self.gate_result, found)
        return self._settled[1]

    def change(self, finding_id: str, answer: Answer) -> None:
        """Replace an answer or an assumption, which uses no pass. An answer that settles nothing takes it back."""
        findings = self.settled_findings()
        if resolution := passes.resolution(findings[finding_id], answer):
            ledger = passes.changed(self._ledger, resolution)
        else:
            self._taken_back += [each for each in self._ledger.resolutions if each.id == finding_id and each.decides]
            ledger = ledgers.without(self._ledger, finding_id)
        if ledger.assumed:  # nothing stays assumed about a gap that the change has closed
            ledger = replace(ledger, assumed=ledger.assumed_but(findings.keys() - self._open_after(*ledger.passes)))
        self._keep(ledger)

    def take(self, entries: Mapping[str, Any], file_name: str) -> list[str]:
        """Take a file's answers, which may span several passes. Give the ids that are no question of this request."""
        left, keys = dict(entries), {str(key): key for key in entries}
        if any(map(is_assisted, left)):
            self.recall(left)
        for name in [name for name in (*(each.id for each in self._ledger.resolutions), *self.assumed) if name in left]:
            if finding := self.settled_findings().get(name):
                answer = self._match(keys[name], left[name], asking.question(finding), file_name)
                if passes.resolution(finding, answer):
                    self.change(name, answer)
        while asked := [q for q in asking.round_of(self.gate_result).questions if q.id in left]:
            answers = {q.id: self._match(keys[q.id], left.pop(q.id), q, file_name) for q in asked}
            self._declined |= answers.keys()
            if reason := passes.cannot_answer(self.gate_result):
                self._gate.warnings.append(f"the answers were refused: {reason}")
            for finding in (finding for finding in self.gate_result.stoppers if finding.id in answers):
                if not answers[finding.id].skipped and not passes.resolution(finding, answers[finding.id]):
                    self._gate.warnings.append(
                        f"{finding.id} stays open: give an option that settles it, or the answer itself in words"
                    )
            self.answer(answers)
        raised = {finding.id for _, examined in self.gate_result.examined for finding in examined.findings}
        unknown = [name for name in left if name not in raised | self._resolved]
        for name in filter(is_assisted, unknown):
            self._gate.warnings.append(f"{name} is passed over: no assistant has raised it on this request here")
        return [name for name in unknown if not is_assisted(name)]

    def publish(self) -> str:
        """Write the report and the log's entries, and give the report's path."""
        request = self.gate_input.request
        text = report.text(self.gate_result, request.title, [source.name for source in request.sources])
        path = self._gate.save_report(self.gate_input.id, text)
        try:
            self._gate.log.append(self.gate_input.id, self._events(path))
        except OSError as error:
            self._gate.warnings.append(f"cannot add to the decision log in {self._gate.state.path}: {error.strerror}")
        return path

    def _events(self, path: str) -> Iterator[tuple[str, dict[str, Any]]]:
        gate_result = self.gate_result
        # An empty answer is logged for one that was taken back, or later requests would still be held to it.
        withdrawn = [
            replace(each, said="", decides="", overturns=())
            for each in self._taken_back
            if each.id not in self._resolved
        ]
        for resolution in (*withdrawn, *gate_result.resolutions) if self._gate.keeps_answers else ():
            data = {"id": resolution.id, "question": resolution.question, "answer": resolution.said}
            yield decision_log.ANSWER, data | {"decides": resolution.decides, "overturns": list(resolution.overturns)}
        for name, text in self._ledger.assumed if self._gate.keeps_answers else ():
            yield decision_log.ASSUMPTION, {"id": name, "assumption": text}
        for finding in (finding for finding in gate_result.findings if not finding.stops):
            yield decision_log.MINOR, {"id": finding.id, "question": finding.question}
        counts = {"blockers": gate_result.count(Severity.BLOCKER), "majors": gate_result.count(Severity.MAJOR)}
        fields = {"mode": gate_result.mode, "verdict": str(gate_result.verdict), "questions": len(gate_result.shown)}
        outcome = fields | counts | {"report": path}
        yield decision_log.GATE, outcome | {"raw": " ".join(f"{name}={value}" for name, value in outcome.items())}

    @cached_property
    def drift(self) -> Drift | None:
        if (plan_view := self.gate_input.plan_view) is None:
            return None
        return drift(self._gate.root, self._path, plan_view.created_at, plan_view.paths)

    @property
    def _resolved(self) -> frozenset[str]:
        return self.gate_input.resolved | self._ledger.resolved

    def _match(self, key: str, value: Any, question: Question, file_name: str) -> Answer:
        """Match an entry to its question. Only warn where an assistant's options have changed since it was written."""
        try:
            return answers_file.match(key, value, question, [], file_name)
        except FileError as error:
            if not is_assisted(key):
                raise
            self._gate.warnings.append(str(error))
            return Answer()

    def _open_after(self, *done: Pass) -> dict[str, Finding]:
        """Give the findings that these passes leave, with nothing assumed."""
        return {finding.id: finding for finding in self._judge(Ledger(done)).findings}

    def _judge(self, ledger: Ledger) -> GateResult:
        return judge(
            self.gate_input, self._gate.context_for(self.gate_input.id), ledger, self.drift, self.opinion.examined
        )

    def _keep(self, ledger: Ledger) -> None:
        if ledger == self._ledger:
            return
        try:
            if self._gate.keeps_answers:
                ledger = self._save(ledger)
        except OSError as error:
            self._gate.warnings.append(f"cannot save the answers in {self._gate.state.path}: {error.strerror}")
        self._ledger = ledger
        self.gate_result = self._judge(ledger)

    def _save(self, mine: Ledger) -> Ledger:
        """Merge in the answers that another instance saved, and save the result."""
        state = self._gate.state
        with state.locked():
            theirs = self._load()
            ledger = ledgers.merged(self._ledger, mine, theirs)
            if lost := [r.id for r in theirs.resolutions if r not in (*ledger.resolutions, *self._ledger.resolutions)]:
                kept = state.keep_copy(self._file)
                notices.append(f"another groundrules answered {', '.join(lost)} too; its answer is in {kept}")
            state.save(self._file, ledgers.dump(ledger))
        return ledger

    def _load(self) -> Ledger:
        return self._gate.state.salvage(self._file, ledgers.parse, self._gate.warnings.append) or Ledger()
