"""One question, as widgets: its options, Skip, and a box for text."""

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.message import Message
from textual.widgets import OptionList, Static, TextArea

from groundrules.model.interview import Answer, Question
from groundrules.screens.widgets.choices import Choice, ChoiceList
from groundrules.screens.widgets.list_editor import ListEditor
from groundrules.screens.widgets.text import MUTED, literal
from groundrules.screens.widgets.text_box import TextBox
from groundrules.text.display import visible

_QUOTES = 2  # the evidence pane has them all


class Options(ChoiceList):
    BINDINGS = [
        Binding("up,k", "step(-1)", "Up", show=False),
        Binding("down,j", "step(1)", "Down", show=False),
        Binding("space", "tick", "tick"),
        *(Binding(str(digit), f"pick({digit - 1})", "Pick", show=False) for digit in range(1, 10)),
    ]

    def action_step(self, by: int) -> None:
        self.query_ancestor(QuestionPane).step(by)

    def action_pick(self, row: int) -> None:
        self.query_ancestor(QuestionPane).pick(row)

    def action_tick(self) -> None:
        self.action_pick(self.highlighted or 0)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        question = self.query_ancestor(QuestionPane).question
        return action != "tick" or bool(question and question.shape == "multi")


class AnswerBox(TextBox):
    def action_cursor_up(self, select: bool = False) -> None:
        if self.navigator.is_first_wrapped_line(self.cursor_location) and not select:
            self.query_ancestor(QuestionPane).step(-1)
        else:
            super().action_cursor_up(select)


