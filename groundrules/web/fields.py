"""The form's controls for each shape of question, and the answer that they give."""

from abc import ABC, abstractmethod
from typing import NamedTuple, assert_never

from groundrules.interview import lists, shapes
from groundrules.interview.shapes import FreeText, MultipleChoice, RowList, Shape, SingleChoice
from groundrules.model.interview import Answer, Option, Question
from groundrules.text.display import listing, visible
from groundrules.text.unescape import unescaped
from groundrules.web import rows

SKIP, OTHER = "skip", "other"


class Controls(NamedTuple):
    """What is picked and typed. An option is sent as its place, since a key may hold what a form cannot carry."""

    picked: frozenset[str]
    text: str


class Reply(NamedTuple):
    answer: Answer
    error: str = ""  # with one, `answer` holds all that was ticked and typed


class Field(ABC):
    """A question on a page. `pages/field.html` draws its `choices`, and then a text box if it has a `box_label`."""

    opening: Controls
    box_label: str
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
            case RowList():
                return _ListField(shape, answer)
            case _:
                assert_never(shape)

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


class _ListField(Field):
    spare_lines = 4

    def __init__(self, shape: RowList, answer: Answer | None) -> None:
        super().__init__(question := shape.question)
        self._shape, self.rows = shape, shape.opening_rows(answer)
        self.opening = Controls(frozenset(), rows.as_text(self.rows))
        self.box_label = question.placeholder or "One row to a line"
        self.help = "Add, delete, move or reword lines. A line that you reword stays the same row."
        if question.nests:
            self.help += " Indent a line to put it under the one above."
        if question.tags:
            self.help += f" To set a row's class, end it with {listing([f'[{tag}]' for tag in question.tags], 'or')}."

    def reply(self, sent: Controls) -> Reply:
        edited = rows.from_text(self.question, self.rows, sent.text) if self.is_touched(sent) else self.rows
        return Reply(self._shape.answer(edited))
