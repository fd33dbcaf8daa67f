"""The last screen, which says what was written and what to do next."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container
from textual.content import Content
from textual.screen import Screen
from textual.widgets import Footer, Static

from groundrules.screens.widgets.status import StatusLine
from groundrules.screens.widgets.text import CODE, literal


class DoneScreen(Screen[None]):
    CSS_PATH = "done.tcss"
    BINDINGS = [
        Binding("enter", "app.quit", "quit", key_display="enter"),
        Binding("u", "app.undo", "undo", tooltip="Undo these changes; you see the diff first"),
    ]

    def __init__(
        self, headline: str, written: Sequence[str], summary: Sequence[str], steps: Sequence[tuple[str, str]]
    ) -> None:
        super().__init__()
        self._headline, self._written, self._summary, self._steps = headline, written, summary, steps

    def compose(self) -> ComposeResult:
        lines = [Content.styled("✓ ", "$text-success") + literal(line) for line in self._written]
        lines += [literal(f"  {line}") for line in self._summary]
        for what, command in self._steps:
            lines += [Content(""), literal(what, "bold"), literal(f"  {command}", CODE)]
        yield StatusLine(self._headline, 3)
        with Container(id="centre"):
            card = Static(Content("\n").join(lines), id="card")
            card.border_title = "Written"
            yield card
        yield Footer(compact=True)
