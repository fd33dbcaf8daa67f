"""The files about to change, each with its diff. Only `w` writes."""

from collections.abc import Callable, Collection, Sequence

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, VerticalScroll
from textual.message import Message
from textual.screen import Screen
from textual.widgets import Footer, OptionList, Static

from groundrules.changes.diff import summary, unified_diff
from groundrules.model.proposal import Change
from groundrules.screens.widgets.choices import Choice, ChoiceList
from groundrules.screens.widgets.lines import LinesView, Row
from groundrules.screens.widgets.status import StatusLine
from groundrules.screens.widgets.text import MUTED, literal, markdown_line, warn
from groundrules.system.text import split_lines

_SIGNS = {"+": ("added", "$text-success"), "-": ("removed", "$text-error")}


class ConfirmScreen(Screen[None]):
    """`changes` is asked again whenever the set of unticked paths changes, since one file may describe the others."""

    CSS_PATH = "confirm.tcss"
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (120, "-wide")]
    AUTO_FOCUS = "ChoiceList"
    BINDINGS = [
        Binding("w", "write", "write", tooltip="Write the ticked files"),
        Binding("space", "tick", "tick", tooltip="Tick or untick this file"),
        Binding("e", "edit", "edit", tooltip="Edit this file in $VISUAL or $EDITOR before it is written"),
        Binding("escape", "back", "back", tooltip="Go back without writing"),
        Binding("pagedown", "page(1)", "scroll", tooltip="Scroll the diff down", priority=True),
        Binding("pageup", "page(-1)", "scroll up", tooltip="Scroll the diff up", priority=True, show=False),
        Binding("f2,m", "more", "more", tooltip="List every topic, to say more or change an answer"),
        Binding("enter", "stay", "nothing", show=False, priority=True),
    ]
    MORE_KEYS = (("↑ ↓, j k", "Choose a file"), ("tab", "Move between the files and the diff"))

    class Write(Message):
        def __init__(self, changes: Sequence[Change]) -> None:
            super().__init__()
            self.changes = changes

    class Edit(Message):
        def __init__(self, change: Change) -> None:
            super().__init__()
            self.change = change

    class Back(Message):
        def __init__(self, to_topics: bool = False) -> None:
            super().__init__()
            self.to_topics = to_topics

    def __init__(
        self,
        headline: str,
        changes: Callable[[Collection[str]], Sequence[Change]],
        notes: Sequence[str],
        undoing: bool = False,
    ) -> None:
        super().__init__()
        self._headline, self._notes, self._undoing = headline, notes, undoing
        self._get_changes = changes
        self._changes: Sequence[Change] = ()
        self._declined: set[str] = set()
        self._index = 0

    def compose(self) -> ComposeResult:
        yield StatusLine(self._headline, None if self._undoing else 2)
        with Container(id="body"):
            with VerticalScroll(id="files", can_focus=False) as files:
                files.border_title = (
                    "Undo: w restores the ticked files" if self._undoing else "Nothing is written until you press w"
                )
                yield ChoiceList()
                yield Static(
                    literal("\n".join(self._notes), "$text-warning"), id="notes", classes="-empty" * (not self._notes)
                )
            yield LinesView(id="diff")
        yield Footer(compact=True, show_command_palette=False)

    def on_mount(self) -> None:
        self.reload()

    def reload(self) -> None:
        self._changes = self._get_changes(self._declined)
        self._index = min(self._index, max(len(self._changes) - 1, 0))
        self._draw()
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("edit", "more") and self._undoing:
            return False
        return bool(self._changes) or action not in ("write", "tick", "edit", "page")

    def action_stay(self) -> None:
        """Enter leads here from the last question, so one too many must do nothing."""

    def action_tick(self) -> None:
        self._declined ^= {self._changes[self._index].path}
        self.reload()

    def action_write(self) -> None:
        if ticked := [change for change in self._changes if change.path not in self._declined]:
            self.post_message(self.Write(ticked))
        else:
            warn(self, "No file is ticked. Space ticks one.")

    def action_edit(self) -> None:
        self.post_message(self.Edit(self._changes[self._index]))

    def action_back(self) -> None:
        self.post_message(self.Back())

    def action_more(self) -> None:
        self.post_message(self.Back(to_topics=True))

    def action_page(self, direction: int) -> None:
        diff = self.query_one(LinesView)
        diff.scroll_relative(y=direction * (diff.size.height - 1), animate=False)

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        self._index = event.option_index
        self._draw()
        self.query_one(LinesView).scroll_home(animate=False)

    def _draw(self) -> None:
        choices = [
            Choice("[ ]" if c.path in self._declined else "[x]", c.path, f"{c.action}, {summary(c) or 'empty'}")
            for c in self._changes
        ]
        self.query_one(ChoiceList).show(choices, self._index if choices else None)
        diff = self.query_one(LinesView)
        if self._changes:
            change = self._changes[self._index]
            diff.border_title = literal(" · ".join(filter(None, [change.path, change.about])))
            diff.show([_diff_row(line, change.path) for line in split_lines(unified_diff(change))[2:]])
        else:
            diff.border_title = "No change"
            diff.show([Row(literal("There is nothing to write. Press q to quit, or F2 to say more.", MUTED))])


def _diff_row(line: str, path: str) -> Row:
    sign, text = line[:1], line[1:]
    if sign not in "+- ":
        return Row(literal(line, MUTED))
    tint, colour = _SIGNS.get(sign, ("", MUTED))
    content = markdown_line(text) if sign == "+" and path.endswith(".md") else literal(text, "" if tint else MUTED)
    return Row(content, literal(f"{sign} ", f"bold {colour}"), tint=tint)
