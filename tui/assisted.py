"""The app for a run with `--assist`. The assistant is waited for off the thread that takes the keys."""

import threading
from collections.abc import Callable
from pathlib import Path

from textual.message import Message

from groundrules.model.evidence import Progress
from groundrules.screens.waiting import WaitingScreen
from groundrules.screens.widgets.text import warn
from groundrules.session.assisted import AssistedSession
from groundrules.session.gate.assistant import Assistant
from groundrules.session.outcome import Stop
from groundrules.session.session import Session
from groundrules.tui.gated import GatedApp


class AssistedApp(GatedApp):
    class Waiting(Message):
        def __init__(self, news: str) -> None:
            super().__init__()
            self.news = news

    def __init__(
        self, root: Path, open_session: Callable[[Progress], Session], confirms: bool, assistant: Assistant
    ) -> None:
        super().__init__(root, open_session, confirms)
        self._assistant, self._warned = assistant, set[str]()
        assistant.announce = lambda news: self._tell(self.Waiting(news))

    async def on_assisted_app_waiting(self, message: Waiting) -> None:
        if not any(isinstance(screen, WaitingScreen) for screen in self.screen_stack):
            await self.push_screen(WaitingScreen(message.news, self._assistant.skip))

    async def _go(self, stop: Stop) -> None:
        session = self.session
        assert isinstance(session, AssistedSession)
        session.defers_opinion = True
        if session.awaits_opinion:  # on a request that was pasted just now
            await self.push_screen(WaitingScreen(self._assistant.notice("the request"), self._assistant.skip))
            threading.Thread(target=self._consult, args=(session,), daemon=True).start()
            return
        while any(isinstance(screen, WaitingScreen) for screen in self.screen_stack):
            await self.pop_screen()
        await super()._go(stop)
        for warning in (warning for warning in session.warnings if warning not in self._warned):
            self._warned.add(warning)
            warn(self, warning)

    def _consult(self, session: AssistedSession) -> None:
        try:
            session.consult()
            self._tell_news(session)
        except Exception as error:
            self._tell_news(error)

    def _tell(self, message: Message) -> None:
        if self.is_running:
            self.post_message(message)
