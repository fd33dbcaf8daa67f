"""The preview pane: the document as it would be written now."""

from collections.abc import Collection

from textual.binding import Binding
from textual.content import Content

from groundrules.model.document import Document, Line
from groundrules.screens.widgets.lines import LinesView, Row
from groundrules.screens.widgets.text import MUTED, literal, markdown_line
from groundrules.system.text import counted

_CHARACTERS_PER_TOKEN = 4


class PreviewPane(LinesView):
    BINDINGS = [
        Binding("enter", "screen.open_source", "source", key_display="enter"),
        Binding("n", "screen.next_file", "next file"),
    ]

    def __init__(self) -> None:
        super().__init__(id="preview")
        self.add_class("pane")
        self.border_title = "Preview"
        self.document: Document | None = None
        self._captions = ("", "")

    @property
    def line(self) -> Line | None:
        return self.document.lines[self.cursor] if self.document and self.cursor is not None else None

    def show_document(self, document: Document, place: str, lit: Collection[str], origin: str | None) -> None:
        """The caption gives `origin`, or else the document's size."""
        self.document = document
        self.show([row_of(line, not set(lit).isdisjoint(line.origins)) for line in document.lines])
        tokens = round(len(document.text) / _CHARACTERS_PER_TOKEN, -1)
        captions = (
            document.path + place,
            origin or f"{counted(len(document.lines), 'line')} · about {tokens:.0f} tokens",
        )
        if captions != self._captions:  # setting a border's text repaints the whole pane
            self._captions = captions
            self.border_title, self.border_subtitle = map(literal, captions)

    def show_refusal(self, reason: str) -> None:
        self.document = None
        self.show([Row(literal(reason, "$text-warning"))])


def row_of(line: Line, marked: bool) -> Row:
    bullet = "- " if line.text.startswith("- ") else ""
    text = (
        markdown_line(line.text.removeprefix(bullet)) if line.slot else literal(line.text.removeprefix(bullet), MUTED)
    )
    return Row(text, Content.styled(bullet, MUTED), marked, selectable=bool(line.text.strip()))
