"""A scrolling list of wrapped rows with a gutter: evidence, previews, diffs and source."""

from collections.abc import Sequence
from dataclasses import dataclass

from rich.segment import Segment
from textual import events
from textual.binding import Binding
from textual.content import Content
from textual.geometry import Region, Size, clamp
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip
from textual.visual import Visual

from groundrules.screens.widgets.scrolling import Scrolling

_NOTHING = Content("")


@dataclass(frozen=True)
class Row:
    text: Content = _NOTHING
    lead: Content = _NOTHING  # shown once; wrapped lines hang after it
    marked: bool = False
    tint: str = ""  # added, removed or marked
    selectable: bool = False


class LinesView(ScrollView, Scrolling, can_focus=True):
    """Shows rows, with a cursor that stays on the screen however the view is scrolled.

    Only rows that changed are laid out again, which keeps a preview cheap enough to follow every key. The rows
    to reveal are kept until the user scrolls, so the view ends up the same whether they or its size come first.
    """

    COMPONENT_CLASSES = {"lines--added", "lines--removed", "lines--marked", "lines--cursor"}
    DEFAULT_CSS = """
    LinesView {
        overflow-x: hidden;
        scrollbar-size-vertical: 1;
        scrollbar-gutter: stable;
        scrollbar-background: $background;
        background: $background;
        & > .lines--added { background: $success 12%; }
        & > .lines--removed { background: $error 18%; }
        & > .lines--marked { background: $accent 12%; }
        & > .lines--cursor { background: $primary 35%; }
    }
    """
    BINDINGS = [
        Binding("up,k", "move(-1)", "Up", show=False),
        Binding("down,j", "move(1)", "Down", show=False),
        Binding("pageup", "page(-1)", "Page up", show=False),
        Binding("pagedown", "page(1)", "Page down", show=False),
        Binding("home", "end(-1)", "Top", show=False),
        Binding("end", "end(1)", "Bottom", show=False),
    ]

    keeps_cursor = False  # it shows the cursor without having the focus

    class Moved(Message):
        """The cursor is on another row."""

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id)
        self.rows: Sequence[Row] = ()
        self.cursor: int | None = None
        self._strips: list[Strip] = []
        self._starts = [0]
        self._laid_out: dict[object, list[Strip]] = {}
        self._centred = False
        self._to_reveal: Sequence[int] = ()
        self._reveal_from = 0
        self._is_revealing = False

    def show(self, rows: Sequence[Row], centred: bool = False) -> None:
        """Replace the rows, and bring the marked ones into view."""
        self.rows, self._centred = rows, centred
        selectable = [index for index, row in enumerate(rows) if row.selectable]
        marked = [index for index, row in enumerate(rows) if row.marked]
        if (marked and not self.has_focus) or self.cursor not in selectable:
            self.cursor = next((index for index in marked if rows[index].selectable), next(iter(selectable), None))
        # What was marked while this was out of sight is still where to start.
        self._reveal(marked or [index for index in self._to_reveal if index < len(rows)])

    def rewind(self) -> None:
        """Go back to the top, for rows that have nothing to do with the last ones."""
        self.scroll_home(animate=False)
        self.cursor, self._to_reveal = None, ()

    def action_move(self, step: int) -> None:
        ahead = range((self.cursor or 0) + step, len(self.rows) if step > 0 else -1, step)
        if (index := next((index for index in ahead if self.rows[index].selectable), None)) is None:
            self.scroll_relative(y=step, animate=False)
        else:
            self.select(index)

    def action_page(self, direction: int) -> None:
        self._jump(direction * self.scrollable_content_region.height)

    def action_end(self, direction: int) -> None:
        self._jump(direction * len(self._strips))

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        super().watch_scroll_y(old_value, new_value)
        if not self._is_revealing and old_value <= self.max_scroll_y:  # past the end, it was moved by a new size
            self._to_reveal = ()
            self._put_cursor_near(self._cursor_line)

    def on_click(self, event: events.Click) -> None:
        if offset := event.get_content_offset(self):
            line = offset.y + self.scroll_offset.y
            index = sum(start <= line for start in self._starts) - 1
            if index < len(self.rows) and self.rows[index].selectable:
                self.select(index)

    def on_resize(self) -> None:
        self._lay_out()

    def watch_has_focus(self, _has_focus: bool) -> None:
        super().watch_has_focus(_has_focus)
        self._lay_out()
        self.post_message(self.Moved())

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._laid_out = {}
        self.call_later(self._lay_out)

    def render_line(self, y: int) -> Strip:
        index = y + self.scroll_offset.y
        return self._strips[index] if index < len(self._strips) else Strip.blank(self.size.width, self.rich_style)

    def select(self, index: int) -> None:
        self.cursor = index
        self._reveal([index])
        self.post_message(self.Moved())

    @property
    def _cursor_line(self) -> int:
        return self._starts[min(self.cursor or 0, len(self._starts) - 1)]

    def _jump(self, lines: int) -> None:
        """Move both the view and the cursor."""
        target = self._cursor_line + lines
        self.scroll_to(y=self.scroll_y + lines, animate=False, immediate=True)
        self._put_cursor_near(target)

    def _put_cursor_near(self, line: int) -> None:
        """Put the cursor on the row nearest to `line`, of those that begin on the screen."""
        top = round(self.scroll_y)
        on_screen = range(top, top + self.scrollable_content_region.height)
        starts = enumerate(self._starts[: len(self.rows)])
        distances = {i: abs(start - line) for i, start in starts if start in on_screen and self.rows[i].selectable}
        if (index := min(distances, key=distances.__getitem__, default=self.cursor)) != self.cursor:
            self.cursor = index
            if self.has_focus:  # without it no cursor is drawn, and the other panes do not follow this one
                self._lay_out()
                self.post_message(self.Moved())

    def _reveal(self, indexes: Sequence[int]) -> None:
        if indexes != self._to_reveal:
            self._to_reveal, self._reveal_from = indexes, self.scroll_offset.y
        self._lay_out()

    def _lay_out(self) -> None:
        width = self.scrollable_content_region.width
        if width < 8:
            return  # hidden, or not placed yet
        earlier, self._laid_out = self._laid_out, {}
        before, self._strips, self._starts = self._strips, [], [0]
        for index, row in enumerate(self.rows):
            is_cursor = index == self.cursor and (self.has_focus or self.keeps_cursor)
            key = (row.lead.plain, row.text.plain, *row.text.spans, row.marked, row.tint, is_cursor, width)
            self._laid_out[key] = earlier.get(key) or self._render_row(row, is_cursor, width)
            self._strips += self._laid_out[key]
            self._starts.append(len(self._strips))
        self.virtual_size = Size(width, len(self._strips))
        for line in range(self.scroll_offset.y, self.scroll_offset.y + self.size.height):
            if before[line : line + 1] != self._strips[line : line + 1]:
                self.refresh_line(line)
        if self._to_reveal:
            self._scroll_to_revealed()

    def _scroll_to_revealed(self) -> None:
        first, last = self._to_reveal[0], self._to_reveal[-1]
        region = self._region_around(first, self._starts[first], self._starts[last + 1])
        spare = self.size.height - region.height
        top = region.y - spare // 2 if self._centred else clamp(self._reveal_from, region.y - spare, region.y)
        self._is_revealing = True
        self.scroll_to(y=top, animate=False, force=True)
        self._is_revealing = False

    def _region_around(self, index: int, top: int, bottom: int) -> Region:
        """Return what to bring into view for the lines from `top` to `bottom`, which start with the row at `index`."""
        return Region(0, max(top - 1, 0), 1, min(bottom - top + 2, self.size.height))

    def _render_row(self, row: Row, is_cursor: bool, width: int) -> list[Strip]:
        tint = "cursor" if is_cursor else row.tint or ("marked" if row.marked else "")
        style = self.get_visual_style(f"lines--{tint}") if tint else self.visual_style
        gutter = Content.styled("›" if is_cursor else "▌" if row.marked else " ", "$accent")
        lead = gutter + row.lead

        def strips(content: Content, cells: int) -> list[Strip]:
            rendered = Visual.to_strips(self, content, max(cells, 1), None, style, apply_selection=False)
            return [strip.adjust_cell_length(cells, style.rich_style) for strip in rendered or [Strip([Segment("")])]]

        first, hanging = (
            strips(lead, lead.cell_length)[0],
            strips(_NOTHING if is_cursor else gutter, lead.cell_length)[0],
        )
        body = strips(row.text, width - lead.cell_length)
        return [Strip.join([hanging if number else first, strip]) for number, strip in enumerate(body)]
