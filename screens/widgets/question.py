"""The question pane: the prompt, the widget for the question's shape, and a hint."""

from itertools import takewhile
from typing import Any, assert_never

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.geometry import clamp
from textual.message import Message
from textual.widget import Widget
from textual.widgets import Static

from groundrules.interview import shapes
from groundrules.interview.shapes import Cards, FreeText, MultipleChoice, RowList, SingleChoice
from groundrules.model.interview import Answer, Question
from groundrules.screens.widgets.card_editor import CardEditor
from groundrules.screens.widgets.choice_editor import ChoiceEditor
from groundrules.screens.widgets.choices import ChoiceList
from groundrules.screens.widgets.editor import Editor, TextEditor
from groundrules.screens.widgets.list_editor import ListEditor
from groundrules.screens.widgets.rows_editor import RowsEditor
from groundrules.screens.widgets.scrolling import Scrolling
from groundrules.screens.widgets.text import MUTED, literal

_QUOTES = 2  # the evidence pane has them all


class QuestionPane(VerticalScroll, Scrolling, can_focus=False):
    class Changed(Message):
        """What Enter would answer has changed."""

    def __init__(self) -> None:
        super().__init__(id="question", classes="pane")
        self.question: Question | None = None
        self._prompt, self._quotes, self._why = Static(id="prompt"), Static(id="quotes"), Static(id="why")
        self._choice, self._text, self._list, self._cards = ChoiceEditor(), TextEditor(), ListEditor(), CardEditor()
        self._editors: tuple[Editor[Any], ...] = (self._choice, self._text, self._list, self._cards)
        self._editor: Editor[Any] | None = None
        self._followed: int | None = None
        self._show_parts()

    def compose(self) -> ComposeResult:
        yield from (self._prompt, self._quotes, *self._editors, self._why)

    def on_mount(self) -> None:
        self.screen.screen_layout_refresh_signal.subscribe(self, lambda _: self._follow_cursor())

    def say(self, title: str, text: Content) -> None:
        """Show a message in place of a question."""
        self.question = self._editor = None
        self._show_parts()
        self._prompt.update(literal(title, "bold"))
        self._why.update(text)

    def ask(self, question: Question, answer: Answer | None, hint: str = "", subject: str = "") -> None:
        shape = shapes.of(question)
        self.question, self._editor = question, self._editor_for(shape)
        self._show_parts()
        header = literal(question.header, "bold $text-accent") + literal(f" · {subject}" if subject else "", MUTED)
        self._prompt.update(header + "\n" + literal(question.prompt, "bold"))
        quotes = question.quotes[:_QUOTES] if question.severity else question.quotes
        self._quotes.update(literal("\n".join(quotes), MUTED if question.severity else ""))
        self._why.update(literal(hint, MUTED))
        self._editor.open(shape, answer)
        self._follow_cursor(anew=True)

    def take_focus(self) -> None:
        self.screen.set_focus(None if self._editor is None else self._editor.focus_target, scroll_visible=False)

    @property
    def answer(self) -> Answer:
        """Return the answer that Enter gives."""
        assert self._editor is not None
        return self._editor.answer

    @property
    def state(self) -> Answer:
        """Return all that is picked and typed, even what Enter would leave out."""
        assert self._editor is not None
        return self._editor.state

    def finish_typing(self) -> bool:
        """Take the row of a list or a card that is being typed. Tell whether there was one."""
        return isinstance(self._editor, RowsEditor) and self._editor.finish_typing()

    def lead_to_text(self) -> bool:
        """Move to the box if the cursor is on an option that stands for the user's own words. Tell whether it was."""
        return self._editor is self._choice and self._choice.lead_to_text()

    def on_editor_changed(self) -> None:
        self._follow_cursor(anew=True)
        self.post_message(self.Changed())

    def _follow_cursor(self, anew: bool = False) -> None:
        """Scroll as little from the top as shows the cursor. Without `anew`, do so only if the cursor has shifted."""
        top = 0
        if self._editor is not None and self.max_scroll_y and (target := self._editor.focus_target).size:
            parts = takewhile(lambda node: node is not self, target.ancestors_with_self)
            start = sum(part.virtual_region.y for part in parts if isinstance(part, Widget))
            lines = target.pointed_lines if isinstance(target, ChoiceList) else range(target.outer_size.height)
            top = clamp(start + min(lines.start, lines.stop - self.size.height), 0, self.max_scroll_y)
        if anew or top != self._followed:
            self._followed = top
            self.scroll_to(y=top, animate=False, force=True, immediate=True)

    def _editor_for(self, shape: shapes.AnyShape) -> Editor[Any]:
        match shape:
            case SingleChoice() | MultipleChoice():
                return self._choice
            case FreeText():
                return self._text
            case Cards():
                return self._cards
            case RowList():
                return self._list
            case _:
                assert_never(shape)

    def _show_parts(self) -> None:
        """Show and hide the parts one by one, since a class on the pane would restyle everything in it."""
        question = self.question
        has_quotes = bool(question and question.quotes)
        for editor in self._editors:
            editor.display = editor is self._editor
        self._quotes.display = has_quotes
        self._why.display = not isinstance(self._editor, RowsEditor)  # it needs the room
        self._prompt.set_class(has_quotes or self._editor is self._cards, "-tight")
        self._quotes.set_class(has_quotes and not (question and question.severity), "-summary")
        self._why.set_class(not question, "-tight")
