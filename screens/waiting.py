"""Says what the agent is doing while it drafts, and for how long it has."""

import time
from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.binding import Binding
from textual.screen import Screen
from textual.widgets import Footer, Static

from groundrules.screens.widgets.text import MUTED, literal

if TYPE_CHECKING:
    from groundrules.session.drafts.assistant import Assistant

_WHAT_FOLLOWS = "Its reply is checked against the repository, and you see all of it before anything is written."


class WaitingScreen(Screen[None]):
    DEFAULT_CSS = "WaitingScreen > Static { padding: 1 2; }"
    BINDINGS = [Binding("escape", "skip", "go on without it", tooltip="Stop the agent, and go on without its draft")]

    def __init__(self, assistant: "Assistant") -> None:
        super().__init__()
        self.news = "Getting the draft"
        self._assistant, self._started, self._text = assistant, time.monotonic(), Static()

    def compose(self) -> ComposeResult:
        yield self._text
        yield Footer(compact=True)

    def on_mount(self) -> None:
        self._draw()
        self.set_interval(0.5, self._draw)

    def action_skip(self) -> None:
        self._assistant.skip()

    def _draw(self) -> None:
        minutes, seconds = divmod(int(time.monotonic() - self._started), 60)
        cost = self._assistant.cost
        state = [f"{minutes}:{seconds:02}", "" if cost is None else f"${cost:.2f} so far", self._assistant.progress]
        title = literal(f"{self.news[:1].upper()}{self.news[1:]}…\n\n", "bold")
        self._text.update(title + literal(f"{' · '.join(filter(None, state))}\n\n") + literal(_WHAT_FOLLOWS, MUTED))
