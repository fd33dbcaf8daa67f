"""Draws slices as cards, each in a frame."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from rich.cells import cell_len
from rich.segment import Segment
from textual.content import Content
from textual.geometry import Region
from textual.strip import Strip

from groundrules.interview import cards
from groundrules.interview.card_faces import Face, Line
from groundrules.screens.widgets.lines import LinesView, Row
from groundrules.screens.widgets.text import CODE, MUTED, literal

_TOP, _SIDES, _BOTTOM = ("╭", "╮"), ("│", "│"), ("╰", "╯")
_INDENT = "   "


@dataclass(frozen=True)
class _CardRow(Row):
    place: int = 0  # in the question's rows
    corners: tuple[str, str] = _SIDES


class CardsView(LinesView):
    COMPONENT_CLASSES = {"cards--frame"}
    DEFAULT_CSS = "CardsView > .cards--frame { color: $foreground 40%; }"

    @property
    def place(self) -> int:
        """Return the index, in the question's rows, of the row that has the cursor."""
        row = self.rows[self.cursor] if self.cursor is not None else None
        return row.place if isinstance(row, _CardRow) else 0

    def show_cards(self, faces: Iterable[Face], keys: Mapping[str, str], place: int, is_marked: bool) -> None:
        """Draw the cards with the cursor at `place`. `keys` has the key that fills each field."""
        self.show([row for face in faces for row in _rows(face, keys, place if is_marked else None)])
        self.go_to(place)

    def go_to(self, place: int) -> None:
        rows = {index: row for index, row in enumerate(self.rows) if isinstance(row, _CardRow)}
        if found := [index for index, row in rows.items() if row.selectable and row.place <= place]:
            self.select(found[-1])

    def _region_around(self, index: int, top: int, bottom: int) -> Region:
        """Return the row's card, or as much of it from the title on as fits with the row."""
        corners = [row.corners if isinstance(row, _CardRow) else _SIDES for row in self.rows]
        start = self._starts[index - corners[index::-1].index(_TOP)]
        end = self._starts[corners.index(_BOTTOM, index) + 1]
        start = min(max(start, bottom + 1 - self.size.height), top)
        return Region(0, start, 1, min(end - start, self.size.height))

    def _render_row(self, row: Row, is_cursor: bool, width: int) -> list[Strip]:
        corners = row.corners if isinstance(row, _CardRow) else _SIDES
        style, inside = self.get_visual_style("cards--frame").rich_style, width - 2
        strips = super()._render_row(row, is_cursor, inside - 1)
        framed = []
        for number, strip in enumerate(strips):
            is_edge = (corners, number) in ((_TOP, 0), (_BOTTOM, len(strips) - 1))
            left, right = corners if is_edge else _SIDES
            if is_edge:
                used = cell_len(strip.text.rstrip())
                strip = strip.crop(0, used + 1 if used else 0)
            rest = ("─" if is_edge else " ") * (inside - strip.cell_length)
            framed.append(Strip([Segment(left, style), *strip, Segment(rest + right, style)]))
        return framed


def _rows(face: Face, keys: Mapping[str, str], marked: int | None) -> Iterator[_CardRow]:
    def row(line: Line, lead: Content, style: str = "", corners: tuple[str, str] = _SIDES) -> _CardRow:
        text = literal(line.row.text, style) + literal(f" {line.marks}" if line.marks else "", "$text-warning")
        return _CardRow(text, lead, line.place == marked, selectable=True, place=line.place, corners=corners)

    yield row(face.title, literal(f"{face.number:<2} ", "bold"), MUTED if face.is_finished else "bold", _TOP)
    facts = Content(" · ").join(literal(fact, CODE) for fact in face.facts)
    if face.is_finished:
        yield _CardRow(facts, corners=_BOTTOM)
        return
    yield _CardRow(facts, Content(_INDENT))
    for field, (_, name) in cards.NAMES.items():
        for number, line in enumerate(face.of(field)):
            yield row(line, literal(f"{'' if number else name:8} - ", MUTED))
    empty = (
        literal(keys[field], CODE) + literal(f" adds {cards.NAMES[field][1]}", MUTED) for field in face.empty_fields
    )
    yield _CardRow(Content("  ").join(empty), corners=_BOTTOM)
