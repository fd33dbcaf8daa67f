"""One slice of the board: who has it, its criteria, its brief and its diff so far."""

from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.binding import Binding
from textual.screen import Screen
from textual.widgets import Footer

from groundrules.flows.progress import board
from groundrules.screens.confirm import diff_rows
from groundrules.screens.overview import SLICE_KEYS, OverviewScreen, slice_row
from groundrules.screens.widgets.lines import LinesView, Row
from groundrules.screens.widgets.status import StatusLine
from groundrules.screens.widgets.text import MUTED, literal, markdown_line

if TYPE_CHECKING:
    from groundrules.session.progress.slice_details import SliceDetails

_PAGES = ("Progress", "Brief", "Diff")
_HEADING = "bold $text-primary"


class SliceScreen(Screen[None]):
    DEFAULT_CSS = "SliceScreen #slice { height: 1fr; border: round $primary; }"
    BINDINGS = [
        Binding(
            "tab,right", "turn(1)", "next page", tooltip="Go from the progress to the brief and the diff", priority=True
        ),
        Binding(
            "shift+tab,left", "turn(-1)", "page before", tooltip="Go to the page before", show=False, priority=True
        ),
        *SLICE_KEYS,
        Binding("escape", "app.pop_screen", "back", tooltip="Go back to the overview"),
    ]
    MORE_KEYS = (("↑ ↓, j k", "Scroll"),)

    def __init__(self, folder: str, plan: str, row: board.Row) -> None:
        super().__init__()
        self._status, self._view = StatusLine(f"{folder} · slice {row.slice.num}", None), LinesView("slice")
        self._plan, self._row, self._page = plan, row, 0
        self._details: SliceDetails | None = None

    def compose(self) -> ComposeResult:
        yield from (self._status, self._view, Footer(compact=True, show_command_palette=False))

    def on_mount(self) -> None:
        self.action_turn(0)

    def show(self, details: "SliceDetails") -> None:
        self._details = details
        if self.is_attached:
            self.action_turn(0)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return parameters != ("release",) or bool(self._row.holders)

    def action_turn(self, step: int) -> None:
        self._page = (self._page + step) % len(_PAGES)
        titles = (
            literal(f"[{name}]", "bold") if n == self._page else literal(name, MUTED) for n, name in enumerate(_PAGES)
        )
        self._view.border_title = literal("  ").join(titles)
        self._view.rewind()
        self._view.show(self._rows())

    def action_on_slice(self, action: str) -> None:
        self.post_message(OverviewScreen.Wanted(action, self._plan, self._row))

    def _rows(self) -> list[Row]:
        details, holders = (
            self._details,
            [] if self._row.holders else [Row(literal("Nobody has taken it.", MUTED), literal(" " * 19))],
        )
        top = [slice_row(self._row, selectable=False), *holders, Row()]
        if details is None:
            return [*top, Row(literal("Reading the work…", MUTED))]
        if _PAGES[self._page] == "Brief":
            return [Row(markdown_line(line)) for line in details.brief.split("\n")]
        if _PAGES[self._page] == "Diff":
            diffs = ([Row(literal(each.path, _HEADING)), *diff_rows(each), Row()] for each in details.diff)
            return [row for rows in diffs for row in rows] or [Row(literal("There is no work on it yet.", MUTED))]
        criteria = [
            Row(literal(each.text) + "\n" + literal(each.shown_by, MUTED), literal("[x] " if each.is_shown else "[ ] "))
            for each in details.criteria
        ]
        files = [Row(literal(each.path), literal("  ")) for each in details.diff]
        return [
            *top,
            Row(literal("Done when", _HEADING)),
            *(criteria or [Row(literal("The plan states no criterion.", MUTED), literal("  "))]),
            Row(),
            Row(literal("Changed so far", _HEADING)),
            *(files or [Row(literal("Nothing.", MUTED), literal("  "))]),
            Row(),
            *(Row(literal(text), literal("! ", "$text-warning")) for text in details.remarks),
        ]
