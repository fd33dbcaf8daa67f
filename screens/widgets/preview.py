"""The preview pane: the document as it would be written now."""

import re
from collections.abc import Collection, Sequence

from textual.binding import Binding
from textual.content import Content

from groundrules.model.document import Document, Line
from groundrules.screens.widgets.lines import LinesView, Row
from groundrules.screens.widgets.text import MUTED, literal, markdown_line, yaml_line
from groundrules.text.display import counted

_CHARACTERS_PER_TOKEN = 4
_TO_THE_NEXT = "f4 shows the next"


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

    def show_document(
        self, documents: Sequence[Document], index: int, lit: Collection[str], origin: str | None
    ) -> None:
        """Show one of the documents. The caption gives `origin`, or else the document's size."""
        document = documents[index]
        if self.document and self.document.tab != document.tab:
            self.rewind()
        self.document = document
        self.show([row_of(line, not set(lit).isdisjoint(line.origins), document) for line in document.shown])
        tokens = round(len(document.text) / _CHARACTERS_PER_TOKEN, -1)
        size = f"{counted(len(document.lines), 'line')} · about {tokens:.0f} tokens"
        captions = (
            _title(documents, index),
            _TO_THE_NEXT if document.is_aside else origin or (_TO_THE_NEXT if document.tab else size),
        )
        if captions != self._captions:  # setting a border's text repaints the whole pane
            self._captions = captions
            self.border_title, self.border_subtitle = map(literal, captions)

    def show_refusal(self, reason: str) -> None:
        self.document = None
        self.show([Row(literal(reason, "$text-warning"))])


def row_of(line: Line, marked: bool, document: Document) -> Row:
    is_yaml = document.tab == "YAML"
    bullet = match[0] if (match := re.match(r" {0,24}(- )?" if is_yaml else "- ", line.text)) else ""
    rest = line.text.removeprefix(bullet)
    text = literal(rest, MUTED) if not line.slot else yaml_line(rest) if is_yaml else markdown_line(rest)
    text = literal("✎ ", "$text-warning") + text if line.is_drafted else text
    return Row(text, Content.styled(bullet, MUTED), marked, selectable=bool(line.text.strip()))


def _title(documents: Sequence[Document], index: int) -> str:
    if documents[index].tab:
        return " ".join(f"[{d.tab}]" if place == index else d.tab for place, d in enumerate(documents) if d.tab)
    path = documents[index].path
    return f"{path} · {index + 1} of {len(documents)}" if len(documents) > 1 else path
