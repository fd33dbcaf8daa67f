"""The form's controls for each shape of question, and the answer that they give."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import NamedTuple, assert_never

from groundrules.interview import lists, shapes
from groundrules.interview.shapes import Cards, FreeText, MultipleChoice, RowList, Shape, SingleChoice
from groundrules.model.interview import Answer, Option, Question
from groundrules.text.display import listing, visible
from groundrules.text.unescape import unescaped

SKIP, OTHER = "skip", "other"


class RowBoxes(NamedTuple):
    text: str
    below: str = ""  # new rows
    card: Mapping[str, str] = {}  # of a card's title: the card's own controls, by name


class Controls(NamedTuple):
    """What is picked and typed. An option is sent as its place, since a key may hold what a form cannot carry."""

    picked: frozenset[str]
    text: str
    rows: tuple[RowBoxes, ...] = ()  # one for each row of a list, as the page was drawn


class Reply(NamedTuple):
    answer: Answer
    error: str = ""  # with one, `answer` holds all that was ticked and typed


class Field(ABC):
    """A question on a page. `pages/field.html` draws its `choices`, and then a text box if it has a `box_label`."""

    opening: Controls
    box_label = ""
    spare_lines: int  # the box is this much taller than its text
    choices: tuple[tuple[str, Option], ...] = ()  # each with the value that the browser sends for it
    input_type = "radio"
    rows: lists.Rows = ()
    help = ""

    def __init__(self, question: Question) -> None:
        self.question = question

    @staticmethod
    def of(question: Question, answer: Answer | None) -> "Field":
        """Return the field for the question's shape, opened on `answer`."""
        match shape := shapes.of(question):
            case SingleChoice():
                return _RadioField(shape, answer)
            case MultipleChoice():
                return _CheckboxField(shape, answer)
            case FreeText():
                return _TextField(shape, answer)
            case Cards():
                from groundrules.web.card_field import CardField  # it builds on this module

                return CardField(shape, answer)
            case RowList():
                return ListField(shape, answer)
            case _:
                assert_never(shape)

    def read(self, name: str, picked: frozenset[str], texts: Mapping[str, str]) -> Controls:
        """Gather the controls from what the browser sent. `name` is that of the field's box."""
        return Controls(picked, texts.get(name, ""))

    def is_touched(self, sent: Controls) -> bool:
        return sent != self.opening

    @abstractmethod
    def reply(self, sent: Controls) -> Reply:
        """Return the answer that the same choices and words give in the app."""


class _TextField(Field):
    spare_lines = 3

    def __init__(self, shape: FreeText, answer: Answer | None) -> None:
        super().__init__(shape.question)
        self._text = shape.opening(answer)[1]
        self.opening = Controls(frozenset(), visible(self._text))
        self.box_label = self.question.placeholder or "Your answer"

    def reply(self, sent: Controls) -> Reply:
        return Reply(self.question.answered(text=unescaped(sent.text, self._text).strip()))


class _ChoiceField(Field):
    """The options, then Skip, then a box for the user's own words."""

    spare_lines = 2

    def __init__(self, shape: Shape, answer: Answer | None) -> None:
        super().__init__(question := shape.question)
        keys, text = shape.opening(answer)
        self._shape, self._text = shape, text if question.takes_text else ""
        self._options = {str(place): option for place, option in enumerate(question.options)}
        picked = frozenset(value for value, option in self._options.items() if option.key in keys)
        self.opening = Controls(picked, visible(self._text))
        shown = (
            (value, option._replace(description="Type it in the box below") if option.wants_text else option)
            for value, option in self._options.items()
        )
        self.choices = (*shown, (SKIP, Option("", "Skip", question.skip_note.capitalize())))
        leads = [f"“{option.label}”" for option in question.options if option.wants_text]
        self.box_label = f"{listing([*leads, 'Other'], 'or')}: {question.placeholder}" if question.takes_text else ""

    def _read(self, sent: Controls) -> tuple[list[Option], str]:
        """Return the options that were picked, and the text of the box."""
        chosen = [option for value, option in self._options.items() if value in sent.picked]
        return chosen, unescaped(sent.text, self._text)


