"""The app for flows that the gate stands in front of."""

from groundrules.runner import sheet
from groundrules.runner.gated import GatedSession
from groundrules.screens.escalation import EscalationScreen
from groundrules.tui.interview import InterviewApp


class GatedApp(InterviewApp):
    @property
    def session(self) -> GatedSession:
        assert isinstance(self.outcome.session, GatedSession)
        return self.outcome.session

    async def _begin(self, remark: str = "") -> None:
        session = self.session
        if session.is_held and session.escalation:
            screen = EscalationScreen(sheet.headline_of(session), session.escalation.standing, session.excerpt, remark)
            await self.push_screen(screen)
        elif session.is_in_pass:
            self._interview.begin(session)
        elif session.flow.name != "gate":
            await super()._begin()
        elif session.changes() or session.propose().offers:
            self._interview.begin(session)
            await super()._after_questions()
        else:
            self._finish()

    async def _after_questions(self) -> None:
        session = self.session
        if session.is_in_pass:
            before = session.keeper and session.keeper.standing
            session.finish_pass()
            is_same = session.keeper and session.keeper.standing is before
            await self._begin("Nothing was settled, so no pass is used." * bool(is_same))
        elif session.is_held:
            await self._begin()
        else:
            await super()._after_questions()

    async def on_interview_screen_backed_out(self) -> None:
        if self.session.is_in_pass:
            self.session.leave_pass()
            await self._begin()

    async def on_escalation_screen_chosen(self, message: EscalationScreen.Chosen) -> None:
        if message.option == "abort":
            self.exit()
            return
        if message.option == "answer":
            self.session.begin_pass()
        else:
            self.session.assume_majors()
        await self.pop_screen()
        await self._begin()
