"""The help screen, which lists the keys of the screen that it was opened on."""

from collections.abc import Collection

from textual.app import ComposeResult
from textual.binding import Binding
from textual.dom import DOMNode
from textual.screen import ModalScreen, Screen
from textual.widgets import Footer

from groundrules.screens.widgets.lines import LinesView, Row
from groundrules.screens.widgets.text import CODE, MUTED, literal

_ABOUT = (
    "groundrules reads this repository, asks you what it cannot find there, and writes instructions and plans for "
    "coding agents. Nothing is written until you have seen the diff and pressed w. Answers are saved as you go, so you "
    "can quit and come back."
)
_NOTES = (
    "A ▌ marks the evidence behind the question and the lines that your answer adds. Letter keys work outside text "
    "boxes; the F keys and Ctrl keys work everywhere.",
    "A plan is split into slices, each of which is built and checked on its own. The slices of one wave can be built "
    "at the same time. A brief is what an agent needs to build one slice. The gate checks that a request or a plan is "
    "clear enough to start on.",
)
_KEY_NAMES = {"question_mark": "?", "escape": "esc"}


def described_bindings(screen: Screen[object]) -> list[Binding]:
    """Return the screen's and the app's bindings that have a tooltip, for help and the command palette."""
    bindings = (*screen.BINDINGS, *screen.app.BINDINGS)
    return [binding for binding in bindings if isinstance(binding, Binding) and binding.tooltip]


def keys_of(owner: type[DOMNode], unused: Collection[str] = ()) -> list[tuple[str, str]]:
    """Return each key of a screen or an app, and what it does."""
    described = (b for b in owner.BINDINGS if isinstance(b, Binding) and b.tooltip and b.action not in unused)
    named = ((", ".join(_KEY_NAMES.get(key, key) for key in b.key.split(",")), b.tooltip) for b in described)
    return [*getattr(owner, "MORE_KEYS", ()), *named]


class HelpScreen(ModalScreen[None]):
    CSS_PATH = "dialog.tcss"
    BINDINGS = [Binding("escape,f1,question_mark,q", "dismiss", "close")]

    def __init__(self, screen: Screen[object]) -> None:
        super().__init__(classes="dialog-screen")
        self._keys = [*keys_of(type(screen.app)), *keys_of(type(screen), getattr(screen, "unused_actions", ()))]

    def compose(self) -> ComposeResult:
        yield LinesView().add_class("dialog")
        yield Footer(compact=True, show_command_palette=False)

    def on_mount(self) -> None:
        view = self.query_one(LinesView)
        view.border_title = "Help"
        keys = [Row(literal(meaning), literal(f"{keys:14}", CODE)) for keys, meaning in self._keys]
        notes = [row for note in _NOTES for row in (Row(), Row(literal(note, MUTED)))]
        view.show([Row(literal(_ABOUT)), Row(), *keys, *notes])
