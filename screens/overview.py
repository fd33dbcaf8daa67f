"""The overview: each plan in progress with its waves, and what `check` finds in the instruction files."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.binding import Binding
from textual.message import Message
from textual.screen import Screen
from textual.widgets import Footer, Static

from groundrules.flows.progress import board
from groundrules.flows.progress.board import Board
from groundrules.screens.widgets.lines import LinesView, Row
from groundrules.screens.widgets.status import StatusLine
from groundrules.screens.widgets.text import CODE, MUTED, literal

_LOOKS = {
    "ready": ("●", "bold $text-success"),
    "in_progress": ("◐", "$text-accent"),
    "stale": ("!", "bold $text-warning"),
    "blocked": ("○", MUTED),
}
_FLOWS = {"i": "write AGENTS.md", "s": "start a project", "p": "new plan", "g": "check a plan", "u": "undo"}
_BAR = 10

SLICE_KEYS = [
    Binding("c", "on_slice('copy')", "copy brief", tooltip="Take this slice, and copy its brief for an agent"),
    Binding("a", "on_slice('amend')", "amend", tooltip="Answer this slice's questions again"),
    Binding("d", "on_slice('done')", "done", tooltip="Compare this slice with the changes in git, and mark it done"),
    Binding("r", "on_slice('release')", "release", tooltip="Give this slice back, so that it is handed out again"),
]


class OverviewScreen(Screen[None]):
    DEFAULT_CSS = """
    OverviewScreen {
        #board { height: 1fr; border: round $primary; border-title-style: bold; }
        #flows { height: 1; padding: 0 1; }
    }
    """
    BINDINGS = [
        Binding("enter", "on_slice('open')", "open", tooltip="Show this slice's criteria, brief and diff so far"),
        *SLICE_KEYS,
        Binding("i", "flow('init')", "init", tooltip="Write or update AGENTS.md", show=False),
        Binding("s", "flow('start')", "start", tooltip="Start a new project, with a roadmap", show=False),
        Binding("p", "flow('plan')", "plan", tooltip="Turn a ticket or an idea into a plan", show=False),
        Binding("g", "on_slice('gate')", "gate", tooltip="Check that this plan is ready to build", show=False),
        Binding("u", "flow('undo')", "undo", tooltip="Undo the last change that groundrules made", show=False),
    ]
    MORE_KEYS = (("↑ ↓, j k", "Choose a slice"),)

    class Wanted(Message):
        def __init__(self, action: str, plan: str = "", row: board.Row | None = None) -> None:
            super().__init__()
            self.action, self.plan, self.row = action, plan, row

    def __init__(self, folder: str) -> None:
        super().__init__()
        self._status, self._view = StatusLine(folder, None), LinesView("board")
        self.advice = ""  # for when there is no plan
        self._slices: dict[int, tuple[Board, board.Row]] = {}

    def compose(self) -> ComposeResult:
        yield from (self._status, self._view)
        keys = (literal(key, CODE) + literal(f" {name}  ", MUTED) for key, name in _FLOWS.items())
        yield Static(literal("").join(keys), id="flows")
        yield Footer(compact=True)

    def on_mount(self) -> None:
        self._view.border_title = "Overview"
        self._view.show([Row(literal("Reading the plans…", MUTED))])

    def show(self, boards: Sequence[Board], findings: Sequence[str] | None, problems: Sequence[str]) -> None:
        """Draw the plans and the findings. `findings` is None while the instruction files are still being checked."""
        idle = f"No plan is in progress. Press p to turn a ticket or an idea into one. {self.advice}".strip()
        rows: list[Row] = [] if boards or problems else [Row(literal(idle, MUTED)), Row()]
        self._slices = {}
        for each in boards:
            rows += _heading(each)
            for title, group in each.groups.items():
                if title == "Finished":
                    continue
                rows.append(Row(literal(title, MUTED), literal("  ")))
                for row in group:
                    self._slices[len(rows)] = (each, row)
                    rows.append(slice_row(row))
            rows += [
                *(Row(literal(text), literal("  ! ", "$text-warning")) for text in each.warnings),
                *(Row(literal(f"Not checked: {reason}.", MUTED), literal("  ")) for reason in each.unchecked),
                Row(),
            ]
        rows.append(Row(literal("Instruction files", "bold $text-primary")))
        said = ["Checking…"] if findings is None else [] if findings else ["Nothing wrong."]
        rows += (Row(literal(text, MUTED), literal("  ")) for text in said)
        rows += (
            Row(literal(text), literal("! ", "$text-warning"), selectable=True)
            for text in (*(findings or ()), *problems)
        )
        self._view.show(rows)
        self.refresh_bindings()

    def on_lines_view_moved(self) -> None:
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if parameters == ("release",):
            return self._view.cursor in self._slices and bool(self._slices[self._view.cursor or 0][1].holders)
        return action != "on_slice" or self._view.cursor in self._slices or (None if self._slices else False)

    def action_on_slice(self, action: str) -> None:
        each, row = self._slices[self._view.cursor or 0]
        self.post_message(self.Wanted(action, each.path, row))

    def action_flow(self, name: str) -> None:
        self.post_message(self.Wanted(name))


def _heading(each: Board) -> list[Row]:
    done, total = each.progress
    filled = done * _BAR // max(total, 1)
    progress = f"[{'#' * filled}{'·' * (_BAR - filled)}] {done} of {total} done"
    title = literal(" ".join(each.plan.title.split()), "bold $text-primary")
    return [Row(title), Row(literal(progress) + literal(f"  {each.path}", MUTED))]


def slice_row(row: board.Row, selectable: bool = True) -> Row:
    mark, style = _LOOKS[row.state]
    lead = literal(f"  {mark} {row.slice.num:>2} {row.label:12}", style)
    text = literal(" ".join(row.slice.title.split()))
    for reason in row.reasons:
        text += "\n" + literal(reason, "$text-warning" if reason.startswith("stale") else MUTED)
    return Row(text, lead, selectable=selectable)
