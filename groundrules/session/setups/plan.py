"""Sets up `plan`: gathers what a plan is made from, and puts the gate in front of it."""

import contextlib
import hashlib
import json
import os
import posixpath
import shlex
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
from groundrules.model.request import BRIEF, Source
from groundrules.plans import fingerprint
from groundrules.plans.file import Stored, stored
from groundrules.plans.waves import path_of
from groundrules.request import sources as reading
from groundrules.session import plan_sources, plans
from groundrules.session.gate.gate import Gate
from groundrules.session.gate.gatekeeper import Gatekeeper
from groundrules.session.gate.stage import GateStage
from groundrules.session.progress.marks import Marks
from groundrules.session.progress.source_changes import source_changes
from groundrules.session.session import Session
from groundrules.session.setup import Setup
from groundrules.session.setups import plan_edits, plan_history
from groundrules.system import yaml
from groundrules.system.errors import FileError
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
    renumbers: bool = False

    @classmethod
    def parse(cls, data: Mapping[str, Any]) -> "Order":
        sources = tuple(Source(str(name), masked(text)) for name, text in data["sources"])
        own = tuple(data["files"]), str(data["amend"]), str(data["out"]), data["only"], data["phase"]
        return cls(sources, *own, bool(data.get("renumbers")))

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
        read, carried = self.subject.read, self.subject.carried
        own = next((change.after for change in proposal.changes if change.path == design.path), None)
        changes = {path: Change(path, read(path), after, "as its document says now") for path, after in carried.items()}
        if isinstance(own, bytes) and (self.subject.phase is not None or design.old.phase):
            file, today = stored(design.path, own), self.subject.today
            for change in roadmap.changes(file, self.shelf(), lambda path: carried.get(path) or read(path), today):
                changes[change.path] = replace(change, before=read(change.path))
        return replace(proposal, changes=(*proposal.changes, *changes.values()))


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
        shelf = cache(lambda: plans.shelf(session.root)[0])
        self._flow = _WithRoadmap(self._gather(session, self._gate, shelf), shelf)
        outline.refuse_too_many(self._design(session))
        progress("Indexing the code")
        self._put_to_the_gate(session)
        session.evidence_view("")
        if earlier is None and (file := self._design(session).on_disk):
            _check_plan(file, self._order)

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
        design = self._design(session)
        for change in (each for each in changes if each.path == design.path and isinstance(each.after, bytes)):
            assert isinstance(change.after, bytes)
            file = stored(change.path, change.after)
            if change.before is None:
                Marks(session.root, file).mark_start()
            if self._gate and design.on_disk and design.followed.has_changed:
                earlier, kept = design.on_disk.plan, {question.text for question in file.plan.questions}
                with contextlib.suppress(OSError):  # the gate has warned of a log that cannot be written
                    self._gate.log.take_back(
                        earlier.readiness_report, (q for q in earlier.questions if q.text not in kept)
                    )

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
            file = design.on_disk
            is_same = file and file.plan.readiness_report == own.id
            file = file if is_same or design.subject.earlier.names else None
            self._gate.own_questions = [question.text for question in file.plan.questions] if file else ()
            keeper = Gatekeeper(self._gate, replace(own, resolved=own.resolved | self._settled_by_file))
            if file:
                keeper.take_over(file)
                self._flow = _WithRoadmap(plan_history.with_answers(self._flow.subject, file, keeper), self._flow.shelf)
            session.gate = GateStage(keeper, session.store)
        return session.gate

    def _gather(self, session: Session, gate: Gate, shelf: Callable[[], list[Stored]]) -> Subject:
        root, order = session.root, self._order
        repository, repo_context = Repository(root), gate.context_for("")
        revises = order.amend or ("" if order.out else _planned_before(root, order, shelf))
        read = plans.reader(root)
        subject = Subject(
            order.sources,
            order.files,
            repo_context.tree,
            repo_context.search,
            tuple(stores(repository)),
            tuple(entry_points(repository)),
            read,
            plans.today(),
            revises,
            order.out,
            is_amending=bool(order.amend),
            instructions=_instructions(session),
            only=order.only,
            phase=order.phase,
            renumbers=order.renumbers,
        )
        return plan_history.completed(root, subject, Design(session.evidence, {}, subject).on_disk, shelf)


