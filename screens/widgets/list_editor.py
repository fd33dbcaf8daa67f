"""The one editor for lists: slices, goals, constraints and criteria."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.content import Content
from textual.message import Message
from textual.widgets import Static, TextArea

from groundrules.interview import lists
from groundrules.model.interview import Answer, Item, Question
from groundrules.screens.widgets.lines import LinesView, Row
from groundrules.screens.widgets.text import CODE, MUTED, literal
from groundrules.screens.widgets.text_box import TextBox
from groundrules.text.display import visible

ADDING, EDITING = "adding", "editing"

_KEYS = {"a": "add", "e": "edit", "d": "delete", "s": "split", "m": "merge", "J K": "move", "c": "class", "u": "undo"}
_WHILE_TYPING = {"enter": "takes it", "^j": "starts another row"}


class ListEditor(Vertical):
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

    class Changed(Message):
        """The rows, or the text being typed, have changed."""

    def __init__(self) -> None:
        super().__init__()
        self._question = Question("", "", "", "list")
        self._rows: lists.Rows = ()
        self._earlier: list[lists.Edited] = []
        self._typing = ""
        self._view, self._box, self._keys = LinesView(), TextBox(), Static()

    def compose(self) -> ComposeResult:
        yield from (self._view, self._box, self._keys)

    def open(self, question: Question, answer: Answer | None) -> None:
        """`answer` may be a `state`, with a row half typed."""
        known, answer = question.known or Answer(), answer or Answer()
        typing, _, index = next(iter(answer.keys), "").partition(" ")
        self._question, self._earlier, self._typing = question, [], ""
        if typing in (ADDING, EDITING):
            self._show(answer.items, int(index))
            self._start_typing(typing, answer.text)
        else:
            rows = answer.items or known.items
            self._show(lists.add(rows, len(rows) - 1, answer.text)[0], 0)

    def take_focus(self) -> None:
        self.screen.set_focus(self._box if self._typing else self._view)

    @property
    def answer(self) -> Answer:
        rows = self._typed()[0]
        is_kept = self._question.known and rows == self._question.known.items
        return self._question.answered((lists.KEEP,)) if is_kept else self._question.answered(items=rows)

    @property
    def state(self) -> Answer:
        return (
            Answer((f"{self._typing} {self._index}",), self._box.text, basis=self._question.basis, items=self._rows)
            if self._typing
            else self.answer
        )

    def finish_typing(self) -> bool:
        """Whether there was a row to finish."""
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
        """Between nested rows where there are some; otherwise within the text, at a break that the user can move."""
        edited = lists.split(self._rows, self._index)
        if edited[0] != self._rows:
            self._apply(edited)
        else:
            self._start_typing(EDITING, lists.broken(self._rows[self._index].text))

    def action_merge(self) -> None:
        self._apply((lists.merge if self._question.nests else lists.join)(self._rows, self._index))

    def action_move(self, step: int) -> None:
        self._apply(lists.move(self._rows, self._index, step))

    def action_retag(self) -> None:
        self._apply(lists.retag(self._rows, self._index, self._question.tags, self._question.default_tag))

    def action_undo(self) -> None:
        known = self._question.known or Answer()
        self._show(*(self._earlier.pop() if self._earlier else (known.items, 0)))
        self.post_message(self.Changed())

    def on_text_area_changed(self, event: TextArea.Changed) -> None:
        event.stop()
        self.post_message(self.Changed())

    @property
    def _index(self) -> int:
        return min(self._view.cursor or 0, max(len(self._rows) - 1, 0))

    def _typed(self) -> lists.Edited:
        """The rows with what is being typed."""
        if not self._typing:
            return self._rows, self._index
        return (lists.add if self._typing == ADDING else lists.edit)(self._rows, self._index, self._box.text)

    def _start_typing(self, typing: str, text: str) -> None:
        self._typing = typing
        self._box.load_text(visible(text))
        self._box.move_cursor(self._box.document.end)
        self._show(self._rows, self._index)
        self.take_focus()

    def _apply(self, edited: lists.Edited) -> None:
        if edited[0] != self._rows:
            self._earlier.append((self._rows, self._index))
        self._show(*edited)
        self.post_message(self.Changed())

    def _show(self, rows: lists.Rows, index: int) -> None:
        self._rows = rows
        numbers = {group[0].key: number for number, group in lists.numbered(rows, dict(self._question.numbers))}
        shown = [self._row(row, numbers.get(row.key), bool(self._typing) and n == index) for n, row in enumerate(rows)]
        self._view.show(shown or [Row(literal("The list is empty. Enter now would keep it as it was.", MUTED))])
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
        text = literal(row.text, "bold" * self._question.nests) + literal(
            f"  {tag}" * bool(tag), CODE if row.tag else MUTED
        )
        return Row(text, literal(f"{number:>2} ", MUTED), marked, selectable=True)
