"""Asks what the agent should change in its draft."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.screen import ModalScreen
from textual.widgets import Footer, Static

from groundrules.screens.widgets.text import MUTED, literal
from groundrules.screens.widgets.text_box import TextBox


class RemarkScreen(ModalScreen[str | None]):
    CSS_PATH = "dialog.tcss"
    DEFAULT_CSS = "RemarkScreen TextBox { height: 4; margin-top: 1; }"
    BINDINGS = [
        Binding("enter", "next", "redraft", priority=True, key_display="enter"),
        Binding("escape", "dismiss", "close"),
    ]

    def __init__(self) -> None:
        super().__init__(classes="dialog-screen")
        self._box = TextBox()

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as dialog:
            dialog.border_title = "Redraft"
            yield Static(
                literal("What should change?\n") + literal("The agent is called again, and sees your edits.", MUTED)
            )
            yield self._box
        yield Footer(compact=True, show_command_palette=False)

    def action_next(self) -> None:
        self.dismiss(self._box.words.strip())
