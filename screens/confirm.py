"""Shows the files about to change, each with its diff. Only `w` writes."""

from collections.abc import Callable, Collection, Sequence

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, VerticalScroll
from textual.message import Message
from textual.screen import Screen
from textual.widgets import Footer, OptionList

from groundrules.changes.diff import hunks, summary
from groundrules.model.proposal import Change, Offer, left_out
from groundrules.screens.widgets.choices import Choice, ChoiceList
from groundrules.screens.widgets.lines import LinesView, Row
from groundrules.screens.widgets.status import StatusLine
from groundrules.screens.widgets.text import MUTED, literal, markdown_line, warn
from groundrules.session.report import Review
from groundrules.text.display import one_line

_SIGNS = {"+": ("added", "$text-success"), "-": ("removed", "$text-error")}


class ConfirmScreen(Screen[None]):
    """Asks `review` again whenever the set of unticked paths changes, since one file may describe the others."""

    CSS_PATH = "confirm.tcss"
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (120, "-wide")]
    AUTO_FOCUS = "ChoiceList"
    BINDINGS = [
        Binding("w", "write", "write", tooltip="Write the ticked files"),
        Binding("q", "finish", "finish", tooltip="End here, when there is nothing to write"),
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

    class Take(Message):
        def __init__(self, offer: Offer) -> None:
            super().__init__()
            self.offer = offer

    class Back(Message):
        def __init__(self, to_topics: bool = False) -> None:
            super().__init__()
            self.to_topics = to_topics

    def __init__(
        self,
        headline: str,
        review: Callable[[Collection[str]], Review],
        undoing: bool = False,
        stands_alone: bool = False,
    ) -> None:
        """A screen that `stands_alone` follows no interview."""
        super().__init__()
        self._stands_alone = stands_alone or undoing
        self.unused_actions = ("edit", "more") if self._stands_alone else ()
        self._headline, self._undoing, self._get_review = headline, undoing, review
        self._review = Review()
        self._unticked: set[str] = set()
        self._seen: set[str] = set()
        self._index = 0

    def compose(self) -> ComposeResult:
        yield StatusLine(self._headline, None if self._stands_alone else 2)
        with Container(id="body"):
            with VerticalScroll(id="files", can_focus=False):
                yield ChoiceList()
            yield LinesView(id="diff")
        yield Footer(compact=True, show_command_palette=False)

    def on_mount(self) -> None:
        self.reload()

    def reload(self) -> None:
        self._review = self._get_review(self._unticked)
        if held_back := {change.path for change in self._review.changes if not change.ticked} - self._seen:
            self._unticked |= held_back
            self._review = self._get_review(self._unticked)
        self._seen |= {change.path for change in self._review.changes}
        self._index = min(self._index, max(len(self._entries) - 1, 0))
        self._draw()
        self.refresh_bindings()

    @property
    def _entries(self) -> list[Change | Offer]:
        """Give the list's rows: the sure fixes, the files, and then the other offers."""
        offers = [offer for offer, _ in self._review.offers]
        return [*(o for o in offers if o.is_fix), *self._review.changes, *(o for o in offers if not o.is_fix)]

    @property
    def _entry(self) -> Change | Offer | None:
        return next(iter(self._entries[self._index :]), None)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in self.unused_actions:
            return False
        if action == "finish":
            return not self._review.changes
        if action in ("tick", "page"):
            return bool(self._review.changes or self._review.offers)
        return bool(self._review.changes) or action not in ("write", "edit")

    def action_stay(self) -> None:
        """Enter leads here from the last question, so one too many must do nothing."""

    def action_tick(self) -> None:
        if isinstance(change := self._entry, Offer):
            self.post_message(self.Take(change))
            self._index = 0
        if not isinstance(change, Change):
            return
        if change.path in left_out(self._review.changes, self._unticked):
            self._unticked -= {change.path, *change.needs}
        else:
            self._unticked.add(change.path)
        self.reload()

    def action_write(self) -> None:
        left = left_out(self._review.changes, self._unticked)
        if ticked := [change for change in self._review.changes if change.path not in left]:
            self.post_message(self.Write(ticked))
        else:
            warn(self, "No file is ticked. Space ticks one.")

    async def action_finish(self) -> None:
        await self.app.action_quit()

    def action_edit(self) -> None:
        if isinstance(change := self._entry, Change):
            self.post_message(self.Edit(change))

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
        changes, offers, notes = self._review
        promise = "Nothing is written until you press w" if changes else "Nothing has to be written: q finishes"
        self.query_one("#files").border_title = "Undo: w restores the ticked files" if self._undoing else promise
        left = left_out(changes, self._unticked)
        choices = [
            Choice("[ ]", each.label, "offered")
            if isinstance(each, Offer)
            else Choice("[ ]" if each.path in left else "[x]", one_line(each.path), f"{each.action}, {summary(each)}")
            for each in self._entries
        ]
        self.query_one(ChoiceList).show(choices, self._index if choices else None)
        # Above the first diff, so that removals are listed before it.
        rows = [Row(literal(note, "$text-warning"), literal("! ")) for note in notes if not self._index]
        if rows:
            rows.append(Row())
        if isinstance(entry := self._entry, Change):
            title = one_line(" · ".join(filter(None, [entry.path, entry.about])))
            rows += diff_rows(entry)
        elif entry:
            title = "What ticking this would change as well"
            for further in dict(offers)[entry]:
                rows += [Row(literal(further.path, "bold")), *diff_rows(further), Row()]
        else:
            title = "No change"
            rows.append(Row(literal("There is nothing to write. Press q to finish, or F2 to say more.", MUTED)))
        diff = self.query_one(LinesView)
        diff.border_title = literal(title)
        diff.show(rows)


def diff_rows(change: Change) -> list[Row]:
    return [_diff_row(line, change.path) for line in hunks(change)]


def _diff_row(line: str, path: str) -> Row:
    sign, text = line[:1], line[1:]
    if sign not in "+- ":
        return Row(literal(line, MUTED))
    tint, colour = _SIGNS.get(sign, ("", MUTED))
    content = markdown_line(text) if sign == "+" and path.endswith(".md") else literal(text, "" if tint else MUTED)
    return Row(content, literal(f"{sign} ", f"bold {colour}"), tint=tint)
