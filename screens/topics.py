"""The list of topics, where the user can say more or change an answer."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.screen import ModalScreen
from textual.widgets import Footer, OptionList, Static

from groundrules.model.interview import Answer, Answers, Topic
from groundrules.screens.widgets.choices import Choice, ChoiceList
from groundrules.screens.widgets.text import literal

_HEADER_WIDTH = 32  # at most
_ROW_WIDTH = 70  # a header and its status, in a terminal of 80 columns


class TopicsScreen(ModalScreen[str | None]):
    """Lists the topics that apply here, and returns the id of the chosen question."""

    CSS_PATH = "dialog.tcss"
    BINDINGS = [
        Binding("enter", "choose", "answer", priority=True, key_display="enter"),
        Binding("escape,f2,m,q", "dismiss", "close"),
    ]

    def __init__(self, topics: Sequence[Topic], answers: Answers) -> None:
        super().__init__(classes="dialog-screen")
        groups = list(dict.fromkeys(topic.group for topic in topics))
        # First what the repository leaves open, then what is optional here, and last what it answers.
        self._topics = sorted(
            (topic for topic in topics if topic.available),
            key=lambda topic: (groups.index(topic.group), not topic.open, topic.settled),
        )
        width = min(max((len(_header(topic)) for topic in self._topics), default=0), _HEADER_WIDTH)
        self._choices = [_choice(topic, answers.get(topic.question.id), width) for topic in self._topics]

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as dialog:
            dialog.border_title = "Topics"
            dialog.border_subtitle = "○ open  ● answered  ✓ found, and can be changed"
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
        self.dismiss(self._topics[self.query_one(ChoiceList).highlighted or 0].question.id)

    def _draw(self, pointer: int) -> None:
        self.query_one(ChoiceList).show(self._choices, pointer)
        self.query_one("#topic-prompt", Static).update(literal(self._topics[pointer].question.prompt))


def _header(topic: Topic) -> str:
    return f"{topic.group} {topic.question.header}".strip()


def _choice(topic: Topic, answer: Answer | None, width: int) -> Choice:
    """Make the topic's row. It shows the answer or where that was found, and otherwise the question."""
    question = topic.question
    mark, status = "○", " ".join(question.prompt.split())
    if answer and not (answer.assumed and answer.skipped):
        said = question.describe(answer) or "skipped"
        mark, status = "●", f"assumed: {said}" if answer.assumed else said
    elif question.id.startswith("place/"):
        status = question.describe(question.assumed())
    elif topic.settled and question.known:
        mark, status = "✓", question.describe(question.known)
    elif topic.settled:
        mark, status = "✓", f"found in {question.citations[0].spoken}"
    room = _ROW_WIDTH - width
    return Choice(
        mark, f"{_header(topic)[:width]:{width}}", status if len(status) <= room else f"{status[: room - 1]}…"
    )
