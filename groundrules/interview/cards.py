"""Reads and edits cards. A card is a group of a list: a slice's title, its steps, and rows whose tag names a field.

As in `lists`, an edit takes the rows and the index of one, and gives the new rows with the index that the cursor moves
to. An edit that cannot be made raises `ValueError`, which says why. A finished slice is a bare title, and only moves.
"""

import posixpath
from collections.abc import Iterable, Mapping, Sequence
from itertools import count

from groundrules.interview import lists
from groundrules.interview.lists import Edited, Rows
from groundrules.model import graph
from groundrules.model.interview import Item
from groundrules.text.encoding import split_lines

STEP, FILE, CRITERION, TESTS, AFTER, EFFORT, RISK = FIELDS = (
    "",
    "file",
    "criterion",
    "tests",
    "after",
    "effort",
    "risk",
)
CHOICES = {EFFORT: ("S", "M", "L"), RISK: ("Low", "Med", "High")}
# The fields that hold the user's words, each with the name of one row and of them all.
NAMES = {
    STEP: ("step", "steps"),
    FILE: ("file", "files"),
    CRITERION: ("criterion", "criteria"),
    TESTS: ("tests", "tests"),
}
MOVABLE = (STEP, FILE, CRITERION)


def values(card: Rows, field: str) -> list[str]:
    """Give a field's texts. An `AFTER` row's is the key of the title row that this card waits for."""
    return [row.text for row in card[1:] if row.tag == field and row.text]


def is_card(group: Rows) -> bool:
    """Tell a card from a bare slice. A card always has an `EFFORT` row and a `RISK` row, even if they are empty."""
    return any(row.tag == EFFORT for row in group[1:])


def outline(group: Rows) -> Rows:
    """Give the title and the steps."""
    return (group[0], *(row for row in group[1:] if row.tag == STEP))


def card_at(rows: Rows, index: int) -> Rows:
    """Give the card, or the finished slice, that the row belongs to."""
    start, end = lists.group_span(rows, index)
    return rows[start:end]


def open_card(rows: Rows, index: int) -> Rows:
    """Give the card that the row belongs to, and refuse a finished slice."""
    if not is_card(card := card_at(rows, index)):
        raise ValueError("That slice is finished, so it stays as it is.")
    return card


def waiting_for(rows: Rows, key: str) -> set[str]:
    """Give the keys of the cards that wait for this one, directly or through others."""
    waiters: dict[str, list[str]] = {}
    for card in lists.groups(rows):
        for awaited in values(card, AFTER):
            waiters.setdefault(awaited, []).append(card[0].key)
    return graph.reached(key, waiters)


def halves(text: str) -> str:
    """Make two lines of a sentence. One that has no place to break at is followed by its second part."""
    return broken if (broken := lists.broken(text)) != text else f"{text}\n{text.removesuffix('.')} (part 2)"


def add(rows: Rows, index: int, text: str) -> Edited:
    """Add an empty card for each line of `text`, after the card at `index`."""
    for line in lists.lines(text):
        place = lists.group_span(rows, index)[1] if rows else 0
        card = (Item(lists.new_key(rows, line), line), _row(EFFORT, ""), _row(RISK, ""))
        rows, index = _keyed((*rows[:place], *card, *rows[place:])), place
    return rows, index


def fill(rows: Rows, index: int, field: str, text: str) -> Edited:
    """Add each line of `text` to one of the card's `NAMES`. Tests are added to its one row of them."""
    card = open_card(rows, index)
    if not (added := [_row(field, entry) for entry in _entries(field, text)]):
        return rows, index
    return _on_row(_replaced(rows, {card[0].key: (*card, *added)}), card[0].key, added[-1])


