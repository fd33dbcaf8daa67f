"""A session of the `plan` flow: it gathers what a plan is made from, and remembers what it was started on."""

import hashlib
import json
import posixpath
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from groundrules.evidence.repository import Repository
from groundrules.evidence.stores_and_entry_points.entry_points import entry_points
from groundrules.evidence.stores_and_entry_points.stores import stores
from groundrules.flows.flow import Flow
from groundrules.flows.gate import gate_input
from groundrules.flows.init.files import AGENTS
from groundrules.flows.init.flow import FLOW as INIT
from groundrules.flows.plan import outline
from groundrules.flows.plan.design import PASTED, Design, parsed
from groundrules.flows.plan.flow import PlanFlow
from groundrules.flows.plan.questions import slice_ids
from groundrules.flows.plan.subject import Subject
from groundrules.model.evidence import Progress
from groundrules.model.interview import Answer
from groundrules.model.proposal import Change
from groundrules.model.request import Source
from groundrules.plans.file import Stored, stored
from groundrules.request import sources as reading
from groundrules.session import plans
from groundrules.session.assisted import AssistedSession
from groundrules.session.gate.gate import Gate
from groundrules.session.gate.gatekeeper import Gatekeeper
from groundrules.session.progress.marks import Marks
from groundrules.system import yaml
from groundrules.system.errors import FileError
from groundrules.text.encoding import decode
from groundrules.text.masking import masked
from groundrules.text.words import folded

if TYPE_CHECKING:
    from groundrules.session.gate.assistant import Assistant

_SPEC = "intake.spec"
# What the plan's own answers say, the gate does not ask for.
_SUPPLIES = {
    "intake.goals": "sufficiency-no-goal",
    "donewhen.1": "sufficiency-no-outcome",
    "scope.1": "sufficiency-no-location",
}
_UNWRITTEN = "There is no AGENTS.md yet. `groundrules init` would write this:"


@dataclass(frozen=True)
class Order:
    """What `plan` was started on. It is saved with the answers, since a pipe cannot be read twice."""

    sources: tuple[Source, ...] = ()
    files: tuple[str, ...] = ()
    amend: str = ""
    out: str = ""
    only: int | None = None
    phase: int | None = None

    @classmethod
    def parse(cls, data: Mapping[str, Any]) -> "Order":
        sources = tuple(Source(str(name), masked(text)) for name, text in data["sources"])
        return cls(sources, tuple(data["files"]), str(data["amend"]), str(data["out"]), data["only"], data["phase"])

    @property
    def digest(self) -> str:
        """The same for the same request, however it is passed. An edited file still finds its answers."""
        request = [source.name if source.name in self.files else source.text for source in self.sources]
        return hashlib.sha256(
            json.dumps([request, parsed(self.sources).title, self.amend, self.only]).encode()
        ).hexdigest()[:12]


