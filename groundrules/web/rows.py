"""The edits that the buttons of a list make, and their undo."""

from collections.abc import Callable, Collection
from functools import partial
from typing import NamedTuple

from groundrules.interview import cards, lists
from groundrules.interview.lists import Edited, Rows
from groundrules.interview.shapes import Cards, RowList


class Press(NamedTuple):
    """A button of a list. One that is about the whole list has the row 0."""

    verb: str
    row: int = 0


class ListEdits:
    """Remembers the earlier versions of each list, for as long as its question stays on the page."""

    def __init__(self) -> None:
        self.earlier: dict[str, list[Rows]] = {}
        self.cursor: dict[str, Press] = {}  # the button that gets the focus on the next page
        self.searches: dict[str, str] = {}  # by a card's key: the text whose matching files the next page offers

    def keep_only(self, question_ids: Collection[str]) -> None:
        self.earlier = {name: versions for name, versions in self.earlier.items() if name in question_ids}

    def remember(self, shape: RowList, before: Rows, after: Rows) -> None:
        if after != before:
            self.earlier.setdefault(shape.question.id, []).append(before)

    def apply(self, shape: RowList, rows: Rows, press: Press) -> Rows:
        """Make the button's edit. Raise `ValueError` with the reason if it cannot be made."""
        question = shape.question
        if press.verb == "undo":
            edited, index = (self.earlier.get(question.id) or [rows]).pop(), 0
        else:
            edited, index = _edits(shape)[press.verb](rows, press.row)
            if question.known_rows and not edited:  # an answer without rows stands for the known ones
                raise ValueError("The list needs a row. Add another before you remove this one.")
            self.remember(shape, rows, edited)
        self.cursor = {question.id: Press(press.verb, index)}
        return edited


def presses(shape: RowList, rows: Rows) -> list[Press]:
    """List the buttons that a list has."""
    verbs = [verb for verb in _edits(shape) if verb not in ("append", "reset")]
    return [*map(Press, ("append", "undo", "reset")), *(Press(verb, n) for n in range(len(rows)) for verb in verbs)]


def _edits(shape: RowList) -> dict[str, Callable[[Rows, int], Edited]]:
    edits: dict[str, Callable[[Rows, int], Edited]] = {
        **dict.fromkeys(("add", "append"), lambda rows, index: (rows, index)),  # any button takes what is typed
        "reset": lambda rows, index: (shape.first_rows, 0),
        "up": partial(shape.move, step=-1),
        "down": partial(shape.move, step=1),
        "split": lists.split_or_break,
        "merge": shape.merge,
        "remove": shape.delete,
    }
    if isinstance(shape, Cards):
        sending = {"above": partial(cards.send, step=-1), "below": partial(cards.send, step=1)}
        return {**edits, **sending, "split": cards.split, "find": edits["add"]}
    return edits
