"""The one editor for lists: slices, goals, constraints and criteria."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Static

from groundrules.interview import lists
from groundrules.interview.shapes import RowList
from groundrules.model.interview import Answer, Item
from groundrules.screens.widgets.editor import Editor
from groundrules.screens.widgets.lines import LinesView, Row
from groundrules.screens.widgets.text import CODE, MUTED, literal
from groundrules.screens.widgets.text_box import TextBox

ADDING, EDITING = "adding", "editing"

_KEYS = {"a": "add", "e": "edit", "d": "delete", "s": "split", "m": "merge", "J K": "move", "c": "class", "u": "undo"}
_WHILE_TYPING = {"enter": "saves the row", "^j": "starts another row"}


class ListEditor(Editor[RowList]):
    DEFAULT_CSS = """
    ListEditor {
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
        Binding("c", "retag", show=False),
        Binding("u", "undo", show=False),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._rows: lists.Rows = ()
        self._earlier: list[lists.Edited] = []
        self._typing = ""
        self._view, self._box, self._keys = LinesView(), TextBox(), Static()

    def compose(self) -> ComposeResult:
        yield from (self._view, self._box, self._keys)

    def open(self, shape: RowList, answer: Answer | None) -> None:
        """Show the rows. A saved `state` may have a row that is half typed."""
        answer = answer or Answer()
        typing, _, index = next(iter(answer.keys), "").partition(" ")
        self._shape, self._question, self._earlier, self._typing = shape, shape.question, [], ""
        if typing in (ADDING, EDITING):
            self._show(answer.items, int(index))
            self._start_typing(typing, answer.text)
        else:
            self._show(shape.opening_rows(answer), 0)

    @property
    def focus_target(self) -> Widget:
        return self._box if self._typing else self._view

    @property
    def answer(self) -> Answer:
        return self._shape.answer(self._typed()[0])

    @property
    def state(self) -> Answer:
        return (
            Answer((f"{self._typing} {self._index}",), self._box.words, basis=self._question.basis, items=self._rows)
            if self._typing
            else self.answer
        )

    def finish_typing(self) -> bool:
        """Take the row that is being typed. Tell whether there was one."""
        if not self._typing:
            return False
        edited, self._typing = self._typed(), ""
        self._apply(edited)
        self.take_focus()
        return True

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if self._typing or (action == "retag" and not self._question.tags):
            return False
        return bool(self._rows) or action in ("add", "undo")

    def action_add(self) -> None:
        self._start_typing(ADDING, "")

    def action_edit(self) -> None:
        self._start_typing(EDITING, self._rows[self._index].text)

    def action_delete(self) -> None:
        self._apply(lists.delete(self._rows, self._index))

    def action_split(self) -> None:
        """Split between nested rows if there are some, or else in the text, at a break that the user can move."""
        edited = lists.split(self._rows, self._index)
        if edited[0] != self._rows:
            self._apply(edited)
        else:
            self._start_typing(EDITING, lists.broken(self._rows[self._index].text))

    def action_merge(self) -> None:
        self._apply(self._shape.merge(self._rows, self._index))

    def action_move(self, step: int) -> None:
        self._apply(lists.move(self._rows, self._index, step))

    def action_retag(self) -> None:
        self._apply(self._shape.retag(self._rows, self._index))

    def action_undo(self) -> None:
        self._show(*(self._earlier.pop() if self._earlier else (self._question.known_rows, 0)))
        self.post_message(self.Changed())

    @property
    def _index(self) -> int:
        return min(self._view.cursor or 0, max(len(self._rows) - 1, 0))

    def _typed(self) -> lists.Edited:
        """Return the rows with what is being typed."""
        if not self._typing:
            return self._rows, self._index
        return (lists.add if self._typing == ADDING else lists.edit)(self._rows, self._index, self._box.words)

    def _start_typing(self, typing: str, text: str) -> None:
        self._typing = typing
        self._box.show(text)
        self._show(self._rows, self._index)
        self.take_focus()
        self.post_message(self.Changed())

    def _apply(self, edited: lists.Edited) -> None:
        if edited[0] != self._rows:
            self._earlier.append((self._rows, self._index))
        self._show(*edited)
        self.post_message(self.Changed())

    def _show(self, rows: lists.Rows, index: int) -> None:
        self._rows = rows
        numbers = {group[0].key: number for number, group in lists.numbered(rows, dict(self._question.numbers))}
        shown = [self._row(row, numbers.get(row.key), bool(self._typing) and n == index) for n, row in enumerate(rows)]
        self._view.show(
            shown or [Row(literal("The list is empty. Press a to add a row; Enter keeps the list as it was.", MUTED))]
        )
        if rows:
            self._view.select(index)
        self.set_class(bool(self._typing), "-typing")
        keys = _WHILE_TYPING if self._typing else {k: v for k, v in _KEYS.items() if k != "c" or self._question.tags}
        hints = (
            literal(key.replace(" ", "/"), CODE) + literal(f"\xa0{does}".replace(" ", "\xa0"), MUTED)
            for key, does in keys.items()
        )
        self._keys.update(Content("  ").join(hints))

    def _row(self, row: Item, number: int | None, marked: bool) -> Row:
        if number is None:
            return Row(literal(row.text), literal("   - ", MUTED), marked, selectable=True)
        tag = row.tag or self._question.default_tag
        text = literal(row.text, "bold" if self._question.nests else "")
        if tag:
            text += literal(f"  {tag}", CODE if row.tag else MUTED)
        return Row(text, literal(f"{number:>2} ", MUTED), marked, selectable=True)