class PlanSession(AssistedSession):
    def __init__(
        self,
        root: Path,
        order: Order,
        progress: Progress = lambda stage: None,
        *,
        read_only: bool = False,
        keeps_answers: bool = True,
        assistant: "Assistant | None" = None,
    ) -> None:
        self.order, self._keeps_answers, self.assistant = order, keeps_answers, assistant
        self._settled_by_file: frozenset[str] = frozenset()
        super().__init__(root, INIT, progress, read_only=read_only)  # its own flow needs the scan
        self.unfinished.subject = asdict(order)
        _check(self.design)

    @property
    def state_file(self) -> str:
        return f"plan-{self.order.digest}.json"

    @property
    def design(self) -> Design:
        return self._planner.design(self._situation())

    @property
    def doing(self) -> str:
        return f"{'amending' if self.design.stored else 'planning'}: {self.design.title or 'a new request'}"

    def read_repository(self, progress: Progress = lambda stage: None) -> None:
        super().read_repository(progress)
        progress("Reading decisions, stores and entry points")
        self._gate = Gate(self.root, self.evidence, self.warnings, self._keeps_answers)
        self._planner = PlanFlow(self._subject())
        outline.refuse_too_many(self.design)
        progress("Indexing the code")
        self._put_to_the_gate()
        self.evidence_view("")

    def answer(self, question_id: str, answer: Answer) -> None:
        if question_id == _SPEC:
            _check_pasted(answer)  # before it is saved
        super().answer(question_id, answer)
        if question_id == _SPEC:
            self._put_to_the_gate()

    def take_answers(self, entries: Mapping[str, Any], file_name: str) -> None:
        """A pasted spec comes before the gate's answers, and those before the plan's, whose slices they shape."""
        super().take_answers({name: value for name, value in entries.items() if name == _SPEC}, file_name)
        if _SPEC in entries:
            _check_pasted(self.answers.get(_SPEC, Answer()))
        given = (name.rpartition("/")[2] for name, value in entries.items() if value and value != "false")
        self._settled_by_file = frozenset(_SUPPLIES[name] for name in given if name in _SUPPLIES)
        if entries:
            self._put_to_the_gate()
        self._take_own_answers(self.take_gate_answers(entries, file_name), file_name)

    def _take_own_answers(self, entries: Mapping[str, Any], file_name: str) -> None:
        """An id without its slice is for every slice that is being interviewed and has no answer of its own."""
        if self.is_in_pass and entries:
            self.leave_pass()
        if self.escalation:  # there may be no slices yet for these to be about
            entries = {name: value for name, value in entries.items() if self.question(name)}
        bare = [name for name in entries if name in slice_ids(self.design)]
        super().take_answers({name: value for name, value in entries.items() if name not in bare}, file_name)
        for work in (
            [work for work in self._planner.works(self._situation()) if not work.old or work.is_redone] if bare else ()
        ):
            scoped = {yaml.Scalar.at(f"{work.name}/{name}", yaml.line_of(name) or 0): entries[name] for name in bare}
            super().take_answers({name: value for name, value in scoped.items() if name not in entries}, file_name)

    def _put_to_the_gate(self) -> None:
        design = self.design
        if not design.given.sources:
            self.keeper = None
        else:
            own = gate_input.of_sources(design.given.sources, "intake")
            held = gate_input.resolved_in(design.old) if design.old.readiness_report == own.id else frozenset()
            self.keeper = Gatekeeper(self._gate, replace(own, resolved=own.resolved | held | self._settled_by_file))
        if self.defers_opinion and self.awaits_opinion:
            self._rearrange()
        else:
            self.consult()

    def _own_flow(self) -> Flow:
        gate_result = self.keeper.gate_result if self.keeper else None
        self._planner = PlanFlow(replace(self._planner.subject, gate_result=gate_result))
        return self._planner

    def _subject(self) -> Subject:
        order, repository, repo_context = self.order, Repository(self.root), self._gate.context_for("")
        file = self.evidence.instruction_file(AGENTS)
        drafts = () if file else INIT.propose(self.evidence, self.answers).documents
        return Subject(
            order.sources,
            order.files,
            repo_context.tree,
            repo_context.search,
            tuple(stores(repository)),
            tuple(entry_points(repository)),
            plans.reader(self.root),
            plans.today(),
            order.amend or ("" if order.out else _planned_before(self.root, order)),
            order.out,
            is_amending=bool(order.amend),
            instructions=masked(file.text)
            if file
            else "\n\n".join([_UNWRITTEN, *(draft.text for draft in drafts[:1])]),
            only=order.only,
            phase=order.phase,
        )

    def write(self, changes: Sequence[Change]) -> None:
        super().write(changes)
        for change in changes:
            if change.path == self.design.path and change.before is None and isinstance(change.after, bytes):
                Marks(self.root, stored(change.path, change.after)).mark_start()

    def _holds_the_answers(self, written: Collection[str]) -> bool:
        return self.design.path in written


def _planned_before(root: Path, order: Order) -> str:
    """The plan of an earlier wording of this request: from the same files, under the same title."""
    names, title = {posixpath.basename(name) for name in order.files}, folded(parsed(order.sources).title)

    def is_it(file: Stored) -> bool:
        if order.phase is not None:
            return file.plan.phase == str(order.phase) and folded(file.plan.title) == title
        return names == {posixpath.basename(name) for name in file.plan.source} and folded(file.plan.title) == title

    return next((file.path for file in plans.shelf(root)[0] if is_it(file)), "") if names or order.phase else ""


def phase_source(root: Path, number: int) -> Source:
    from groundrules.flows.start.roadmap.reading import phase_request  # other plans do without the kickoff

    paths = (".planning/PROJECT.md", ".planning/ROADMAP.md")
    project, roadmap = (plans.content(root, path) for path in paths)
    if roadmap is None:
        raise FileError(paths[1], None, "there is no roadmap; `groundrules start` makes one")
    texts = masked(decode(project or b"", paths[0])), masked(decode(roadmap, paths[1]))
    return Source(f"phase {number}", phase_request(*texts, number))


def check_files(root: Path, order: Order) -> None:
    """Stops a run that could only fail, before any scan or screen."""
    if order.amend and plans.content(root, order.amend) is None:
        raise FileError(order.amend, None, "no such plan")
    if (path := order.amend or order.out) and (content := plans.content(root, path)) is not None:
        _check_plan(stored(path, content), order.only)


def _check_pasted(spec: Answer) -> None:
    """Refuses what would be refused in a file."""
    reading.source(spec.text.encode(errors="replace"), PASTED)


def _check(design: Design) -> None:
    if design.stored:
        _check_plan(design.stored, design.subject.only)


def _check_plan(file: Stored, only: int | None) -> None:
    if file.text.strip() and not {"meta", "design", "slices"} & set(file.data):
        raise FileError(file.path, None, "not a slice plan, so it is left as it is")
    numbers = Counter(piece.num for piece in file.plan.slices)
    for num in [*(num for num, count in numbers.items() if count > 1), *([] if only is None else [only])]:
        plans.slice_of(file, num)
