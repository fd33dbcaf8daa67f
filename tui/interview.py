"""Shows a navigator as the full-screen app, from the scan through the interview and the diff to the write."""

import threading
from collections import deque
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from textual.app import SuspendNotSupported
from textual.message import Message
from textual.widget import AwaitMount

from groundrules.changes.journal import Journal
from groundrules.model.evidence import Progress
from groundrules.model.proposal import Change
from groundrules.screens.confirm import ConfirmScreen
from groundrules.screens.done import DoneScreen
from groundrules.screens.interview import STYLESHEET, InterviewScreen
from groundrules.screens.widgets.text import warn
from groundrules.session import edits, evidence_view, record, report
from groundrules.session.navigator import Navigator
from groundrules.session.outcome import Ending, Stop
from groundrules.session.session import Session
from groundrules.system.errors import GroundrulesError
from groundrules.text.display import visible
from groundrules.tui import editor
from groundrules.tui.base import BaseApp
from groundrules.tui.undo import undo_screen

if TYPE_CHECKING:
    from groundrules.screens.offer import OfferScreen
    from groundrules.session.drafts.assistant import Assistant


class InterviewApp(BaseApp):
    """Has a screen for each of the navigator's stops. Those that only some runs need are imported on use."""

    navigator: Navigator
    CSS_PATH = STYLESHEET  # as the screen's own, it would have all the rest parsed again

    class Scanning(Message):
        """There is news of the scan."""

    class Waiting(Message):
        """The assistant has been started."""

        def __init__(self, news: str) -> None:
            super().__init__()
            self.news = news

    class Consulted(Message):
        """The assistant has given its draft, or failed to."""

    def __init__(
        self,
        root: Path,
        open_session: Callable[[Progress], Session],
        ending: Ending = Ending.REVIEW,
        assistant: "Assistant | None" = None,
    ) -> None:
        super().__init__()
        self._open_session, self._ending, self._assistant = open_session, ending, assistant
        self._warned: set[str] = set()
        if assistant:
            self._use(assistant)
        self._interview = InterviewScreen(root.name)
        self._news: deque[str | Session | Exception] = deque(["Starting"])

    @property
    def session(self) -> Session:
        assert self.outcome.session
        return self.outcome.session

    def get_default_screen(self) -> InterviewScreen:
        return self._interview

    def on_load(self) -> None:
        # Not a Textual worker: Python waits for those at exit, and quitting must not wait for a slow scan.
        threading.Thread(target=self._scan, daemon=True).start()

    async def on_mount(self) -> None:
        """Put the question in the first frame, if the session has opened while the screen was being made."""
        await AwaitMount(self._interview, [self._interview])
        await self.on_interview_app_scanning()

    def on_unmount(self) -> None:
        if self._assistant:
            self._assistant.close()

    def _use(self, assistant: "Assistant") -> None:
        self._assistant, assistant.announce = assistant, lambda news: self._tell(self.Waiting(news))

    def _scan(self) -> None:
        try:
            self._tell_news(self._open_session(self._tell_news))
        except Exception as error:
            self._tell_news(error)

    def _tell_news(self, news: str | Session | Exception) -> None:
        self._news.append(news)
        self._tell(self.Scanning())

    def _tell(self, message: Message) -> None:
        if self.is_running:
            self.post_message(message)

    async def on_interview_app_scanning(self) -> None:
        while self._news:
            if isinstance(news := self._news.popleft(), str):
                if not self._news:
                    self._interview.show_progress(news)
            elif isinstance(news, Exception):
                self.fail(news)
            else:
                await self._begin(news)

    async def _begin(self, session: Session) -> None:
        try:
            self.navigator = Navigator(session, self._ending, self.outcome)
        except GroundrulesError as error:
            self.fail(error)
            return
        self._interview.begin(self.navigator)
        await self._show(lingers=session.setup.has_questions)

    async def _show(self, lingers: bool = False) -> None:
        """Show the navigator's stop. With `lingers`, say that there is nothing to ask instead of showing the diff."""
        stop, session = self.navigator.stop, self.session
        while len(self.screen_stack) > 1:
            await self.pop_screen()
        if stop is Stop.QUESTIONS or (stop is Stop.REVIEW and lingers):
            self._interview.show_question()
        elif stop is Stop.REVIEW:
            await self.push_screen(ConfirmScreen(evidence_view.headline_of(session), partial(report.review, session)))
        elif stop is Stop.MENU:
            from groundrules.screens.escalation import EscalationScreen

            await self.push_screen(EscalationScreen(self.navigator))
        elif stop is Stop.OFFER:
            assert self._assistant
            await self._offer(self._assistant.offered)
        elif stop is Stop.WAITING:
            await self.on_interview_app_waiting(self.Waiting("getting the draft"))
            threading.Thread(target=self._consult, daemon=True).start()  # this thread has to go on taking keys
        else:
            self.exit()
            return
        for warning in [warning for warning in session.warnings if warning not in self._warned]:
            self._warned.add(warning)
            warn(self, warning)

    def _consult(self) -> None:
        try:
            self.navigator.consult()
            self._tell(self.Consulted())
        except Exception as error:
            self._tell_news(error)

    async def on_interview_app_waiting(self, message: Waiting) -> None:
        from groundrules.screens.waiting import WaitingScreen

        if self._assistant and not any(isinstance(screen, WaitingScreen) for screen in self.screen_stack):
            await self.push_screen(WaitingScreen(self._assistant))
        for screen in (screen for screen in self.screen_stack if isinstance(screen, WaitingScreen)):
            screen.news = message.news

    async def _offer(self, names: Sequence[str]) -> None:
        from groundrules.drafting import agents, task
        from groundrules.screens.offer import OfferScreen
        from groundrules.session.drafts import choice

        prompt = task.task(self.session.drafting.assignment()).prompt
        await self.push_screen(
            OfferScreen({name: agents.titles()[name] for name in names}, prompt, choice.remembered())
        )

    async def on_interview_screen_agent_wanted(self) -> None:
        from groundrules.drafting import agents

        if not (installed := agents.installed(self.session.root)):
            warn(self, "No agent is found here. --assist names one, or any command.")
        elif self.session.setup.draft_sources(self.session) is None:
            warn(self, "There is nothing to draft yet.")
        else:
            self._use(self.session.drafting.ready_assistant())
            await self._offer(installed)

    async def on_offer_screen_chosen(self, message: "OfferScreen.Chosen") -> None:
        self.navigator.take_agent(message.agent)
        await self._show(lingers=self.session.setup.has_questions)

    async def on_interview_app_consulted(self) -> None:
        await self._show()

    async def on_interview_screen_left(self) -> None:
        await self._show()

    async def on_escalation_screen_left(self) -> None:
        await self._show()

    def on_interview_screen_abandoned(self) -> None:
        kept = self.session.store.set_aside()
        self.outcome.remark = f"It is set aside. To resume it, rename {kept} to {kept.stem}" if kept else ""
        self.exit()

    def on_confirm_screen_take(self, message: ConfirmScreen.Take) -> None:
        self.navigator.take(message.offer)
        self._redraw_diff()

    async def on_confirm_screen_back(self, message: ConfirmScreen.Back) -> None:
        await self.pop_screen()
        if self.screen is self._interview:
            self.navigator.back()
            self._interview.show_question()
            if message.to_topics:
                await self._interview.action_topics()

    def on_confirm_screen_edit(self, message: ConfirmScreen.Edit) -> None:
        change = message.change
        if not isinstance(change.after, bytes) or change.path == record.PATH:
            warn(self, f"{change.path} is made from your answers and has no text to edit. Go back to change them.")
            return
        try:
            self._run_editor(change.path, edits.as_text(change.after).encode())
        except (GroundrulesError, SuspendNotSupported) as error:
            warn(self, str(error))
        self._redraw_diff()

    def _run_editor(self, path: str, content: bytes) -> None:
        command, failure = editor.command(), None
        with self.suspend():
            try:
                self.session.edit(path, editor.edit(command, Path(path).name, content))
            except GroundrulesError as error:
                failure = error  # raised inside, it would keep Textual from taking the terminal back
        if failure:
            raise failure

    async def on_confirm_screen_write(self, message: ConfirmScreen.Write) -> None:
        try:
            if self.outcome.written:
                await self._take_back(message)
                return
            self.navigator.write(message.changes)
        except GroundrulesError as error:
            warn(self, str(error))
            return
        if self.navigator.is_over:
            self.clear_notifications()
            await self._after_write(message.changes)
        else:
            self._redraw_diff()

    async def _after_write(self, changes: Sequence[Change]) -> None:
        session, proposal = self.session, self.session.propose()
        said = [*report.written(changes), *report.verified(session)]
        steps = report.next_steps(changes, session, proposal)
        await self.switch_screen(DoneScreen(evidence_view.name(session.evidence), said, proposal.summary, steps))
        script = session.setup.check_script(session)
        if script and any(change.path.startswith("scripts/check") for change in changes):
            from groundrules.screens.proof import ProofScreen

            on_failure = script.caveat or "The script stays; its output names the step that failed."
            proving = ProofScreen(session.root, script.command, session.record_proof, on_failure, script.caveat)
            await self.push_screen(proving)

    async def action_undo(self) -> None:
        try:
            await self.push_screen(undo_screen(self.session.root, Journal(self.session.root).undoable()))
        except GroundrulesError as error:
            warn(self, str(error))

    async def _take_back(self, message: ConfirmScreen.Write) -> None:
        self.navigator.undo(message.changes)
        await self._show(lingers=True)
        self.notify(visible("\n".join([*report.written(message.changes), "Your answers are kept."])), markup=False)

    def _redraw_diff(self) -> None:
        if isinstance(self.screen, ConfirmScreen):
            self.screen.reload()
        while self.session.warnings:
            warn(self, self.session.warnings.pop(0))
