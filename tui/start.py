"""The app for `start`, which ends by offering to run the new `check` script."""

from collections.abc import Sequence

from groundrules.model.proposal import Change
from groundrules.screens.proof import ProofScreen
from groundrules.session.starting import StartSession
from groundrules.tui.interview import InterviewApp


class StartApp(InterviewApp):
    @property
    def session(self) -> StartSession:
        assert isinstance(self.outcome.session, StartSession)
        return self.outcome.session

    async def _after_write(self, changes: Sequence[Change]) -> None:
        await super()._after_write(changes)
        if (check := self.session.check) and any(change.path.startswith("scripts/check") for change in changes):
            caveat = self.session.check_caveat
            on_failure = caveat or "The script stays; its output names the step that failed."
            await self.push_screen(ProofScreen(self.session.root, check, self.session.record_proof, on_failure, caveat))
