"""Says what a card shows, in the same words for every front end."""

from collections.abc import Iterator
from typing import NamedTuple

from groundrules.interview import cards, lists
from groundrules.interview.file_search import NEW
from groundrules.interview.shapes import Cards
from groundrules.model.interview import Item, Question
from groundrules.text.display import listing

DRAFTED, GUESS = "✎", "(guess)"
LEGEND = f"{DRAFTED} drafted"
UNSET = "auto"  # an effort or a risk that is left to be estimated


class Line(NamedTuple):
    """A title, a step, a file, a criterion or the tests."""

    place: int  # in the rows
    row: Item
    marks: str


class Face(NamedTuple):
    number: int
    title: Line
    lines: tuple[Line, ...]
    is_finished: bool
    tag: str
    estimates: dict[str, str]
    after: tuple[int, ...]

    @property
    def facts(self) -> list[str]:
        """List the class, the effort, the risk and the order."""
        if self.is_finished:
            return ["finished"]
        estimates = (f"{field} {value or UNSET}" for field, value in self.estimates.items())
        order = f"after {', '.join(map(str, self.after))}" if self.after else "waits for none"
        return [*filter(None, [self.tag]), *estimates, order]

    @property
    def empty_fields(self) -> list[str]:
        return [] if self.is_finished else [field for field in cards.NAMES if not self.of(field)]

    @property
    def lacks(self) -> str:
        """Name the empty fields, as in `no files or tests`."""
        return f"no {listing([cards.NAMES[field][1] for field in self.empty_fields], 'or')}"

    def as_text(self) -> Iterator[str]:
        yield f"  {self.number}. {self.title.row.text} {self.title.marks}".rstrip()
        yield f"     {'; '.join(self.facts)}"
        for number, (_, row, marks) in enumerate(self.lines, 1):
            yield f"     {self.number}.{number} {cards.NAMES[row.tag][0]}: {row.text} {marks}".rstrip()
        if self.empty_fields:
            yield f"     {self.lacks}"

    def of(self, field: str) -> list[Line]:
        return [line for line in self.lines if line.row.tag == field]


def faces(shape: Cards, rows: lists.Rows) -> Iterator[Face]:
    numbered = lists.numbered(rows, dict(shape.question.numbers))
    numbers, start = {card[0].key: number for number, card in numbered}, 0
    for number, card in numbered:
        title, *lines = (Line(place, row, _marks(shape, row)) for place, row in enumerate(card, start))
        yield Face(
            number,
            title,
            tuple(line for line in lines if line.row.tag in cards.NAMES),
            not cards.is_card(card),
            card[0].tag or shape.question.default_tag,
            {field: "".join(cards.values(card, field)) for field in cards.CHOICES},
            tuple(sorted(numbers[key] for key in cards.values(card, cards.AFTER) if key in numbers)),
        )
        start += len(card)


def as_text(question: Question) -> list[str]:
    """Write out a question's cards, for where there is no editor. Any other question has none."""
    shape = Cards(question)
    rows = shape.deck.rows if question.deck else ()
    lines = [line for face in faces(shape, rows) for line in face.as_text()]
    return [*lines, LEGEND] if has_drafted(shape, rows) else lines


def has_drafted(shape: Cards, rows: lists.Rows) -> bool:
    return any(DRAFTED in _marks(shape, row) for row in rows if not row.is_nested or row.tag in cards.NAMES)


def _marks(shape: Cards, row: Item) -> str:
    is_new = row.is_nested and row.tag == cards.FILE and not shape.files.exists(row.text)
    marks = {NEW: is_new, GUESS: (row.key, row.text) in shape.deck.guessed, DRAFTED: row.text in shape.deck.drafted}
    return " ".join(mark for mark, holds in marks.items() if holds)
