"""Sets up `start`, handing it the `init` flow to write AGENTS.md with."""

import hashlib
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from groundrules.evidence.listing import list_files
from groundrules.flows.init.files import own_text
from groundrules.flows.init.flow import FLOW as INIT
from groundrules.flows.start import scaffold
from groundrules.flows.start.flow import StartFlow
from groundrules.flows.start.replay import Replay
from groundrules.flows.start.subject import KICKOFF, PROJECT, Subject
from groundrules.model.evidence import Citation, Command, Progress, Role
from groundrules.model.proof import Proof
from groundrules.model.request import Source
from groundrules.session import plans
from groundrules.session.session import Session
from groundrules.session.setup import CheckScript, Setup

_NEW_PROJECT = "It is expected to fail until the project has its manifest and its tools."


class StartSetup(Setup):
    _flow: StartFlow

    def __init__(self, document: Source | None) -> None:
        super().__init__("start")
        self._document = document
        self.has_run_check = False

    @property
    def state_file(self) -> str:
        name = self._document.name if self._document else ""
        return f"start-{hashlib.sha256(name.encode(errors='replace')).hexdigest()[:12]}.json"

    @property
    def subject(self) -> dict[str, Any]:
        return {"document": self._document}

    def read_inputs(self, session: Session, progress: Progress) -> None:
        files, read = list_files(session.root)[0], plans.reader(session.root)
        self._flow = StartFlow(Subject(self._document, files, read, plans.today(), INIT.propose, own_text))

    def flow(self, session: Session) -> StartFlow:
        return self._flow

    def replay(self, session: Session) -> Replay:
        return self._flow.replay(session.situation())

    def doing(self, session: Session) -> str:
        return "kickoff"

    def sources(self, session: Session) -> Sequence[Source]:
        source = self.replay(session).source
        return [source] if source else []

    def take_answers(self, session: Session, entries: Mapping[str, Any], file_name: str) -> None:
        """Pass over the answers behind the planning files where those files are kept."""
        session.match_answers({n: value for n, value in entries.items() if not n.startswith(KICKOFF)}, file_name)
        if not self.replay(session).is_kept:
            session.match_answers(entries, file_name)

    def cancelling_answers(self, session: Session) -> list[str]:
        answers = session.answers if self.replay(session).is_cancelled else {}
        return [name for name, answer in answers.items() if ".summary" in name and "cancel" in answer.keys]

    def holds_answers(self, session: Session, written: Collection[str]) -> bool:
        return PROJECT in written or not self.replay(session).writes_plan

    def check_script(self, session: Session) -> CheckScript | None:
        """Give the `check` script, once it is there to be run."""
        context = self.replay(session).context
        run = scaffold.check_command(context)
        if not (run and any(path.is_file() for path in (session.root / "scripts").glob("check*"))):
            return None
        return CheckScript(
            Command(Role.CHECK, run, (Citation("scripts"),)), _NEW_PROJECT if context.workspace.is_new else ""
        )

    def keeps_proof(self, session: Session, command: Command, proof: Proof) -> bool:
        """Drop a failure of `check`: it is still the right command, and on record `init` would leave it out."""
        script = self.check_script(session)
        is_check = script is not None and command == script.command
        self.has_run_check |= is_check
        return not (is_check and proof.status == "failed")
