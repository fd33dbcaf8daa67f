"""Edits cards in line mode. A slice is named by its number, as in 2, and one of its rows as in 2.3."""

from collections.abc import Callable, Iterator
from functools import partial

from groundrules.interview import card_faces, cards, lists
from groundrules.interview.shapes import Cards
from groundrules.model.interview import Answer
from groundrules.plain import console
from groundrules.plain.list_editor import Hold, edit_rows
from groundrules.text.display import listing, one_line

_USAGE = """N is a slice, as in 2, and R is a slice or one of its rows, as in 2.3. An empty line takes the cards.
add TITLE, step N TEXT, file N PATH (or a few letters of it), criterion N TEXT, tests N TEXT
edit R TEXT, delete R, up R, down R, move R N (to that slice), split R, merge N (into the one above)
after N N (on or off), effort N S|M|L|auto, risk N Low|Med|High|auto, class N NAME, show, undo"""
_OFFERS = 9


def edit_cards(shape: Cards, opening: Answer | None, command: Callable[[str], str], hold: Hold) -> Answer | str:
    """Return the edited cards, or the name of a command."""
    return edit_rows(shape, opening, command, hold, _USAGE, partial(_edited, shape), partial(_changed, shape))


def _edited(shape: Cards, rows: lists.Rows, line: str) -> lists.Rows:
    verb, name, text = (*line.split(maxsplit=2), "", "")[:3]
    if line == "show":
        return rows
    if verb == "add":
        return cards.add(rows, len(rows) - 1, _words(line.removeprefix(verb).strip()))[0]
    plain_edits: dict[str, Callable[[lists.Rows, int], lists.Edited]] = {
        "delete": cards.delete,
        "up": partial(cards.move, step=-1),
        "down": partial(cards.move, step=1),
        "split": cards.split,
        "merge": shape.merge,
    }
    edits: dict[str, Callable[[int], lists.Edited]] = {
        "edit": lambda index: cards.edit(rows, index, _words(text)),
        "step": lambda index: cards.fill(rows, index, cards.STEP, _words(text)),
        "file": lambda index: cards.fill(rows, index, cards.FILE, _path(shape, cards.open_card(rows, index), text)),
        "criterion": lambda index: cards.fill(rows, index, cards.CRITERION, _words(text)),
        "tests": lambda index: cards.fill(rows, index, cards.TESTS, _words(text)),
        "move": lambda index: cards.send_to(rows, index, _place(shape, rows, text)),
        "after": lambda index: cards.toggle_after(rows, index, _place(shape, rows, text)),
        "effort": lambda index: cards.estimate(rows, index, verb, _estimate(verb, text)),
        "risk": lambda index: cards.estimate(rows, index, verb, _estimate(verb, text)),
        "class": lambda index: cards.classify(rows, index, _one_of(shape.question.tags, text)),
    }
    if verb in plain_edits and not text:
        return plain_edits[verb](rows, _place(shape, rows, name))[0]
    if verb not in edits:
        raise ValueError(f"That is not one of the edits.\n{_USAGE}")
    return edits[verb](_place(shape, rows, name))[0]


def _place(shape: Cards, rows: lists.Rows, name: str) -> int:
    for face in card_faces.faces(shape, rows):
        places = {f"{face.number}.{n}": line.place for n, line in enumerate(face.lines, 1)}
        if (place := face.title.place if name == str(face.number) else places.get(name)) is not None:
            return place
    raise ValueError(f"There is no slice or row {name}." if name else "Give a slice's number too.")


def _words(text: str) -> str:
    return console.text_from(text) or console.ask("Text: ", console.text_from)


def _one_of(choices: tuple[str, ...], text: str) -> str:
    if not (chosen := [choice for choice in choices if choice.casefold() == text.casefold()]):
        raise ValueError(f"End it with {listing([*choices], 'or')}.")
    return chosen[0]


def _estimate(field: str, text: str) -> str:
    return _one_of((*cards.CHOICES[field], card_faces.UNSET), text).removeprefix(card_faces.UNSET)


def _path(shape: Cards, card: lists.Rows, query: str) -> str:
    """Return the path if it exists, and otherwise let the user pick one of the matches, or none."""
    if query and shape.files.exists(query):
        return query
    offers = {str(number): offer for number, offer in enumerate(shape.offers(card, query, _OFFERS), 1)}
    console.say_all(f"  {number}. {one_line(path)}  {note}".rstrip() for number, (path, note) in offers.items())

    def understood(line: str) -> str:
        if line and line not in offers:
            raise ValueError(f"Give a number from 1 to {len(offers)}, or an empty line for none.")
        return line and offers[line].path

    return console.ask("File: ", understood)


def _changed(shape: Cards, before: lists.Rows, after: lists.Rows) -> Iterator[str]:
    """Show the cards that read differently now. If none does, show them all."""
    old, new = ([[*face.as_text()] for face in card_faces.faces(shape, rows)] for rows in (before, after))
    changed = [card for card in new if card not in old] or new
    yield from (line for card in changed for line in card)
    if card_faces.has_drafted(shape, after) and changed == new:
        yield card_faces.LEGEND
