"""The one editor for lists: phases, goals, constraints and criteria."""

from groundrules.interview import lists
from groundrules.interview.shapes import RowList
from groundrules.model.interview import Item
from groundrules.screens.widgets.lines import LinesView, Row
from groundrules.screens.widgets.rows_editor import EDITING, RowsEditor
from groundrules.screens.widgets.text import MUTED, literal

_KEYS = {"a": "add", "e": "edit", "d": "delete", "s": "split", "m": "merge", "J/K": "move", "u": "undo"}


class ListEditor(RowsEditor[RowList]):
    def __init__(self) -> None:
        super().__init__(LinesView())

    def action_split(self) -> None:
        """Split between nested rows if there are some, or else in the text, at a break that the user can move."""
        if lists.split(self._rows, self._index)[0] != self._rows:
            self._edit(lists.split)
        else:
            self._start_typing(EDITING, lists.broken(self._rows[self._index].text))

    @property
    def _index(self) -> int:
        return min(self._view.cursor or 0, max(len(self._rows) - 1, 0))

    def _draw(self, index: int) -> dict[str, str]:
        rows = self._rows
        numbers = {group[0].key: number for number, group in lists.numbered(rows, dict(self._question.numbers))}
        shown = [self._row(row, numbers.get(row.key), bool(self._typing) and n == index) for n, row in enumerate(rows)]
        self._view.show(
            shown or [Row(literal("The list is empty. Press a to add a row; Enter keeps the list as it was.", MUTED))]
        )
        if rows:
            self._view.select(index)
        return _KEYS

    def _row(self, row: Item, number: int | None, marked: bool) -> Row:
        if number is None:
            return Row(literal(row.text), literal("   - ", MUTED), marked, selectable=True)
        text = literal(row.text, "bold" if self._question.nests else "")
        return Row(text, literal(f"{number:>2} ", MUTED), marked, selectable=True)