def edit(rows: Rows, index: int, text: str) -> Edited:
    """Replace a row's text. Further lines become rows of their own, and those of a title are split off as cards."""
    card, row = open_card(rows, index), rows[index]
    first, *further = _entries(row.tag if row.is_nested else STEP, text) or [row.text]
    edited = row._replace(text=first)
    if row.is_nested:
        place = card.index(row)
        card = (*card[:place], edited, *(row._replace(key="", text=line) for line in further), *card[place + 1 :])
        return _on_row(_replaced(rows, {card[0].key: card}), card[0].key, edited)
    rows, place = (*rows[:index], edited, *rows[index + 1 :]), index
    for line in further:
        rows, place = _split_off(rows, card_at(rows, place), (row._replace(text=line),))
    return rows, index


def delete(rows: Rows, index: int) -> Edited:
    """Delete a row or a whole card. Whatever waited for a card then waits for what that card did."""
    card = open_card(rows, index)
    if rows[index].is_nested:
        is_last = rows[index + 1].tag not in NAMES
        return lists.delete(rows, index)[0], index - is_last
    if card == rows:
        raise ValueError("A plan needs a slice. Add another before you delete this one.")
    kept = _replaced(rows, {card[0].key: ()}, {card[0].key: values(card, AFTER)})
    beside = rows[index + len(card)] if index + len(card) < len(rows) else card_at(rows, index - 1)[0]
    return _on(kept, beside.key)


def move(rows: Rows, index: int, step: int) -> Edited:
    """Move a card, or a row within its field. From the end of the field, a row crosses into the next card."""
    row, other = rows[index], rows[index + step] if rows[index].is_nested else None
    if other is None or row.tag not in MOVABLE:
        return _on(lists.move(rows, lists.group_span(rows, index)[0], step)[0], row.key)
    if other.is_nested and other.tag == row.tag:
        return lists.move(rows, index, step)
    return send(rows, index, step)


def send(rows: Rows, index: int, step: int) -> Edited:
    """Move a step, a file or a criterion to the card above or below, past any finished slices."""
    start, end = lists.group_span(rows, index)
    beyond = range(end, len(rows)) if step > 0 else range(start - 1, -1, -1)
    if (target := next((place for place in beyond if rows[place].is_nested), None)) is None:
        raise ValueError(f"There is no open slice {'below' if step > 0 else 'above'} this one.")
    return send_to(rows, index, target)


def send_to(rows: Rows, index: int, target: int) -> Edited:
    """Move a step, a file or a criterion to the near end of its field in the card at `target`."""
    row, source, card = rows[index], card_at(rows, index), open_card(rows, target)
    if not row.is_nested or row.tag not in MOVABLE:
        raise ValueError("Only a step, a file or a criterion can go to another slice.")
    if card == source:
        return rows, index
    own = _members(card) if row.tag == STEP and row.text != card[0].text else card[1:]
    left = tuple(each for each in source if each != row)
    joined = (card[0], row, *own) if target > index else (card[0], *own, row)
    return _on_row(_replaced(rows, {source[0].key: left, card[0].key: joined}), card[0].key, row)


def toggle_after(rows: Rows, index: int, target: int) -> Edited:
    """Make the card wait for the slice at `target`, or no longer wait for it."""
    card, key = open_card(rows, index), card_at(rows, target)[0].key
    if key in values(card, AFTER):
        card = tuple(row for row in card if not (row.is_nested and (row.tag, row.text) == (AFTER, key)))
    elif key == card[0].key:
        raise ValueError("A slice cannot wait for itself.")
    elif key in waiting_for(rows, card[0].key):
        raise ValueError("That slice waits for this one, so neither could start.")
    else:
        card = (*card, _row(AFTER, key))
    return _on(_replaced(rows, {card[0].key: card}), rows[index].key)


def estimate(rows: Rows, index: int, field: str, value: str) -> Edited:
    """Set the card's `EFFORT` or `RISK`. An empty value leaves it to be estimated."""
    top, *members = open_card(rows, index)
    card = (top, *(row._replace(text=value) if row.tag == field else row for row in members))
    return _on(_replaced(rows, {top.key: card}), rows[index].key)


