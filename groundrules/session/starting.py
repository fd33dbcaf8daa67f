"""A session of the `start` flow."""

import hashlib
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

from groundrules.evidence.listing import list_files
from groundrules.evidence.source import Excerpt, around
from groundrules.flows.start import scaffold
from groundrules.flows.start.flow import StartFlow
from groundrules.flows.start.subject import KICKOFF, PROJECT, Subject
from groundrules.flows.start.walk import Walk
from groundrules.model.evidence import Citation, Command, Progress, Role
from groundrules.model.proof import Proof
from groundrules.model.request import Source
from groundrules.session import plans
from groundrules.session.outcome import Stop
from groundrules.session.session import Session


class StartSession(Session):
    flow: StartFlow
    has_run_check = False

    def __init__(self, root: Path, document: Source | None, progress: Progress, *, read_only: bool = False) -> None:
        self._document = document
        super().__init__(root, _flow(root, document), progress, read_only=read_only)
        self.unfinished.subject = {"document": document}

    @property
    def state_file(self) -> str:
        name = self._document.name if self._document else ""
        return f"start-{hashlib.sha256(name.encode(errors='replace')).hexdigest()[:12]}.json"

    @property
    def walk(self) -> Walk:
        return self.flow.walk(self._situation())

    @property
    def doing(self) -> str:
        return "kickoff"

    @property
    def check(self) -> Command | None:
        """The `check` script, once it is there to be run."""
        run = scaffold.check_command(self.walk.moment)
        is_there = any(path.is_file() for path in (self.root / "scripts").glob("check*"))
        return Command(Role.CHECK, run, (Citation("scripts"),)) if run and is_there else None

    @property
    def check_caveat(self) -> str:
        """Why `check` may fail with nothing wrong."""
        is_new = self.walk.moment.site.is_new
        return "It is expected to fail until the project has its manifest and its tools." * is_new

    def record_proof(self, command: Command, proof: Proof) -> None:
        """A failing `check` is still the right command. On record, the failure would have `init` leave it out."""
        is_check = command == self.check
        self.has_run_check |= is_check
        if not (is_check and proof.status == "failed"):
            super().record_proof(command, proof)

    def stop_after_questions(self, confirms: bool) -> Stop:
        """An answer that cancelled is taken back, so that the next sitting opens on its summary."""
        if not self.walk.is_cancelled:
            return super().stop_after_questions(confirms)
        left = self.unfinished
        for name in [name for name, a in left.answers.items() if ".summary" in name and "cancel" in a.keys]:
            del left.answers[name]
            left.pending.pop(name, None)
            left.position = name
        self.save()
        return Stop.CANCELLED

    def read_repository(self, progress: Progress = lambda stage: None) -> None:
        self.flow = _flow(self.root, self._document)
        super().read_repository(progress)

    def take_answers(self, entries: Mapping[str, Any], file_name: str) -> None:
        """Where the planning files are kept, the answers that made them have nothing left to do."""
        super().take_answers(
            {name: value for name, value in entries.items() if not name.startswith(KICKOFF)}, file_name
        )
        if not self.walk.is_kept:
            super().take_answers(entries, file_name)

    def excerpt(self, citation: Citation) -> Excerpt:
        source = self.walk.source
        return (
            around(source.text, citation.line) if source and source.name == citation.path else super().excerpt(citation)
        )

    def _is_recorded(self, question_id: str) -> bool:
        """An agent answers a whole round at once, and so also a question that an answer above it has made moot."""
        is_moot = question_id.startswith("scaffold.") and question_id not in self._record.answers
        is_moot &= all(q.id != question_id for round_ in self.flow.rounds(self._situation()) for q in round_.questions)
        return not is_moot and super()._is_recorded(question_id)

    def _holds_the_answers(self, written: Collection[str]) -> bool:
        return PROJECT in written or not self.walk.writes_plan


def _flow(root: Path, document: Source | None) -> StartFlow:
    return StartFlow(Subject(document, list_files(root)[0], plans.reader(root), plans.today()))
