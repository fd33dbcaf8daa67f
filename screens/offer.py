"""Offers to let an installed agent draft, and shows what it would be sent."""

from collections.abc import Mapping

from textual.app import ComposeResult
from textual.binding import Binding
from textual.message import Message
from textual.screen import Screen
from textual.widgets import Footer, OptionList, Static

from groundrules.screens.widgets.choices import Choice, ChoiceList
from groundrules.screens.widgets.lines import LinesView, Row
from groundrules.screens.widgets.text import MUTED, literal

_TERMS = (
    "It gets the task below, and can read a temporary copy of the tracked files, with secrets masked (Codex and Pi "
    "can also read outside it). It sends what it reads to its provider, under your account. Your choice is remembered; "
    "F6 changes it."
)


class OfferScreen(Screen[None]):
    DEFAULT_CSS = """
    OfferScreen > Static, OfferScreen > ChoiceList { margin: 1 2 0 2; }
    OfferScreen > LinesView { height: 1fr; margin-top: 1; border: round $foreground 40%; }
    """
    AUTO_FOCUS = "ChoiceList"
    BINDINGS = [
        Binding("enter", "choose", "choose", priority=True, key_display="enter"),
        Binding("escape", "postpone", "not now", tooltip="Go on as it is, and remember nothing"),
        Binding("pagedown", "page(1)", "scroll", tooltip="Scroll the task down", priority=True),
        Binding("pageup", "page(-1)", "scroll up", tooltip="Scroll the task up", priority=True, show=False),
    ]

    class Chosen(Message):
        """`agent` is empty for none, and None if the user has put the choice off."""

        def __init__(self, agent: str | None) -> None:
            super().__init__()
            self.agent = agent

    def __init__(self, agents: Mapping[str, str], prompt: str, chosen: str | None) -> None:
        super().__init__()
        self._names, self._prompt = ["", *agents], prompt
        self._start = self._names.index(chosen) if chosen in self._names else 0  # Enter alone never opts in
        self._choices = [
            Choice("", "No, work offline"),
            *(Choice("", f"Yes, use {title}") for title in agents.values()),
        ]
        self._list, self._task_view = ChoiceList(), LinesView()
        self._task_view.can_focus = False

    def compose(self) -> ComposeResult:
        yield Static(literal("May your coding agent draft for you?\n", "bold") + literal(_TERMS, MUTED))
        yield from (self._list, self._task_view)
        yield Footer(compact=True)

    def on_mount(self) -> None:
        self._list.show(self._choices, self._start)
        self._task_view.border_title = "What would be sent"
        lines = self._prompt.splitlines()
        own = next((n for n, line in enumerate(lines) if line.startswith("# The re")), 0)  # our instructions come first
        self._task_view.show([Row(literal(line), marked=n == own + 2) for n, line in enumerate(lines)], centred=True)

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        self._list.show(self._choices, event.option_index)

    def action_choose(self) -> None:
        self.post_message(self.Chosen(self._names[self._list.highlighted or 0]))

    def action_postpone(self) -> None:
        self.post_message(self.Chosen(None))

    def action_page(self, direction: int) -> None:
        self._task_view.scroll_relative(y=direction * max(self._task_view.size.height - 1, 1), animate=False)
