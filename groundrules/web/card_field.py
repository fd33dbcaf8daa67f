"""The form's controls for cards, and the edits that they make."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import partial

from groundrules.interview import card_faces, cards
from groundrules.interview.card_faces import UNSET, Face, Line
from groundrules.interview.file_search import Offer
from groundrules.interview.lists import Edited, Rows
from groundrules.interview.shapes import Cards
from groundrules.model.interview import Answer
from groundrules.text.unescape import unescaped
from groundrules.web.fields import Controls, ListField, Reply

_Edit = Callable[[Rows], Edited]

_OFFERS = 8
_MOVING = ("up", "down", "above", "below")


class CardField(ListField):
    """Adds to a list's boxes each card's class, estimates and order, boxes for new rows, and files to tick."""

    shape: Cards
    help = "Any button takes what is typed and ticked. “Change” moves, splits, merges or removes a slice or a row."
    names = cards.NAMES
    buttons = {
        cards.STEP: (*_MOVING, "split", "remove"),
        cards.FILE: (*_MOVING, "remove"),
        cards.CRITERION: (*_MOVING, "split", "remove"),
        cards.TESTS: ("remove",),
    }
    labels = {verb: verb.capitalize() for verb in ("up", "down", "split", "remove")} | {
        "above": "To the slice above",
        "below": "To the slice below",
        "merge": "Merge up",
    }

    def __init__(self, shape: Cards, answer: Answer | None) -> None:
        super().__init__(shape, answer)
        self.faces = list(card_faces.faces(shape, self.rows))
        self.legend = card_faces.LEGEND if card_faces.has_drafted(shape, self.rows) else ""
        self.facts = {"class": shape.question.tags} | {name: (UNSET, *each) for name, each in cards.CHOICES.items()}
        self._open = [face for face in self.faces if not face.is_finished]
        boxes = list(self.opening.rows)
        for face in self._open:
            boxes[face.title.place] = boxes[face.title.place]._replace(
                card={"class": face.tag, cards.AFTER: ", ".join(map(str, face.after))}
                | {name: value or UNSET for name, value in face.estimates.items()}
                | {one: "" for one, _ in cards.NAMES.values()}
            )
        self.opening = self.opening._replace(rows=tuple(boxes))

    def read(self, name: str, picked: frozenset[str], texts: Mapping[str, str]) -> Controls:
        sent = super().read(name, picked, texts)
        rows = (
            boxes._replace(card={part: texts.get(f"{name}-{index}-{part}", text) for part, text in shown.card.items()})
            for index, (boxes, shown) in enumerate(self._pairs(sent))
        )
        return Controls(picked, sent.text, tuple(rows))

    def reply(self, sent: Controls) -> Reply:
        answer, error = super().reply(sent)
        unknown = (
            f"“{query}” is not a file here. Tick the one that you mean." for query in self.searches(sent).values()
        )
        return Reply(answer, error or " ".join(unknown))

    def typed(self, sent: Controls) -> Rows:
        return self._edited(sent)[0]

    def refusal(self, sent: Controls) -> str:
        return " ".join(self._edited(sent)[1])

    def searches(self, sent: Controls) -> dict[str, str]:
        queries = {face.title.row.key: self._query(face, sent) for face in self._open}
        return {key: query for key, query in queries.items() if query and not self.shape.files.exists(query)}

    def index_in(self, typed: Rows, index: int) -> int:
        return _index(typed, self.rows[index].key)

    def is_adding(self, place: int) -> bool:
        return any(self.opening.rows[place].card[one] for one, _ in cards.NAMES.values())

    def offers(self, face: Face, query: str) -> list[tuple[str, Offer]]:
        """Offer the files that match, or without a query the likely ones. Each comes with the value that is sent."""
        card = cards.card_at(self.rows, face.title.place)
        likely = self.shape.deck.likely.get(card[0].key, {}).items()
        lacking = [Offer(path, why) for path, why in likely if path not in cards.values(card, cards.FILE)]
        offers = self.shape.offers(card, query, _OFFERS) if query else lacking[:_OFFERS]
        return [(f"{face.title.place} {offer.path}", offer) for offer in offers]

    def _query(self, face: Face, sent: Controls) -> str:
        return " ".join(sent.rows[face.title.place].card[cards.FILE].split())

    def _edited(self, sent: Controls) -> tuple[Rows, list[str]]:
        """Make every edit that can be made, and say why the others cannot."""
        rows, refusals = self.rows, []
        stages = (self._filling, partial(self._ordering, adds=False), partial(self._ordering, adds=True), self._titling)
        edits = [(face.number, edit) for stage in stages for face in self._open for edit in stage(face, sent)]
        for number, edit in edits:
            try:
                rows = edit(rows)[0]
            except ValueError as error:
                refusals.append(f"Slice {number}: {error}")
        return cards.add(rows, len(rows) - 1, sent.text)[0], refusals

    def _filling(self, face: Face, sent: Controls) -> Iterator[_Edit]:
        place, key = face.title.place, face.title.row.key
        own, shown = sent.rows[place].card, self.opening.rows[place].card
        yield from (partial(_reworded, key, line, text) for line in face.lines if (text := self._words(line, sent)))
        ticked = (value.partition(" ")[2] for value in sorted(sent.picked) if value.startswith(f"{place} "))
        files = [*ticked, *filter(self.shape.files.exists, filter(None, [self._query(face, sent)]))]
        for field, (one, _) in cards.NAMES.items():
            for text in files if field == cards.FILE else filter(None, [own[one]]):
                yield _at(key, partial(cards.fill, field=field, text=text))
        for name, choices in self.facts.items():
            if own[name] != shown[name] and own[name] in choices:
                value = own[name].removeprefix(UNSET)
                is_class = name not in cards.CHOICES
                yield _at(
                    key,
                    partial(cards.classify, tag=value)
                    if is_class
                    else partial(cards.estimate, field=name, value=value),
                )

    def _ordering(self, face: Face, sent: Controls, adds: bool) -> Iterator[_Edit]:
        """Yield what a card no longer waits for, or what it now does. The first goes first, so two cards can swap."""
        typed = {*re.findall(r"[^,\s]+", sent.rows[face.title.place].card[cards.AFTER])}
        shown = {*map(str, face.after)}
        for number in sorted(typed - shown if adds else shown - typed):
            yield _at(face.title.row.key, partial(self._toggled, number))

    def _toggled(self, number: str, rows: Rows, index: int) -> Edited:
        if not (keys := [face.title.row.key for face in self.faces if str(face.number) == number]):
            raise ValueError(f"There is no slice {number} to wait for.")
        return cards.toggle_after(rows, index, _index(rows, keys[0]))

    def _titling(self, face: Face, sent: Controls) -> Iterator[_Edit]:
        """Yield the new title. It comes last, since a second line splits the card."""
        if text := self._words(face.title, sent):
            yield _at(face.title.row.key, partial(cards.edit, text=text))

    def _words(self, line: Line, sent: Controls) -> str:
        """Return the text of a row's box, if it was changed."""
        text = sent.rows[line.place].text
        return "" if text == self.opening.rows[line.place].text else unescaped(text, line.row.text)


def _index(rows: Rows, key: str) -> int:
    if (index := next((index for index, row in enumerate(rows) if row.key == key), None)) is None:
        raise ValueError("That row now reads like another, so the two are one.")
    return index


def _at(key: str, edit: Callable[[Rows, int], Edited]) -> _Edit:
    return lambda rows: edit(rows, _index(rows, key))


def _reworded(title_key: str, line: Line, text: str, rows: Rows) -> Edited:
    """Reword the row. If another was just given its text, the two were united, and its new text is a new row."""
    if line.row in rows:
        return cards.edit(rows, rows.index(line.row), text)
    return cards.fill(rows, _index(rows, title_key), line.row.tag, text)
