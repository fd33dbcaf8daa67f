"""The app: from the scan through the interview and the diff to the write."""

import threading
from collections import deque
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from textual.app import SuspendNotSupported
from textual.message import Message
from textual.widget import AwaitMount

from groundrules.changes.disk import StaleError
from groundrules.changes.journal import Journal
from groundrules.model.evidence import Progress
from groundrules.model.interview import Answer
from groundrules.model.proposal import Change
from groundrules.screens.confirm import ConfirmScreen
from groundrules.screens.done import DoneScreen
from groundrules.screens.interview import STYLESHEET, InterviewScreen
from groundrules.screens.widgets.text import warn
from groundrules.session import edits, evidence_view, record, report
from groundrules.session.outcome import Stop
from groundrules.session.session import Session
from groundrules.system.errors import GroundrulesError
from groundrules.text.display import visible
from groundrules.tui import editor
from groundrules.tui.base import BaseApp
from groundrules.tui.undo import undo_screen


class InterviewApp(BaseApp):
    """With `confirms` off it ends after the last question, for `--yes` and `--dry-run`."""

    CSS_PATH = STYLESHEET  # as the screen's own, it would have all the rest parsed again

    class Scanning(Message):
        """There is news of the scan."""

    def __init__(self, root: Path, open_session: Callable[[Progress], Session], confirms: bool = True) -> None:
        super().__init__()
        self._open_session = open_session
        self._confirms = confirms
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
        """Where the session has opened while the screen was being made, the first frame holds its question."""
        await AwaitMount(self._interview, [self._interview])
        await self.on_interview_app_scanning()

    def _scan(self) -> None:
        try:
            self._tell_news(self._open_session(self._tell_news))
        except Exception as error:
            self._tell_news(error)

    def _tell_news(self, news: str | Session | Exception) -> None:
        self._news.append(news)
        if self.is_running:
            self.post_message(self.Scanning())

    async def on_interview_app_scanning(self) -> None:
        while self._news:
            if isinstance(news := self._news.popleft(), str):
                if not self._news:
                    self._interview.show_progress(news)
            elif isinstance(news, Exception):
                self.fail(news)
            elif refusal := news.early_refusal:
                self.fail(GroundrulesError(refusal))
            else:
                self.outcome.session = news
                await self._begin()

    async def _begin(self) -> None:
        await self._go(self.session.first_stop(self._confirms))

    async def on_interview_screen_finished(self) -> None:
        await self._go(self.session.stop_after_questions(self._confirms))

    async def _go(self, stop: Stop) -> None:
        if stop is Stop.QUESTIONS:
            self._interview.begin(self.session)
        elif stop is Stop.REVIEW:
            await self.push_screen(
                ConfirmScreen(evidence_view.headline_of(self.session), partial(report.review, self.session))
            )
        else:
            self.outcome.finished = stop is Stop.END
            self.exit()

    def on_interview_screen_abandoned(self) -> None:
        kept = self.session.set_aside()
        self.outcome.remark = f"It is set aside. To resume it, rename {kept} to {kept.stem}" if kept else ""
        self.exit()

    def on_confirm_screen_take(self, message: ConfirmScreen.Take) -> None:
        self.session.answer(message.offer.question, Answer(message.offer.keys))
        self._redraw_diff()

    async def on_confirm_screen_back(self, message: ConfirmScreen.Back) -> None:
        await self.pop_screen()
        if self.screen is self._interview:
            self._interview.return_to_last()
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
            self.session.write(message.changes)
        except GroundrulesError as error:
            if isinstance(error, StaleError) and not self.outcome.written:
                self.session.read_repository()
                self._redraw_diff()
                warn(self, f"{error}. This is the diff against the file as it is now.")
            else:
                warn(self, str(error))
            return
        self.clear_notifications()
        self.outcome.finished, self.outcome.written = True, message.changes
        await self._after_write(message.changes)

    async def _after_write(self, changes: Sequence[Change]) -> None:
        session, proposal = self.session, self.session.propose()
        said = [*report.written(changes), *report.verified(session)]
        steps = report.next_steps(changes, session, proposal)
        await self.switch_screen(DoneScreen(evidence_view.name(session.evidence), said, proposal.summary, steps))

    async def action_undo(self) -> None:
        try:
            await self.push_screen(undo_screen(self.session.root, Journal(self.session.root).undoable()))
        except GroundrulesError as error:
            warn(self, str(error))

    async def _take_back(self, message: ConfirmScreen.Write) -> None:
        self.session.undo(message.changes)
        self.outcome.finished, self.outcome.written = False, ()
        await self.pop_screen()
        await self.pop_screen()
        self._interview.begin(self.session)
        self.notify(visible("\n".join([*report.written(message.changes), "Your answers are kept."])), markup=False)

    def _redraw_diff(self) -> None:
        if isinstance(self.screen, ConfirmScreen):
            self.screen.reload()
        while self.session.warnings:
            warn(self, self.session.warnings.pop(0))
