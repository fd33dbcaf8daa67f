"""The whole bank, for those who want to say more."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.screen import ModalScreen
from textual.widgets import Footer, OptionList, Static

from groundrules.model.interview import Answers, Topic
from groundrules.screens.widgets.choices import Choice, ChoiceList
from groundrules.screens.widgets.text import literal, warn

_HEADER_WIDTH = 16


class TopicsScreen(ModalScreen[str | None]):
    """Gives the id of the question that was chosen."""

    CSS_PATH = "dialog.tcss"
    BINDINGS = [
        Binding("enter", "choose", "answer", priority=True, key_display="enter"),
        Binding("escape,f2,m,q", "dismiss", "close"),
    ]

    def __init__(self, topics: Sequence[Topic], answers: Answers) -> None:
        super().__init__(classes="dialog-screen")
        groups = list(dict.fromkeys(topic.group for topic in topics))
        self._topics = sorted(topics, key=lambda topic: (groups.index(topic.group), not topic.available, topic.settled))
        self._answers = answers

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as dialog:
            dialog.border_title = "Every topic"
            yield ChoiceList(id="topics")
            yield Static(id="topic-prompt")
        yield Footer(compact=True, show_command_palette=False)

    def on_mount(self) -> None:
        self._draw(0)

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        self._draw(event.option_index)

    def on_option_list_option_selected(self) -> None:
        self.action_choose()

    def action_choose(self) -> None:
        topic = self._topics[self.query_one(ChoiceList).highlighted or 0]
        if topic.available:
            self.dismiss(topic.question.id)
        else:
            warn(self, f"{topic.question.header} would change nothing in this repository.")

    def _draw(self, pointer: int) -> None:
        self.query_one(ChoiceList).show([self._choice(topic) for topic in self._topics], pointer)
        self.query_one("#topic-prompt", Static).update(literal(self._topics[pointer].question.prompt))

    def _choice(self, topic: Topic) -> Choice:
        question, answer = topic.question, self._answers.get(topic.question.id)
        mark, status = "○", "open"
        if not topic.available:
            mark, status = "-", "does not apply here"
        elif answer and not (answer.assumed and answer.skipped):
            mark, status = "●", "assumed: " * answer.assumed + (question.describe(answer) or "skipped")
        elif question.id.startswith("place/"):
            status = question.describe(question.assumed())
        elif topic.settled:
            mark, status = "✓", "stated already" if question.known else f"settled by {question.citations[0].spoken}"
        header = f"{topic.group} {question.header}".strip()
        return Choice(
            mark,
            f"{header[: _HEADER_WIDTH * 2]:{_HEADER_WIDTH}}",
            status if len(status) < 50 else f"{status[:48]}…",
        )
