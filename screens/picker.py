"""A list that narrows as the user types, from which one entry is picked."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.screen import ModalScreen
from textual.widgets import Footer

from groundrules.screens.widgets.lines import LinesView, Row
from groundrules.screens.widgets.text import MUTED, literal
from groundrules.screens.widgets.text_box import TextBox


class Pick(NamedTuple):
    text: str
    note: str
    take: Callable[[], None]


class PickerScreen(ModalScreen[None]):
    CSS_PATH = "dialog.tcss"
    BINDINGS = [
        Binding("enter", "next", "pick", priority=True, key_display="enter"),
        Binding("escape", "dismiss", "close", priority=True),
        Binding("up", "move(-1)", show=False, priority=True),
        Binding("down", "move(1)", "move", priority=True, key_display="↑↓"),
        Binding("ctrl+j,alt+enter,shift+enter", "next", show=False, priority=True),
    ]

    def __init__(self, title: str, hint: str, picks: Callable[[str], Sequence[Pick]]) -> None:
        super().__init__(classes="dialog-screen")
        self._heading, self._search = title, picks
        self._picks: Sequence[Pick] = ()
        self._query: str | None = None
        self._box, self._view = TextBox(), LinesView(id="picks")
        self._box.id, self._box.placeholder = "query", hint
        self._view.can_focus, self._view.keeps_cursor = False, True

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as dialog:
            dialog.border_title = literal(self._heading)
            yield from (self._box, self._view)
        yield Footer(compact=True, show_command_palette=False)

    def on_mount(self) -> None:
        self._narrow()

    def on_text_area_changed(self) -> None:
        self._narrow()

    def action_move(self, step: int) -> None:
        self._view.action_move(step)

    def action_next(self) -> None:
        self._narrow()
        if self._picks:
            self._picks[self._view.cursor or 0].take()  # at once, so that the next key finds it done
            self.dismiss()

    def _narrow(self) -> None:
        if (query := " ".join(self._box.words.split())) == self._query:
            return
        self._query, self._picks = query, self._search(query)
        rows = [Row(literal(text) + literal(f"  {note}", MUTED), selectable=True) for text, note, _ in self._picks]
        self._view.show(rows or [Row(literal("Nothing matches.", MUTED))])
        if rows:
            self._view.select(0)
