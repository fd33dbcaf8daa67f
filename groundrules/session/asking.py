"""A session of the `ask` command. The questions come from a file, so the repository is not read."""

import hashlib
from pathlib import Path

from groundrules.flows.ask.flow import AskFlow
from groundrules.model.evidence import Evidence, Progress
from groundrules.session import record
from groundrules.session.session import Session
from groundrules.session.unfinished import Unfinished


class AskSession(Session):
    flow: AskFlow

    def __init__(self, root: Path, flow: AskFlow, read_only: bool) -> None:
        super().__init__(root, flow, read_only=read_only)

    @property
    def state_file(self) -> str:
        """An interview that is cut off resumes on the same questions."""
        return f"ask-{hashlib.sha256(ascii(self.flow.asked).encode()).hexdigest()[:12]}.json"

    @property
    def doing(self) -> str:
        return "questions"

    def read_repository(self, progress: Progress = lambda stage: None) -> None:
        self._proposed, self._record, self.evidence = None, record.Record(), Evidence(self.root.name, "existing")

    def forget(self) -> None:
        """Once the answers have been handed over."""
        self.unfinished = Unfinished()
        self.save()