def classify(rows: Rows, index: int, tag: str) -> Edited:
    top, *members = open_card(rows, index)
    return _on(_replaced(rows, {top.key: (top._replace(tag=tag), *members)}), rows[index].key)


def merge(rows: Rows, index: int, classes: Sequence[str] = (), default: str = "") -> Edited:
    """Merge the card into the one above. The result has the fields of both, and the larger class and estimates."""
    if not (start := lists.group_span(rows, index)[0]):
        raise ValueError("There is no slice above this one.")
    upper, lower = open_card(rows, start - 1), open_card(rows, index)
    top = upper[0]._replace(
        text=lists.joined(upper[0].text, lower[0].text),
        tag=max(upper[0].tag, lower[0].tag, key=lambda tag: _size(tag or default, classes)),
    )
    members = []
    for card in (upper, lower):
        first, *rest = (
            row._replace(sources=row.sources or card[0].sources) if row.tag == STEP else row for row in _members(card)
        )
        members += [_with_sources(first, card[0]), *rest]
    merged = _replaced(rows, {top.key: (top, *members), lower[0].key: ()}, {lower[0].key: [top.key]})
    if top.key in waiting_for(merged, top.key):
        raise ValueError("Another slice has to come between these two. Change what they wait for first.")
    return _on(merged, top.key)


def split(rows: Rows, index: int) -> Edited:
    """Start a new card at a step or a criterion. Anywhere else, split the steps in half, or else the one sentence."""
    card, row = open_card(rows, index), rows[index]
    top, *steps = outline(card)
    if row.is_nested and row.tag == CRITERION:
        parted = [each for each in card[card.index(row) :] if each.tag == CRITERION]
        kept = tuple(each for each in card if each not in parted)
        return _split_off(rows, kept, (top._replace(text=row.text), *parted))
    start = lists.group_span(rows, index)[0]
    if not steps:
        rows = edit(rows, start, halves(top.text))[0]
        return rows, min(lists.group_span(rows, start)[1], len(rows) - 1)
    if len(steps) == 1:
        first, _, second = halves(steps[0].text).partition("\n")
        steps = [steps[0]._replace(text=first), steps[0]._replace(key="", text=second)]
    place = max(steps.index(row), 1) if row in steps else len(steps) // 2
    before, parted = steps[:place], steps[place:]
    sources = tuple(dict.fromkeys(source for step in parted for source in step.sources))
    new = top._replace(text=parted[0].text, sources=sources or top.sources)
    if top.text.startswith(head := lists.joined(*(step.text for step in before), "")):  # it takes back a merge
        new = new._replace(text=top.text.removeprefix(head) or new.text)
        top = top._replace(text=lists.joined(*(step.text for step in before)))
    fields = (each for each in card[1:] if each.tag != STEP)
    return _split_off(rows, (*_titled(top, before), *fields), _titled(new, parted))


def _members(card: Rows) -> Rows:
    """Give the nested rows. Without steps the title says what to do, so it becomes a step before others join it."""
    return card[1:] if values(card, STEP) else (_with_sources(_row(STEP, card[0].text), card[0]), *card[1:])


def _titled(top: Item, steps: Sequence[Item]) -> Rows:
    """Put steps under a title, unless the title says it all."""
    return (_with_sources(top, steps[0]),) if [step.text for step in steps] == [top.text] else (top, *steps)


def _split_off(rows: Rows, kept: Rows, parted: Rows) -> Edited:
    """Make a card of `parted` that follows `kept`. It takes over the cards that waited, since they need both."""
    key, top = kept[0].key, parted[0]._replace(key=lists.new_key(rows, parted[0].text))
    shared = (row._replace(key="") for row in kept[1:] if row.tag in (FILE, TESTS, EFFORT, RISK))
    rows = _replaced(rows, {}, {key: [top.key]})
    return _on(_replaced(rows, {key: (*kept, top, *parted[1:], *shared, _row(AFTER, key))}), top.key)


