"""The screen that shows the lines of a file in which a fact was found."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.binding import Binding
from textual.screen import ModalScreen
from textual.widgets import Footer

from groundrules.model.evidence import Citation
from groundrules.screens.widgets.lines import LinesView, Row
from groundrules.screens.widgets.text import MUTED, literal

Excerpt = tuple[Citation, Sequence[tuple[int | None, str]]]


class SourceScreen(ModalScreen[None]):
    CSS_PATH = "dialog.tcss"
    BINDINGS = [
        Binding("escape,enter,q", "dismiss", "close"),
        Binding("tab", "next_source", "next source", priority=True),
    ]

    def __init__(self, excerpts: Sequence[Excerpt]) -> None:
        super().__init__(classes="dialog-screen")
        self._excerpts = excerpts
        self._index = -1

    def compose(self) -> ComposeResult:
        yield LinesView().add_class("dialog")
        yield Footer(compact=True, show_command_palette=False)

    def on_mount(self) -> None:
        self.action_next_source()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "next_source" or len(self._excerpts) > 1

    def action_next_source(self) -> None:
        self._index = (self._index + 1) % len(self._excerpts)
        citation, lines = self._excerpts[self._index]
        view = self.query_one(LinesView)
        view.border_title = literal(citation.spoken)
        view.border_subtitle = f"source {self._index + 1} of {len(self._excerpts)}"
        rows = [
            Row(
                literal(text),
                literal(f"{number:>4}  " if number else "", MUTED),
                bool(number) and number == citation.line,
            )
            for number, text in lines
        ]
        view.show(rows, centred=True)
