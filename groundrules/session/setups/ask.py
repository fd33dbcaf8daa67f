"""Sets up `ask`. Its questions come from a file, so the repository is not read."""

import hashlib

from groundrules.flows.ask.flow import AskFlow
from groundrules.session.session import Session
from groundrules.session.setup import Setup


class AskSetup(Setup):
    reads_repository = False

    def __init__(self, flow: AskFlow) -> None:
        super().__init__("ask")
        self._flow = flow

    @property
    def state_file(self) -> str:
        """Name the file after the questions, so that an interview that is cut off resumes on the same ones."""
        return f"ask-{hashlib.sha256(ascii(self._flow.asked).encode()).hexdigest()[:12]}.json"

    def flow(self, session: Session) -> AskFlow:
        return self._flow

    def doing(self, session: Session) -> str:
        return "questions"
