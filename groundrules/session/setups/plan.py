"""Sets up `plan`: gathers what a plan is made from, and puts the gate in front of it."""

import hashlib
import json
import posixpath
from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from groundrules.evidence.instructions.hosts import AGENTS
from groundrules.evidence.repository import Repository
from groundrules.evidence.stores_and_entry_points.entry_points import entry_points
from groundrules.evidence.stores_and_entry_points.stores import stores
from groundrules.flows import registry
from groundrules.flows.gate import gate_input
from groundrules.flows.plan import outline
from groundrules.flows.plan.design import PASTED, Design, parsed
from groundrules.flows.plan.flow import PlanFlow
from groundrules.flows.plan.questions import slice_ids
from groundrules.flows.plan.subject import Subject
from groundrules.flows.progress import roadmap
from groundrules.interview.bank import Situation
from groundrules.model.evidence import Progress
from groundrules.model.gate import NO_GOAL
from groundrules.model.interview import Answer
from groundrules.model.proposal import Change, Proposal
from groundrules.model.request import Source
from groundrules.plans.file import Stored, stored
from groundrules.plans.waves import path_of
from groundrules.request import sources as reading
from groundrules.session import plans
from groundrules.session.gate.gate import Gate
from groundrules.session.gate.gatekeeper import Gatekeeper
from groundrules.session.gate.stage import GateStage
from groundrules.session.progress.marks import Marks
from groundrules.session.session import Session
from groundrules.session.setup import Setup
from groundrules.session.setups import plan_edits
from groundrules.system import yaml
from groundrules.system.errors import FileError
from groundrules.text.encoding import decode
from groundrules.text.masking import masked
from groundrules.text.words import folded

if TYPE_CHECKING:
    from groundrules.drafting.assignment import Assignment

_SPEC = "intake.spec"
# What the plan's own answers say, the gate does not ask for.
_SUPPLIES = {
    "intake.goals": NO_GOAL,
    "donewhen.1": "sufficiency-no-outcome",
    "scope.1": "sufficiency-no-location",
}
_UNWRITTEN = "There is no AGENTS.md yet. `groundrules init` would write this:"


@dataclass(frozen=True)
class Order:
    """Holds what `plan` was started on. It is saved with the answers, since a pipe cannot be read twice."""

    sources: tuple[Source, ...] = ()
    files: tuple[str, ...] = ()
    amend: str = ""
    out: str = ""
    only: int | None = None
    phase: int | str | None = None  # text for an inserted phase, such as 2.1

    @classmethod
    def parse(cls, data: Mapping[str, Any]) -> "Order":
        sources = tuple(Source(str(name), masked(text)) for name, text in data["sources"])
        return cls(sources, tuple(data["files"]), str(data["amend"]), str(data["out"]), data["only"], data["phase"])

    @property
    def digest(self) -> str:
        """Hash the request, however it is passed. An edited file still finds its answers."""
        request = [source.name if source.name in self.files else source.text for source in self.sources]
        return hashlib.sha256(
            json.dumps([request, parsed(self.sources).title, self.amend, self.only]).encode()
        ).hexdigest()[:12]


class _WithRoadmap(PlanFlow):
    """Proposes, with the plan of a phase, what follows from it for ROADMAP.md and STATE.md."""

    def __init__(self, subject: Subject, shelf: Callable[[], list[Stored]]) -> None:
        super().__init__(subject)
        self.shelf = shelf

    def proposal(self, situation: Situation) -> Proposal:
        proposal, design = super().proposal(situation), self.design(situation)
        own = next((change.after for change in proposal.changes if change.path == design.path), None)
        if not isinstance(own, bytes) or (self.subject.phase is None and not design.old.phase):
            return proposal
        following = roadmap.changes(stored(design.path, own), self.shelf(), self.subject.read, self.subject.today)
        return replace(proposal, changes=(*proposal.changes, *following))


