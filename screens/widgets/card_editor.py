"""The editor for slices as cards."""

from collections.abc import Callable, Sequence
from functools import partial

from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import Static

from groundrules.interview import card_faces, cards, lists
from groundrules.interview.shapes import Cards
from groundrules.model.interview import Answer
from groundrules.screens.picker import Pick, PickerScreen
from groundrules.screens.widgets.cards_view import CardsView
from groundrules.screens.widgets.rows_editor import ADDING, EDITING, RowsEditor
from groundrules.screens.widgets.text import MUTED, literal
from groundrules.text.display import counted, one_line

_FILLING = {cards.STEP: "p", cards.FILE: "f", cards.CRITERION: "v", cards.TESTS: "t"}
_KEYS = {
    "e": "edit",
    "d": "delete",
    "s": "split",
    "m": "merge",
    "J/K": "move",
    "</>": "send",
    "u": "undo",
    "c": "class",
    "E": "effort",
    "!": "risk",
    "o": "after",
    "a": "slice",
    **{key: cards.NAMES[field][0] for field, key in _FILLING.items()},
}
_FIELD_NAMED = {names[0]: field for field, names in cards.NAMES.items()}
_OFFERS = 50


class CardEditor(RowsEditor[Cards]):
    BINDINGS = [
        Binding("p", "fill('step')", show=False),
        Binding("v", "fill('criterion')", show=False),
        Binding("t", "fill('tests')", show=False),
        Binding("f", "pick_file", show=False),
        Binding("o", "pick_after", show=False),
        Binding("c", "retag", show=False),
        Binding("E", "estimate('effort')", show=False),
        Binding("exclamation_mark", "estimate('risk')", show=False),
        Binding("less_than_sign", "send(-1)", show=False),
        Binding("greater_than_sign", "send(1)", show=False),
        Binding("left,h", "jump(-1)", show=False),
        Binding("right,l", "jump(1)", show=False),
    ]

    def __init__(self) -> None:
        self._cards, self._note = CardsView(), Static()
        self._refused_at: int | None = None
        super().__init__(self._cards)

    def compose(self) -> ComposeResult:
        yield from (self._note, *super().compose())

    def open(self, shape: Cards, answer: Answer | None) -> None:
        super().open(shape, answer if answer and answer.items == shape.opening_rows(answer) else None)

    def action_edit(self) -> None:
        if self._open_card():
            super().action_edit()

    def action_fill(self, name: str) -> None:
        if not (card := self._open_card()):
            return
        if tests := [row for row in card[1:] if row.tag == cards.TESTS == name]:
            self._cards.go_to(self._rows.index(tests[0]))
            self.action_edit()
        else:
            self._start_typing(name, "")

    def action_split(self) -> None:
        """Split the card. One sentence is split in the box, at a break that the user can move."""
        if not (card := self._open_card()):
            return
        if cards.values(card, cards.STEP) or self._rows[self._index].tag == cards.CRITERION:
            self._edit(cards.split)
        else:
            self._cards.go_to(self._rows.index(card[0]))
            self._start_typing(EDITING, cards.halves(card[0].text))

    def action_send(self, step: int) -> None:
        self._edit(partial(cards.send, step=step))

    def action_retag(self) -> None:
        self._edit(self._shape.retag)

    def action_estimate(self, field: str) -> None:
        """Give the effort or the risk its next value. After the last, it is left to be estimated."""
        choices, now = cards.CHOICES[field], "".join(cards.values(cards.card_at(self._rows, self._index), field))
        value = (*choices, "")[choices.index(now) + 1] if now in choices else choices[0]
        self._edit(partial(cards.estimate, field=field, value=value))

    def action_jump(self, step: int) -> None:
        start, end = lists.group_span(self._rows, self._index)
        beside = min(end, len(self._rows) - 1) if step > 0 else max(start - 1, 0)
        self._cards.go_to(lists.group_span(self._rows, beside)[0])

    async def action_pick_file(self) -> None:
        if not (card := self._open_card()):
            return

        def picks(query: str) -> list[Pick]:
            return [
                Pick(one_line(path), note, partial(self._edit, partial(cards.fill, field=cards.FILE, text=path)))
                for path, note in self._shape.offers(card, query, _OFFERS)
            ]

        await self._pick("Add a file to", "Type a few letters of a path, or the whole path of a new file", picks)

    async def action_pick_after(self) -> None:
        if not (card := self._open_card()):
            return
        awaited, waiting = cards.values(card, cards.AFTER), cards.waiting_for(self._rows, card[0].key)
        others = [
            Pick(
                f"[{'x' if row.key in awaited else ' '}] {number} {row.text}",
                "waits for this one" if row.key in waiting else "",
                partial(self._edit, partial(cards.toggle_after, target=place)),
            )
            for number, (place, row, _), *_ in card_faces.faces(self._shape, self._rows)
            if row != card[0]
        ]

        def picks(query: str) -> list[Pick]:
            named = [pick for pick in others if pick.text[4:].startswith(f"{query.strip()} ")]
            return named or [pick for pick in others if query.strip().casefold() in pick.text.casefold()]

        await self._pick("Tick or untick what comes before", "Type a slice's number or a word of its title", picks)

    def on_lines_view_moved(self) -> None:
        if self._index != self._refused_at:
            self._describe()

    @property
    def _index(self) -> int:
        return self._cards.place

    def _first_index(self, rows: lists.Rows) -> int:
        """Start on the first slice that is not finished."""
        return next((index - 1 for index, row in enumerate(rows) if row.is_nested), 0)

    async def _pick(self, title: str, hint: str, picks: Callable[[str], Sequence[Pick]]) -> None:
        await self.app.push_screen(PickerScreen(f"{title} slice {self._number}", hint, picks))

    @property
    def _number(self) -> int:
        card = cards.card_at(self._rows, self._index)
        return next(n for n, each in lists.numbered(self._rows, dict(self._question.numbers)) if each == card)

    def _open_card(self) -> lists.Rows:
        """Return the card at the cursor. Of a finished slice, say so and return nothing."""
        try:
            return cards.open_card(self._rows, self._index)
        except ValueError as error:
            self._refuse(error)
            return ()

    def _typed(self, rows: lists.Rows, index: int) -> lists.Edited:
        if self._typing in _FIELD_NAMED:
            return cards.fill(rows, index, _FIELD_NAMED[self._typing], self._box.words)
        return super()._typed(rows, index)

    def _edit(self, edit: Callable[[lists.Rows, int], lists.Edited]) -> None:
        try:
            super()._edit(edit)
        except ValueError as error:
            self._refuse(error)

    def _refuse(self, error: ValueError) -> None:
        self._refused_at = self._index
        self._note.update(literal(str(error), "bold $text-warning"))

    def _draw(self, index: int) -> dict[str, str]:
        self._box.placeholder = {ADDING: "The new slice's title", EDITING: ""}.get(self._typing, f"New {self._typing}")
        self._cards.show_cards(card_faces.faces(self._shape, self._rows), _FILLING, index, bool(self._typing))
        self._describe()
        return _KEYS

    def _describe(self) -> None:
        self._refused_at = None
        notes = [counted(len(lists.groups(self._rows)), "slice"), "←/→ jump"]
        if card_faces.has_drafted(self._shape, self._rows):
            notes.append(card_faces.LEGEND)
        self._note.update(literal(" · ".join(notes), MUTED))
