"""What the editors of lists and of cards share: the cursor, typing a row, the common edits and their undo."""

import textwrap
from abc import abstractmethod
from collections.abc import Callable, Mapping
from typing import TypeVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.widget import Widget
from textual.widgets import Static

from groundrules.interview import lists
from groundrules.interview.shapes import RowList
from groundrules.model.interview import Answer
from groundrules.screens.widgets.editor import Editor
from groundrules.screens.widgets.lines import LinesView
from groundrules.screens.widgets.text import CODE, MUTED, literal
from groundrules.screens.widgets.text_box import TextBox

R = TypeVar("R", bound=RowList)

ADDING, EDITING = "adding", "editing"

_WHILE_TYPING = {"enter": "saves the row", "^j": "starts another row"}


class _KeyHints(Static):
    """Lists keys with what each does. Textual breaks a line even at a no-break space, so the lines are made here."""

    _hints = ""

    def show(self, keys: Mapping[str, str]) -> None:
        self._hints = "  ".join(f"{key} {does}".replace(" ", "\xa0") for key, does in keys.items())
        self.on_resize()

    def on_resize(self) -> None:
        text = textwrap.fill(self._hints, self.size.width or self.app.size.width)
        self.update(literal(text, MUTED).highlight_regex(r"(?<![^ \n])\S+", style=CODE))


class RowsEditor(Editor[R]):
    DEFAULT_CSS = """
    RowsEditor {
        height: 1fr;
        LinesView { height: 1fr; min-height: 3; }
        TextBox { display: none; }
        &.-typing TextBox { display: block; }
    }
    """
    BINDINGS = [
        Binding("a", "add", show=False),
        Binding("e", "edit", show=False),
        Binding("d,delete", "delete", show=False),
        Binding("s", "split", show=False),
        Binding("m", "merge", show=False),
        Binding("K,shift+up", "move(-1)", show=False),
        Binding("J,shift+down", "move(1)", show=False),
        Binding("u", "undo", show=False),
    ]

    def __init__(self, view: LinesView) -> None:
        super().__init__()
        self._rows: lists.Rows = ()
        self._earlier: list[lists.Edited] = []
        self._typing = ""  # what the words in the box are for, while it is open
        self._view, self._box, self._keys = view, TextBox(), _KeyHints()

    def compose(self) -> ComposeResult:
        yield from (self._view, self._box, self._keys)

    def open(self, shape: R, answer: Answer | None) -> None:
        """Show the rows. A saved `state` may have a row that is half typed."""
        answer = answer or Answer()
        typing, _, index = next(iter(answer.keys), "").partition(" ")
        self._shape, self._question, self._earlier, self._typing = shape, shape.question, [], ""
        if index.isdecimal():
            self._show(answer.items, int(index))
            self._start_typing(typing, answer.text)
        else:
            self._show(rows := shape.opening_rows(answer), self._first_index(rows))

    @property
    def focus_target(self) -> Widget:
        return self._box if self._typing else self._view

    @property
    def answer(self) -> Answer:
        try:
            return self._shape.answer(self._typed(self._rows, self._index)[0])
        except ValueError:  # it is told on Enter
            return self._shape.answer(self._rows)

    @property
    def state(self) -> Answer:
        return (
            Answer((f"{self._typing} {self._index}",), self._box.words, basis=self._question.basis, items=self._rows)
            if self._typing
            else self.answer
        )

    def finish_typing(self) -> bool:
        """Take the row that is being typed, unless it is refused. Tell whether there was one."""
        if not self._typing:
            return False
        self._edit(self._typed)
        self.take_focus()
        return True

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return not self._typing and (bool(self._rows) or action in ("add", "undo"))

    def action_add(self) -> None:
        self._start_typing(ADDING, "")

    def action_edit(self) -> None:
        self._start_typing(EDITING, self._rows[self._index].text)

    def action_delete(self) -> None:
        self._edit(self._shape.delete)

    def action_merge(self) -> None:
        self._edit(self._shape.merge)

    def action_move(self, step: int) -> None:
        self._edit(lambda rows, index: self._shape.move(rows, index, step))

    def action_undo(self) -> None:
        self._show(*(self._earlier.pop() if self._earlier else (self._shape.first_rows, 0)))
        self.post_message(self.Changed())

    @property
    @abstractmethod
    def _index(self) -> int:
        """Return the index of the row that has the cursor."""

    @abstractmethod
    def _draw(self, index: int) -> Mapping[str, str]:
        """Draw the rows with the cursor at `index`. Return the keys that apply, with what each does."""

    def _first_index(self, rows: lists.Rows) -> int:
        return 0

    def _typed(self, rows: lists.Rows, index: int) -> lists.Edited:
        """Return the rows with what is being typed."""
        if not self._typing:
            return rows, index
        return (self._shape.add if self._typing == ADDING else self._shape.edit)(rows, index, self._box.words)

    def _start_typing(self, typing: str, text: str) -> None:
        self._typing = typing
        self._box.show(text)
        self._show(self._rows, self._index)
        self.take_focus()
        self.post_message(self.Changed())

    def _edit(self, edit: Callable[[lists.Rows, int], lists.Edited]) -> None:
        """Make the edit at the cursor, so that it can be undone, and close the box."""
        rows, index = edit(self._rows, self._index)
        if rows != self._rows:
            self._earlier.append((self._rows, self._index))
        self._typing = ""
        self._show(rows, index)
        self.post_message(self.Changed())

    def _show(self, rows: lists.Rows, index: int) -> None:
        self._rows = rows
        keys = self._draw(index)
        self.set_class(bool(self._typing), "-typing")
        self._keys.show(_WHILE_TYPING if self._typing else keys)