class _RadioField(_ChoiceField):
    def __init__(self, shape: SingleChoice, answer: Answer | None) -> None:
        super().__init__(shape, answer)
        question = self.question
        if question.takes_text:
            self.choices += ((OTHER, Option("", "Other")),)
        fallback = OTHER if question.takes_text and (self._text or question.opens_on_text) else SKIP
        picked = min(self.opening.picked, key=int, default=fallback)
        self.opening = self.opening._replace(picked=frozenset([picked]))

    def reply(self, sent: Controls) -> Reply:
        chosen, text = self._read(sent)
        keys, words = tuple(option.key for option in chosen), text.strip()
        is_moved, is_typed = sent.picked != self.opening.picked, sent.text != self.opening.text
        lead = next((option for option in chosen if option.wants_text), None)
        if len(sent.picked) > 1:
            error = "Choose one option."
        elif lead and not words and (is_moved or not lead.recommended):
            error = f"“{lead.label}” needs your words. Type them in the box, or choose Skip."
        # Typing in the box chooses Other, as in the app: a page without scripts cannot move the dot.
        elif lead or OTHER in sent.picked or (words and is_typed and not is_moved):
            return Reply(self.question.answered(text=words))
        elif words and (is_typed or OTHER not in self.opening.picked):
            error = "Choose Other to answer in your own words, or empty the box."
        else:
            return Reply(self.question.answered(keys))
        return Reply(self.question.answered(keys, text), error)


class _CheckboxField(_ChoiceField):
    input_type = "checkbox"

    def reply(self, sent: Controls) -> Reply:
        chosen, text = self._read(sent)
        keys, words = tuple(option.key for option in chosen), text.strip()
        if SKIP in sent.picked and not words:
            return Reply(self.question.answered())
        if SKIP in sent.picked:
            error = "Skip would drop your words. Untick it, or empty the box."
        elif len(keys) > 1 and (alone := self._shape.lone_option(keys)):
            error = f"“{alone.label}” cannot go with another choice."
        else:
            return Reply(self.question.answered(keys, words))
        return Reply(self.question.answered(keys, text), error)


class ListField(Field):
    """Gives each row a box of its own, so that it stays the same row whatever is typed there."""

    help = "A new line in a row's box splits the row there. “Change” moves, merges or removes it, or adds rows below."

    def __init__(self, shape: RowList, answer: Answer | None) -> None:
        super().__init__(question := shape.question)
        self.shape, self.rows = shape, shape.opening_rows(answer)
        self.opening = Controls(frozenset(), "", tuple(RowBoxes(visible(row.text)) for row in self.rows))
        self.numbers = {group[0].key: number for number, group in lists.numbered(self.rows, dict(question.numbers))}

    def read(self, name: str, picked: frozenset[str], texts: Mapping[str, str]) -> Controls:
        rows = (
            RowBoxes(texts.get(f"{name}-{index}", shown.text), texts.get(f"{name}-{index}-below", ""))
            for index, shown in enumerate(self.opening.rows)
        )
        return Controls(frozenset(), texts.get(name, ""), tuple(rows))

    def reply(self, sent: Controls) -> Reply:
        is_emptied = any(boxes != shown and not boxes.text.strip() for boxes, shown in self._pairs(sent))
        error = "A row cannot be empty, so it has its text back. To take it out, use “Change” and “Remove”."
        return Reply(self.shape.answer(self.typed(sent)), error if is_emptied else "")

    def typed(self, sent: Controls) -> lists.Rows:
        """Return the rows with what is typed in their boxes."""
        rows = lists.append(self.rows, sent.text)
        for index, (boxes, shown) in reversed([*enumerate(self._pairs(sent))]):  # new rows shift only those below
            rows = lists.add(rows, index, boxes.below)[0]
            if boxes.text != shown.text:
                rows = lists.edit(rows, index, unescaped(boxes.text, rows[index].text))[0]
        return rows

    def refusal(self, sent: Controls) -> str:
        """Say why some of what is typed cannot be taken, whichever button was pressed."""
        return ""

    def searches(self, sent: Controls) -> dict[str, str]:
        """Give the searches for files that are typed, by the key of their card."""
        return {}

    def index_in(self, typed: lists.Rows, index: int) -> int:
        """Find where the page's row at `index` stands once the typed rows are there."""
        key = self.rows[index].key
        return [n for n, row in enumerate(typed) if row.key == key][sum(row.key == key for row in self.rows[:index])]

    def _pairs(self, sent: Controls) -> list[tuple[RowBoxes, RowBoxes]]:
        return list(zip(sent.rows, self.opening.rows, strict=True))
