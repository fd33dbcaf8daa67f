"""The shapes that a question can have, with one class for each.

A class holds all that depends on the shape and draws nothing. Each front end picks its widget in one `match` on
`of(question)` that ends in `assert_never`, so a shape without a widget is a type error.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, get_args

from groundrules.interview import answer_values, cards, lists
from groundrules.interview.file_search import FileSearch, Offer
from groundrules.model.interview import Answer, Deck, Option, Question, ShapeName


@dataclass(frozen=True)
class Shape:
    """A question, with the behaviour that most shapes share."""

    question: Question

    name: ClassVar[ShapeName]  # as a bank spells it
    json_type: ClassVar[str] = "choice"  # the `type` that `groundrules questions` prints
    takes_several: ClassVar[bool] = False
    has_bank_options: ClassVar[bool] = True
    is_for_teams: ClassVar[bool] = True  # a team's own question may have it

    def read(self, value: Any) -> Answer:
        """Read a value of `--answers`. Raises `ValueError`, which says what to give instead."""
        keys, texts = answer_values.choices(self.question, value, self.takes_several)
        if len(keys) > 1 and not self.takes_several:
            raise ValueError(f"takes one option, not {len(keys)}")
        if len(keys) + len(texts) > 1 and (alone := self.lone_option(keys)):
            raise ValueError(f"'{alone.key}' cannot go with another choice")
        return self.question.answered(keys, "\n".join(texts))

    def default(self, earlier: Answer | None) -> Answer:
        """Return the answer that the question gives if the user changes nothing."""
        keys, text = self.opening(earlier)
        return self.question.answered(keys[:1], "" if keys else text.strip())

    def opening(self, earlier: Answer | None) -> tuple[tuple[str, ...], str]:
        """Return the keys that are chosen when the question opens, in the order shown, and the text in its box."""
        earlier = earlier or Answer(self.question.recommended)
        return tuple(option.key for option in self.question.options if option.key in earlier.keys), earlier.text

    def lone_option(self, keys: Collection[str]) -> Option | None:
        """Return the first chosen option that cannot go with any other choice."""
        return next((option for option in self.question.options if option.alone and option.key in keys), None)

    def hints(self, says_why: bool) -> Iterator[str]:
        """Yield the sentences that stand below the question."""
        if self.question.known:
            yield "It starts on the current answer, and skipping keeps that."
        elif self.question.why and says_why:
            yield f"Asked because {self.question.why}."

    def how_to_type(self, has_options: bool) -> str:
        """Tell the user of an agent's ask tool what to type under its Other."""
        if not self.question.takes_text:
            return ""
        leads = "".join(f" ({option.label})" for option in self.question.options if option.wants_text)
        return f"{'Or type' if has_options else 'Type'} your answer under Other{leads}: {self.question.placeholder}"


class SingleChoice(Shape):
    """The user picks one option, or types an answer instead."""

    name = "single"


class MultipleChoice(Shape):
    """The user ticks any options, and may type an answer as well."""

    name = "multi"
    takes_several = True

    def default(self, earlier: Answer | None) -> Answer:
        keys, text = self.opening(earlier)
        return self.question.answered(keys, text.strip())

    def toggled(self, keys: Collection[str], option: Option) -> set[str]:
        """Return the ticks after `option` is ticked or unticked. An option that stands alone clears the others."""
        if option.key in keys:
            return set(keys) - {option.key}
        kept = {each.key for each in self.question.options if each.key in keys and not (each.alone or option.alone)}
        rivals = {each.key for each in self.question.options if option.group and each.group == option.group}
        return kept - rivals | {option.key}


class FreeText(Shape):
    """The user types an answer."""

    name = "text"
    json_type = "text"
    has_bank_options = False

    def hints(self, says_why: bool) -> Iterator[str]:
        yield from super().hints(says_why)
        if not self.question.known:
            yield "Leave it empty to skip."


