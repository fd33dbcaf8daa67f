"""Says that the gate is waiting for a second opinion."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.binding import Binding
from textual.screen import Screen
from textual.widgets import Footer, Static

from groundrules.screens.widgets.text import MUTED, literal

_WHY = "The command that you named with --assist is reading the request and the evidence."


class WaitingScreen(Screen[None]):
    DEFAULT_CSS = "WaitingScreen > Static { padding: 1 2; }"
    BINDINGS = [
        Binding("escape", "skip", "go on without it", tooltip="Stop the assistant, and take the rules' verdict")
    ]

    def __init__(self, news: str, skip: Callable[[], None]) -> None:
        super().__init__()
        self._news, self._skip = news, skip

    def compose(self) -> ComposeResult:
        yield Static(literal(f"{self._news[:1].upper()}{self._news[1:]}…\n\n", "bold") + literal(_WHY, MUTED))
        yield Footer(compact=True)

    def action_skip(self) -> None:
        self._skip()
