"""One question as form controls, and what the browser sends back as the answer that the app's Enter gives."""

from dataclasses import dataclass
from typing import NamedTuple

from groundrules.interview import lists
from groundrules.model.interview import Answer, Option, Question
from groundrules.text.display import visible
from groundrules.web import rows

SKIP, OTHER = "skip", "other"


class Controls(NamedTuple):
    """An option is sent as its place in the question, since a key may hold what a form cannot carry."""

    picked: frozenset[str]
    text: str


class Reply(NamedTuple):
    answer: Answer
    error: str = ""  # with one, `answer` holds all that was ticked and typed


@dataclass(frozen=True)
class Field:
    question: Question
    opening: Controls
    rows: lists.Rows = ()

    @classmethod
    def of(cls, question: Question, answer: Answer | None) -> "Field":
        if question.shape == "list":
            shown = rows.opening(question, answer)
            return cls(question, Controls(frozenset(), rows.as_text(shown)), shown)
        keys, text = (answer.keys, answer.text) if answer else (question.recommended, "")
        picked = [str(place) for place, option in enumerate(question.options) if option.key in keys]
        if question.shape == "single":
            picked = picked[:1] or [OTHER if question.takes_text and (text or question.opens_on_text) else SKIP]
        has_box = question.takes_text or question.shape == "text"
        return cls(question, Controls(frozenset(picked), visible(text) * has_box))

    def is_touched(self, sent: Controls) -> bool:
        return sent != self.opening

    def reply(self, sent: Controls) -> Reply:
        question = self.question
        if question.shape == "list":
            return Reply(rows.answer(question, self.rows, sent.text))
        chosen = [option for place, option in enumerate(question.options) if str(place) in sent.picked]
        keys, words = tuple(option.key for option in chosen), sent.text.strip()
        if error := self._clash(sent, chosen):
            return Reply(question.answered(keys, sent.text), error)
        if question.shape == "multi":
            return Reply(question.answered() if SKIP in sent.picked else question.answered(keys, words))
        if question.shape == "text" or self._means_words(sent, chosen):
            return Reply(question.answered(text=words))
        return Reply(question.answered(keys))

    def _means_words(self, sent: Controls, chosen: list[Option]) -> bool:
        """Typing in the box chooses Other, as in the app. A page without scripts cannot move the dot."""
        only_typed = sent.picked == self.opening.picked and sent.text.strip() and sent.text != self.opening.text
        return OTHER in sent.picked or any(option.wants_text for option in chosen) or bool(only_typed)

    def _clash(self, sent: Controls, chosen: list[Option]) -> str:
        shape, words = self.question.shape, sent.text.strip()
        if shape == "multi" and SKIP in sent.picked:
            return "Skip would drop your words. Untick it, or empty the box." * bool(words)
        if shape == "multi":
            alone = [option.label for option in chosen if option.alone]
            return f"“{alone[0]}” cannot go with another choice." if alone and len(chosen) > 1 else ""
        if len(sent.picked) > 1:
            return "Choose one option."
        left_other = OTHER in self.opening.picked and sent.text == self.opening.text
        if shape == "single" and words and not (left_other or self._means_words(sent, chosen)):
            return "Choose Other to answer in your own words, or empty the box."
        return ""