class PlanSetup(Setup):
    writes_record = False  # the plan holds its own answers
    has_draft = True
    drafted_questions = ("slices", "slice-")
    nothing_to_draft = "give a request that the plan does not hold yet"
    _flow: _WithRoadmap

    def __init__(self, order: Order, *, keeps_answers: bool = True) -> None:
        super().__init__("plan")
        self._order, self._keeps_answers = order, keeps_answers
        self._settled_by_file: frozenset[str] = frozenset()
        self._gate: Gate | None = None

    @property
    def state_file(self) -> str:
        return f"plan-{self._order.digest}.json"

    @property
    def subject(self) -> dict[str, Any]:
        return asdict(self._order)

    def read_inputs(self, session: Session, progress: Progress) -> None:
        progress("Reading decisions, stores and entry points")
        earlier = self._gate
        self._gate = Gate(session.root, session.evidence, session.warnings, self._keeps_answers)
        if earlier:
            self._gate.opinions = earlier.opinions  # the assistant is not asked twice
        session.gate = None
        self._flow = _WithRoadmap(self._gather(session, self._gate), cache(lambda: plans.shelf(session.root)[0]))
        outline.refuse_too_many(self._design(session))
        progress("Indexing the code")
        self._put_to_the_gate(session)
        session.evidence_view("")
        if earlier is None and (file := self._design(session).stored):
            _check_plan(file, self._order.only)

    def flow(self, session: Session) -> PlanFlow:
        gate_result = session.gate.result if session.gate else None
        if self._flow.subject.gate_result is not gate_result:
            self._flow = _WithRoadmap(replace(self._flow.subject, gate_result=gate_result), self._flow.shelf)
        return self._flow

    def doing(self, session: Session) -> str:
        design = self._design(session)
        return f"{'amending' if design.stored else 'planning'}: {design.title or 'a new request'}"

    def enter(self, session: Session, question_id: str, answer: Answer) -> None:
        """Put a pasted spec to the gate. Waiting for an assistant is left to the front end."""
        if question_id == _SPEC:
            _check_pasted(answer)  # before it is saved
        plan_edits.enter(session, question_id, answer)
        if question_id == _SPEC:
            self._put_to_the_gate(session)

    def take_answers(self, session: Session, entries: Mapping[str, Any], file_name: str) -> None:
        """Take a pasted spec first, then the gate's answers, and then the plan's, whose slices those shape."""
        if _SPEC in entries and self._order.sources:
            session.warnings.append(f"{_SPEC} is not used beside a request; give that text as a further file")
        if _SPEC in entries:
            session.match_answers({name: value for name, value in entries.items() if name == _SPEC}, file_name)
            _check_pasted(session.answers[_SPEC])
        given = (name.rpartition("/")[2] for name, value in entries.items() if value and value != "false")
        self._settled_by_file = frozenset(_SUPPLIES[name] for name in given if name in _SUPPLIES)
        if entries and (gate := self._put_to_the_gate(session)):
            session.drafting.consult()
            entries = gate.take_answers(entries, file_name)
            session.drafting.consult()  # an answer may have changed the work
            if entries and gate.is_in_pass:
                gate.leave_pass()
            if gate.result.stoppers:  # there may be no slices yet for these to be about
                entries = {name: value for name, value in entries.items() if session.question(name)}
        self._take_own_answers(session, entries, file_name)

    def draft_sources(self, session: Session) -> tuple[Source, ...] | None:
        design = self._design(session)
        return design.given.sources if design.unplanned.statements and session.gate else None

    def assignment(self, session: Session) -> "Assignment":
        from groundrules.drafting.assignment import requirements_of

        assert session.gate
        design = self._design(session)
        planned = (f"- {piece.title}: {piece.what}" for piece in design.old.slices)
        return replace(
            session.gate.keeper.assignment(),
            parts=("questions", "slices"),
            requirements=requirements_of(design.unplanned),
            planned_files=tuple(path_of(path) for piece in design.old.slices for path in piece.files),
            standing={"Slices that the plan has already; draft only what they leave out": "\n".join(planned)}
            | plan_edits.for_a_drafter(session),
        )

    def holds_answers(self, session: Session, written: Collection[str]) -> bool:
        return self._design(session).path in written

    def after_write(self, session: Session, changes: Sequence[Change]) -> None:
        for change in changes:
            if change.path == self._design(session).path and change.before is None and isinstance(change.after, bytes):
                Marks(session.root, stored(change.path, change.after)).mark_start()

    def _design(self, session: Session) -> Design:
        return self.flow(session).design(session.situation())

    def _take_own_answers(self, session: Session, entries: Mapping[str, Any], file_name: str) -> None:
        """Give an id without its slice to every slice that is being interviewed and has no answer of its own."""
        bare = [name for name in entries if name in slice_ids(self._design(session))]
        session.match_answers({name: value for name, value in entries.items() if name not in bare}, file_name)
        slices = self.flow(session).works(session.situation()) if bare else []
        for work in [work for work in slices if not work.old or work.is_redone]:
            scoped = {yaml.Scalar.at(f"{work.name}/{name}", yaml.line_of(name) or 0): entries[name] for name in bare}
            session.match_answers({name: value for name, value in scoped.items() if name not in entries}, file_name)

    def _put_to_the_gate(self, session: Session) -> GateStage | None:
        """Give the session a gate for its request as that now stands; none while there is no request."""
        assert self._gate
        design, session.gate = self._design(session), None
        if design.given.sources:
            own = gate_input.of_sources(design.given.sources, "intake")
            held = gate_input.resolved_in(design.old) if design.old.readiness_report == own.id else frozenset()
            keeper = Gatekeeper(self._gate, replace(own, resolved=own.resolved | held | self._settled_by_file))
            session.gate = GateStage(keeper, session.store)
        return session.gate

    def _gather(self, session: Session, gate: Gate) -> Subject:
        root, order = session.root, self._order
        repository, repo_context = Repository(root), gate.context_for("")
        return Subject(
            order.sources,
            order.files,
            repo_context.tree,
            repo_context.search,
            tuple(stores(repository)),
            tuple(entry_points(repository)),
            plans.reader(root),
            plans.today(),
            order.amend or ("" if order.out else _planned_before(root, order)),
            order.out,
            is_amending=bool(order.amend),
            instructions=_instructions(session),
            only=order.only,
            phase=order.phase,
        )