def _entries(field: str, text: str) -> list[str]:
    if field == FILE:
        return [_path(line.strip()) for line in split_lines(text) if line.strip()]
    entries = lists.lines(text)
    return [" ".join(entries)] if entries and field == TESTS else entries


def _path(text: str) -> str:
    path = posixpath.normpath(text)
    if path.split("/")[0] in ("", ".", "..", "~"):
        raise ValueError(f"{text} is not inside the repository. Give a path from its root.")
    return f"{path}/" if text.endswith("/") else path


def _row(field: str, text: str) -> Item:
    return Item("", text, field, is_nested=True)


def _with_sources(row: Item, other: Item) -> Item:
    return row._replace(sources=tuple(dict.fromkeys((*row.sources, *other.sources))))


def _size(value: str, choices: Sequence[str]) -> int:
    """Rank a value. One that a plan brought along, such as `XL`, ranks above the choices."""
    return choices.index(value) if value in choices else len(choices) if value else -1


def _replaced(rows: Rows, changed: Mapping[str, Rows], repointed: Mapping[str, Sequence[str]] = {}) -> Rows:
    """Replace cards by the key of their title, and point the `AFTER` rows that name a key of `repointed` elsewhere."""
    result: list[Item] = []
    for old in lists.groups(rows):
        if old[0].key not in changed and repointed.keys().isdisjoint(values(old, AFTER)):
            result += old
            continue
        for top, *members in lists.groups(changed.get(old[0].key, old)):
            awaited = (key for row in members if row.tag == AFTER for key in repointed.get(row.text, [row.text]))
            after = {row.text: row for row in members if row.tag == AFTER}
            members = [row for row in members if row.tag != AFTER] + [
                after.get(key, _row(AFTER, key)) for key in awaited if key != top.key
            ]
            result += (top, *_tidied(members))
    return _keyed(result)


def _tidied(members: Iterable[Item]) -> list[Item]:
    """Put a card's rows in the order of `FIELDS`, and unite those of which there can be only one."""
    united: dict[object, Item] = {}
    for place, row in enumerate(members):
        slot = place if row.tag == STEP else row.tag if row.tag in (TESTS, *CHOICES) else (row.tag, row.text)
        first = united.get(slot, row)
        if row.tag in CHOICES:
            first = first._replace(text=max(first.text, row.text, key=lambda text: _size(text, CHOICES[row.tag])))
        elif row.tag == TESTS and (first.text in first.sources or row.text in row.sources):
            first = first if row.text in row.sources else row  # a row that is its own source is only our proposal
        elif row.text != first.text:
            first = first._replace(text=f"{first.text} {row.text}".strip())
        united[slot] = _with_sources(first, row)
    return sorted(united.values(), key=lambda row: FIELDS.index(row.tag))


def _keyed(rows: Sequence[Item]) -> Rows:
    """Give a key to each row that has none, or has that of an earlier row."""
    taken, seen, keyed = {row.key for row in rows}, {""}, []
    free = (key for number in count(1) if (key := f"field-{number}") not in taken)
    for row in rows:
        keyed.append(row._replace(key=next(free)) if row.key in seen else row)
        seen.add(row.key)
    return tuple(keyed)


def _on(rows: Rows, key: str) -> Edited:
    return rows, next((index for index, row in enumerate(rows) if row.key == key), 0)


def _on_row(rows: Rows, title_key: str, row: Item) -> Edited:
    """Put the cursor on a row of a card, or on the one that it was united with."""
    card = card_at(rows, _on(rows, title_key)[1])
    alike = [each.key for each in card[1:] if each.tag == row.tag and (each.text == row.text or row.tag == TESTS)]
    return _on(rows, row.key if row.key in alike else alike[-1])
