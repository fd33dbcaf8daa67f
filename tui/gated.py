"""The app for flows that the gate stands in front of."""

from groundrules.screens.escalation import EscalationScreen
from groundrules.session import evidence_view
from groundrules.session.gated import GatedSession
from groundrules.session.outcome import Stop
from groundrules.tui.interview import InterviewApp


class GatedApp(InterviewApp):
    @property
    def session(self) -> GatedSession:
        assert isinstance(self.outcome.session, GatedSession)
        return self.outcome.session

    async def _go(self, stop: Stop) -> None:
        session = self.session
        if stop is Stop.MENU and session.escalation:
            gate_result = session.escalation.gate_result
            await self.push_screen(
                EscalationScreen(evidence_view.headline_of(session), gate_result, session.excerpt, session.remark)
            )
            return
        if stop is Stop.REVIEW and session.flow.name == "gate":
            self._interview.begin(session)  # what lies behind the diff is no longer the pass
        await super()._go(stop)

    async def on_interview_screen_backed_out(self) -> None:
        if self.session.is_in_pass:
            self.session.leave_pass()
            await self._begin()

    async def on_escalation_screen_chosen(self, message: EscalationScreen.Chosen) -> None:
        if message.option == "abort":
            self.exit()
            return
        self.session.choose(message.option)
        await self.pop_screen()
        await self._begin()
