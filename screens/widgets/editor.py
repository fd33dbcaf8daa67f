"""What the question pane needs of the widget for a shape, and the widget for free text."""

from abc import abstractmethod
from typing import Generic, TypeVar

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.message import Message
from textual.widget import Widget
from textual.widgets import TextArea

from groundrules.interview.shapes import FreeText, Shape
from groundrules.model.interview import Answer
from groundrules.screens.widgets.text_box import TextBox

S = TypeVar("S", bound=Shape)


class Editor(Vertical, Generic[S]):
    """A widget in which questions of one shape are answered. It is made once, and opened on each question."""

    DEFAULT_CSS = "Editor { height: auto; }"

    class Changed(Message):
        """What is picked or typed has changed."""

    @abstractmethod
    def open(self, shape: S, answer: Answer | None) -> None:
        """Show the question. `answer` is an earlier answer, or a saved `state`."""

    @property
    @abstractmethod
    def focus_target(self) -> Widget:
        """Return the part that should get the keys."""

    @property
    @abstractmethod
    def answer(self) -> Answer:
        """Return the answer that Enter gives."""

    @property
    def state(self) -> Answer:
        """Return all that is picked and typed, even what Enter would leave out."""
        return self.answer

    def take_focus(self) -> None:
        self.screen.set_focus(self.focus_target, scroll_visible=False)  # the pane follows the cursor itself

    def on_text_area_changed(self, event: TextArea.Changed) -> None:
        event.stop()
        self.post_message(Editor.Changed())


class TextEditor(Editor[FreeText]):
    def __init__(self) -> None:
        super().__init__()
        self._box = TextBox()

    def compose(self) -> ComposeResult:
        yield self._box

    def open(self, shape: FreeText, answer: Answer | None) -> None:
        self._question = shape.question
        self._box.placeholder = shape.question.placeholder
        self._box.show(shape.opening(answer)[1])

    @property
    def focus_target(self) -> Widget:
        return self._box

    @property
    def answer(self) -> Answer:
        return self._question.answered(text=self._box.words.strip())

    @property
    def state(self) -> Answer:
        return self._question.answered(text=self._box.words)