def _instructions(session: Session) -> str:
    """Give the text of AGENTS.md, or what `init` would write where there is none."""
    if file := session.evidence.instruction_file(AGENTS):
        return masked(file.text)
    documents = registry.load("init").proposal(session.situation()).documents
    return "\n\n".join([_UNWRITTEN, *(document.text for document in documents[:1])])


def _planned_before(root: Path, order: Order, shelf: Callable[[], list[Stored]]) -> str:
    """Find the plan of an earlier wording of this request: by its files and its title, or else by its passages."""
    names, title = {posixpath.basename(name) for name in order.files}, folded(parsed(order.sources).title)
    phase = "" if order.phase is None else str(order.phase)

    def likeness(file: Stored) -> tuple[bool, bool]:
        is_named = bool(phase or (names and names == {*map(posixpath.basename, file.plan.source)}))
        is_titled = folded(file.plan.title) == title
        if is_named and is_titled:
            return True, True
        has_moved = file.plan.source and not any(os.path.lexists(root / name) for name in file.plan.source)
        is_likely = is_named or (has_moved and names) or (is_titled and not (names or file.plan.source))
        return False, bool(is_likely) and plan_history.is_reworded(root, file, order.sources, is_named)

    has_origin = any(source.name != BRIEF for source in order.sources)
    found = {file.path: likeness(file) for file in (shelf() if has_origin else ()) if file.plan.phase == phase}
    return max((path for path in found if any(found[path])), key=found.__getitem__, default="")


def phase_source(root: Path, number: int | str) -> Source:
    if found := plan_sources.source(plans.reader(root), fingerprint.phase_name(number)):
        return found
    raise FileError(roadmap.ROADMAP, None, "there is no roadmap; `groundrules start` makes one")


def with_own_request(root: Path, order: Order, answered: Collection[str]) -> Order:
    """Add the plan's own request to an order to amend it, if that or one of the gate's answers to it has changed."""
    file = stored(order.amend, plans.content(root, order.amend) or b"")
    if gate_input.resolved_in(file.plan).isdisjoint(answered) and not source_changes(root, [file]):
        return order
    phase = file.plan.phase
    found = [
        each
        for each in plan_history.present(root, file)
        if not phase or each.name not in plan_sources.documents(plans.reader(root))
    ]
    files = tuple(each.name for each in found if not plan_sources.phase_of(each.name))
    return replace(order, sources=tuple(found), files=files, phase=int(phase) if phase.isdecimal() else phase or None)


def check_files(root: Path, order: Order) -> None:
    """Stop a run that could only fail, before any scan or screen."""
    if order.amend and plans.content(root, order.amend) is None:
        raise FileError(order.amend, None, "no such plan")
    if (path := order.amend or order.out) and (content := plans.content(root, path)) is not None:
        _check_plan(stored(path, content), order)


def _check_pasted(spec: Answer) -> None:
    """Refuse what would be refused in a file."""
    reading.source(spec.text.encode(errors="replace"), PASTED)


def _check_plan(file: Stored, order: Order) -> None:
    if file.text.strip() and not {"meta", "design", "slices"} & set(file.data):
        raise FileError(file.path, None, "not a slice plan, so it is left as it is")
    seen = set[int]()
    for piece in () if order.renumbers else file.plan.slices:
        if piece.num in seen:
            command = shlex.join(["groundrules", "plan", "--amend", file.path, "--renumber"])
            raise FileError(file.path, piece.line, f"two slices have the num {piece.num}; run `{command}` first")
        seen.add(piece.num)
    if order.only is not None:
        plans.slice_of(file, order.only)