class QuestionPane(VerticalScroll, can_focus=False):
    """Rows are the options, then Skip, then Other."""

    class Changed(Message):
        """What Enter would answer has changed."""

    def __init__(self) -> None:
        super().__init__(id="question", classes="pane")
        self.question: Question | None = None
        self.row = 0
        self._ticked: set[str] = set()
        self._touched = False
        self._prompt, self._why, self._other = Static(id="prompt"), Static(id="why"), Static(id="other-mark")
        self._options, self._box = Options(), AnswerBox()
        self._quotes, self.list = Static(id="quotes"), ListEditor()
        self._own_words = Horizontal(self._other, self._box, id="other")
        self._show_parts(None)

    def compose(self) -> ComposeResult:
        yield self._prompt
        yield self._quotes
        yield self._options
        yield self.list
        yield self._own_words
        yield self._why

    def say(self, title: str, text: Content) -> None:
        """Show a message in place of a question."""
        self.question = None
        self._show_parts(None)
        self._prompt.update(literal(title, "bold"))
        self._why.update(text)

    def ask(self, question: Question, answer: Answer | None, hint: str = "", subject: str = "") -> None:
        self.question = question
        self._show_parts(question)
        header = literal(question.header, "bold $text-accent") + literal(f" · {subject}" * bool(subject), MUTED)
        self._prompt.update(header + "\n" + literal(question.prompt, "bold"))
        quotes = question.quotes[:_QUOTES] if question.severity else question.quotes
        self._quotes.update(literal("\n".join(quotes), MUTED if question.severity else ""))
        self._why.update(literal(hint, MUTED))
        if question.shape == "list":
            self.list.open(question, answer)
            return
        keys = question.recommended if answer is None else answer.keys
        text = answer.text if answer else ""
        self._ticked = {key for key in keys if question.option(key)}
        self._touched = answer is not None
        first = next((index for index, option in enumerate(question.options) if option.key in self._ticked), None)
        self.row = (
            first
            if first is not None
            else self._skip_row + bool(text or question.shape == "text" or question.opens_on_text)
        )
        with self.prevent(TextArea.Changed):
            self._box.load_text(visible(text))
        self._box.placeholder = question.placeholder if question.shape == "text" else f"Other: {question.placeholder}"
        self._box.move_cursor(self._box.document.end)
        self._draw()

    def _show_parts(self, question: Question | None) -> None:
        """Part by part: a class on the pane would have all that is in it styled again."""
        shape, has_quotes = question.shape if question else "", bool(question and question.quotes)
        self._quotes.display, self.list.display = has_quotes, shape == "list"
        self._options.display = self._other.display = shape not in ("", "text", "list")
        self._own_words.display = bool(question and question.takes_text) and shape != "list"
        self._why.display = shape != "list"
        self._own_words.set_class(shape == "text", "-alone")
        self._prompt.set_class(has_quotes, "-tight")
        self._quotes.set_class(has_quotes and not (question and question.severity), "-summary")
        self._why.set_class(not question, "-tight")

    def take_focus(self) -> None:
        if self._is_list:
            self.list.take_focus()
            return
        self.screen.set_focus(None if self.question is None else self._box if self._in_box else self._options)

    @property
    def answer(self) -> Answer:
        """What Enter gives."""
        assert self.question
        if self._is_list:
            return self.list.answer
        if self.row == self._skip_row:
            return self.question.answered()
        text = self._box.text if self._in_box or self.question.shape == "multi" else ""
        pointed = () if self._in_box else (self.question.options[self.row].key,)
        takes_ticks = self.question.shape == "multi" and (self._ticked or self._touched or text)
        return self.question.answered(tuple(self._ticked) if takes_ticks else pointed, text.strip())

    @property
    def state(self) -> Answer:
        """All that is ticked and typed, even what Enter would leave out just now."""
        assert self.question
        if self._is_list:
            return self.list.state
        keys = tuple(self._ticked) if self.question.shape == "multi" else self.answer.keys
        return self.question.answered(keys, self._box.text)

    def lead_to_text(self) -> bool:
        """Whether the cursor was on an option that stands for the user's own words, and is now in their box."""
        options = self.question.options[self.row : self.row + 1] if self.question else ()
        if leads := any(option.wants_text for option in options):
            self._move(self._skip_row + 1)
        return leads

    def step(self, by: int) -> None:
        if self.question and self.question.shape != "text":
            self._move(max(0, min(self.row + by, self._skip_row + self.question.takes_text)))

    def pick(self, row: int) -> None:
        if not self.question or row >= self._skip_row:
            return
        if self.question.shape == "multi":
            option = self.question.options[row]
            others = {o.key for o in self.question.options if o.key in self._ticked and not (o.alone or option.alone)}
            self._ticked = self._ticked - {option.key} if option.key in self._ticked else others | {option.key}
            self._touched = True
        self._move(row)

    @on(OptionList.OptionSelected)
    def _clicked(self, event: OptionList.OptionSelected) -> None:
        self._move(event.option_index)
        self.pick(event.option_index)

    @on(OptionList.OptionHighlighted)
    def _jumped(self, event: OptionList.OptionHighlighted) -> None:
        self._move(event.option_index)

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        if self.question and self._box.has_focus and not self._in_box:
            self._move(self._skip_row + 1)

    def on_text_area_changed(self) -> None:
        if self.question:
            self._draw()
            self.post_message(self.Changed())

    def on_list_editor_changed(self) -> None:
        self.post_message(self.Changed())

    @property
    def _is_list(self) -> bool:
        return bool(self.question and self.question.shape == "list")

    @property
    def _skip_row(self) -> int:
        return len(self.question.options) if self.question else 0

    @property
    def _in_box(self) -> bool:
        return self.row > self._skip_row

    def _move(self, row: int) -> None:
        self.row = row
        self._draw()
        self.take_focus()
        if self.max_scroll_y:
            self.call_after_refresh(self._options.reveal_in, self)
        self.post_message(self.Changed())

    def _draw(self) -> None:
        assert self.question
        multi = self.question.shape == "multi"

        def mark(is_on: bool) -> str:
            return ("[x]" if is_on else "[ ]") if multi else ("(•)" if is_on else "( )")

        choices = [
            Choice(
                f"{index + 1 if index < 9 else ' '} {mark(option.key in self._ticked if multi else index == self.row)}",
                option.label,
                "recommended" * option.recommended,
                option.description,
            )
            for index, option in enumerate(self.question.options)
        ]
        skip = Choice(
            "     " if multi else f"  {mark(self.row == self._skip_row)}",
            "Skip",
            "leaves it open"
            if self.question.severity
            else "keeps what stands"
            if self.question.known
            else "adds nothing" * self.question.takes_text,
        )
        self._options.show([*choices, skip], None if self._in_box else self.row)
        other = mark(bool(self._box.text.strip()) if multi else self._in_box)
        self._other.update(Content(f"{'›' if self._in_box else ' '}   {other} "), layout=False)
