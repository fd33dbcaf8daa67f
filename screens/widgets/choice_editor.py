"""The widget for a single or a multiple choice: the options, Skip, and a box for the user's own words."""

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.content import Content
from textual.widget import Widget
from textual.widgets import OptionList, Static

from groundrules.interview.shapes import MultipleChoice, SingleChoice
from groundrules.model.interview import Answer
from groundrules.screens.widgets.choices import Choice, ChoiceList
from groundrules.screens.widgets.editor import Editor
from groundrules.screens.widgets.text_box import TextBox


class Options(ChoiceList):
    DEFAULT_CSS = "Options { max-height: initial; }"  # the pane scrolls, not the list in it
    BINDINGS = [
        Binding("up,k", "step(-1)", "Up", show=False),
        Binding("down,j", "step(1)", "Down", show=False),
        Binding("space", "tick", "tick"),
        *(Binding(str(digit), f"pick({digit - 1})", "Pick", show=False) for digit in range(1, 10)),
    ]

    def action_step(self, by: int) -> None:
        self.query_ancestor(ChoiceEditor).step(by)

    def action_pick(self, row: int) -> None:
        self.query_ancestor(ChoiceEditor).pick(row)

    def action_tick(self) -> None:
        self.action_pick(self.highlighted or 0)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "tick" or self.query_ancestor(ChoiceEditor).has_ticks


class OtherBox(TextBox):
    def action_cursor_up(self, select: bool = False) -> None:
        if self.navigator.is_first_wrapped_line(self.cursor_location) and not select:
            self.query_ancestor(ChoiceEditor).step(-1)
        else:
            super().action_cursor_up(select)


class ChoiceEditor(Editor[SingleChoice | MultipleChoice]):
    """The cursor moves over the options, then Skip, then the box for Other."""

    def __init__(self) -> None:
        super().__init__()
        self.has_ticks = False
        self._row = self._skip_row = 0
        self._ticked: set[str] = set()
        self._touched = False
        self._choices, self._box, self._mark = Options(), OtherBox(), Static(id="other-mark")
        self._other = Horizontal(self._mark, self._box, id="other")

    def compose(self) -> ComposeResult:
        yield from (self._choices, self._other)

    def open(self, shape: SingleChoice | MultipleChoice, answer: Answer | None) -> None:
        self._shape, self._question, self.has_ticks = shape, shape.question, shape.takes_several
        question, (keys, text) = shape.question, shape.opening(answer)
        self._ticked, self._touched, self._skip_row = set(keys), answer is not None, len(question.options)
        chosen = (row for row, option in enumerate(question.options) if option.key in keys)
        self._row = next(chosen, self._skip_row + 1 if text or question.opens_on_text else self._skip_row)
        self._other.display = question.takes_text
        self._box.placeholder = f"Other: {question.placeholder}"
        self._box.show(text)
        self._draw()

    @property
    def focus_target(self) -> Widget:
        return self._box if self._in_box else self._choices

    @property
    def answer(self) -> Answer:
        if self._row == self._skip_row:
            return self._question.answered()
        text = self._box.words if self._in_box or self.has_ticks else ""
        if self.has_ticks and (self._ticked or self._touched or text):
            return self._question.answered(tuple(self._ticked), text.strip())
        return self._question.answered(() if self._in_box else (self._question.options[self._row].key,), text.strip())

    @property
    def state(self) -> Answer:
        return self._question.answered(tuple(self._ticked) if self.has_ticks else self.answer.keys, self._box.words)

    def lead_to_text(self) -> bool:
        """Move to the box if the cursor is on an option that stands for the user's own words. Tell whether it was."""
        leads = self._row < self._skip_row and self._question.options[self._row].wants_text
        if leads:
            self._move(self._skip_row + 1)
        return leads

    def step(self, by: int) -> None:
        last = self._skip_row + 1 if self._question.takes_text else self._skip_row
        self._move(max(0, min(self._row + by, last)))

    def pick(self, row: int) -> None:
        if row >= self._skip_row:
            return
        if isinstance(self._shape, MultipleChoice):
            self._ticked, self._touched = self._shape.toggled(self._ticked, self._question.options[row]), True
        self._move(row)

    @on(OptionList.OptionSelected)
    def _clicked(self, event: OptionList.OptionSelected) -> None:
        self._move(event.option_index)
        self.pick(event.option_index)

    @on(OptionList.OptionHighlighted)
    def _jumped(self, event: OptionList.OptionHighlighted) -> None:
        self._move(event.option_index)

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        if self._box.has_focus and not self._in_box:
            self._move(self._skip_row + 1)

    def on_text_area_changed(self, event: TextBox.Changed) -> None:
        self._draw()  # Textual goes on to call the handler of `Editor`

    @property
    def _in_box(self) -> bool:
        return self._row > self._skip_row

    def _move(self, row: int) -> None:
        self._row = row
        self._draw()
        self.take_focus()
        self.post_message(Editor.Changed())

    def _draw(self) -> None:
        choices = [
            Choice(
                f"{row + 1 if row < 9 else ' '} {self._marker(row, option.key in self._ticked)}",
                option.label,
                "recommended" if option.recommended else "",
                option.description,
            )
            for row, option in enumerate(self._question.options)
        ]
        marker = "   " if self.has_ticks else self._marker(self._skip_row, False)
        skip = Choice(f"  {marker}", "Skip", self._question.skip_note)
        self._choices.show([*choices, skip], None if self._in_box else self._row)
        other = self._marker(self._skip_row + 1, bool(self._box.text.strip()))
        self._mark.update(Content(f"{'›' if self._in_box else ' '}   {other} "), layout=False)

    def _marker(self, row: int, is_ticked: bool) -> str:
        if self.has_ticks:
            return "[x]" if is_ticked else "[ ]"
        return "(•)" if row == self._row else "( )"