class RowList(Shape):
    """The user edits a list of rows, such as phases or criteria. Its one option keeps the list as it is."""

    name: ClassVar[ShapeName] = "list"
    has_bank_options = False
    is_for_teams = False
    add, edit, delete = staticmethod(lists.add), staticmethod(lists.edit), staticmethod(lists.delete)
    move = staticmethod(lists.move)

    @property
    def first_rows(self) -> lists.Rows:
        """Return the rows that the last undo leads back to."""
        return self.question.known_rows

    def read(self, value: Any) -> Answer:
        """Replace a list that nests, unless `keep` is among the rows. A flat list is only ever added to."""
        question = self.question
        given, keeps = answer_values.rows(question, value)
        if not given:
            return question.answered((lists.KEEP,))
        if not question.nests:
            return question.answered(text="\n".join(text for top, nested in given for text in (top, *nested)))
        kept = [(row.text, list[str]()) for row in question.known_rows if keeps and not row.is_nested]
        return question.answered(items=lists.from_rows(question, [*kept, *given]))

    def default(self, earlier: Answer | None) -> Answer:
        return self.answer(self.opening_rows(earlier))

    def opening_rows(self, earlier: Answer | None) -> lists.Rows:
        """Return the rows that the editor opens with. Each line of an answer's text is a further row."""
        earlier = earlier or Answer()
        rows = earlier.items or self.question.known_rows
        return lists.add(rows, len(rows) - 1, earlier.text)[0]

    def answer(self, rows: lists.Rows) -> Answer:
        """Return the answer that these rows give, which is `keep` if they are unchanged."""
        if self.question.known and rows == self.question.known_rows:
            return self.question.answered((lists.KEEP,))
        return self.question.answered(items=rows)

    def merge(self, rows: lists.Rows, index: int) -> lists.Edited:
        return (lists.merge if self.question.nests else lists.join)(rows, index)

    def hints(self, says_why: bool) -> Iterator[str]:
        """Yield nothing: each editor explains its own keys, and needs the room."""
        yield from ()

    def how_to_type(self, has_options: bool) -> str:
        rows = "all the rows as they should be" if self.question.nests else "rows to add"
        return f"Under Other, type {rows}, one to a line."


class Cards(RowList):
    """The user edits slices as cards. `--answers` reads and gives only their titles and steps, as for a list."""

    name = "cards"
    add, edit, delete = staticmethod(cards.add), staticmethod(cards.edit), staticmethod(cards.delete)
    move = staticmethod(cards.move)

    @cached_property
    def deck(self) -> Deck:
        return self.question.deck() if self.question.deck else Deck(self.question.known_rows)

    @cached_property
    def files(self) -> FileSearch:
        return FileSearch(self.deck.paths)

    @property
    def first_rows(self) -> lists.Rows:
        return self.deck.rows

    def opening_rows(self, earlier: Answer | None) -> lists.Rows:
        """Return the earlier answer's rows if they are cards, and otherwise the cards as they stand."""
        rows = earlier.items if earlier else ()
        if any(map(cards.is_card, lists.groups(rows))):
            return rows
        finished = {group[0] for group in lists.groups(self.deck.rows) if not cards.is_card(group)}
        return rows if rows and finished.issuperset(rows) else self.deck.rows

    def answer(self, rows: lists.Rows) -> Answer:
        """Return the rows even if they are unchanged, which tells the flow that a person saw the cards."""
        return self.question.answered(items=rows)

    def merge(self, rows: lists.Rows, index: int) -> lists.Edited:
        return cards.merge(rows, index, self.question.tags, self.question.default_tag)

    def retag(self, rows: lists.Rows, index: int) -> lists.Edited:
        """Give the card the next class."""
        tags, tag = self.question.tags, cards.card_at(rows, index)[0].tag or self.question.default_tag
        return cards.classify(rows, index, tags[(tags.index(tag) + 1) % len(tags)])

    def offers(self, card: lists.Rows, query: str, limit: int) -> list[Offer]:
        """Offer the files that match the query and that the card lacks, the likely ones first."""
        likely = self.deck.likely.get(card[0].key, {})
        return self.files.offers(query, likely, cards.values(card, cards.FILE), limit)


AnyShape = SingleChoice | MultipleChoice | FreeText | RowList | Cards
SHAPES: dict[str, type[AnyShape]] = {shape.name: shape for shape in get_args(AnyShape)}


def of(question: Question) -> AnyShape:
    return SHAPES[question.shape](question)