def _instructions(session: Session) -> str:
    """Give the text of AGENTS.md, or what `init` would write where there is none."""
    if file := session.evidence.instruction_file(AGENTS):
        return masked(file.text)
    documents = registry.load("init").proposal(session.situation()).documents
    return "\n\n".join([_UNWRITTEN, *(document.text for document in documents[:1])])


def _planned_before(root: Path, order: Order) -> str:
    """Find the plan of an earlier wording of this request: from the same files, under the same title."""
    names, title = {posixpath.basename(name) for name in order.files}, folded(parsed(order.sources).title)

    def is_it(file: Stored) -> bool:
        if order.phase is not None:
            return file.plan.phase == str(order.phase) and folded(file.plan.title) == title
        return names == {posixpath.basename(name) for name in file.plan.source} and folded(file.plan.title) == title

    has_origin = names or order.phase is not None
    return next((file.path for file in plans.shelf(root)[0] if is_it(file)), "") if has_origin else ""


def phase_source(root: Path, number: int | str) -> Source:
    from groundrules.flows.start.roadmap import request  # other plans do without the kickoff

    def text(path: str) -> str:
        return masked(decode(plans.content(root, path) or b"", path))

    if plans.content(root, roadmap.ROADMAP) is None:
        raise FileError(roadmap.ROADMAP, None, "there is no roadmap; `groundrules start` makes one")
    texts = text(".planning/PROJECT.md"), text(roadmap.ROADMAP)
    return Source(f"phase {number}", request.phase_request(*texts, number, text))


def check_files(root: Path, order: Order) -> None:
    """Stop a run that could only fail, before any scan or screen."""
    if order.amend and plans.content(root, order.amend) is None:
        raise FileError(order.amend, None, "no such plan")
    if (path := order.amend or order.out) and (content := plans.content(root, path)) is not None:
        _check_plan(stored(path, content), order.only)


def _check_pasted(spec: Answer) -> None:
    """Refuse what would be refused in a file."""
    reading.source(spec.text.encode(errors="replace"), PASTED)


def _check_plan(file: Stored, only: int | None) -> None:
    if file.text.strip() and not {"meta", "design", "slices"} & set(file.data):
        raise FileError(file.path, None, "not a slice plan, so it is left as it is")
    numbers = Counter(piece.num for piece in file.plan.slices)
    for num in [*(num for num, count in numbers.items() if count > 1), *([] if only is None else [only])]:
        plans.slice_of(file, num)
