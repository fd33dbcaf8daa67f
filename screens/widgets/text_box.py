"""A box for the user's own words."""

from textual import events
from textual.binding import Binding
from textual.widgets import TextArea

from groundrules.screens.widgets.scrolling import Scrolling
from groundrules.text.display import visible
from groundrules.text.escape_codes import without_escape_codes
from groundrules.text.unescape import unescaped


class TextBox(TextArea, Scrolling):
    BINDINGS = [
        Binding("enter", "screen.next", "next"),
        Binding("ctrl+j,alt+enter,shift+enter", "new_line", "new line", key_display="^j"),
        Binding("ctrl+underscore,ctrl+slash", "undo", show=False),  # as in a shell, since Ctrl+Z suspends
    ]

    def __init__(self) -> None:
        super().__init__(highlight_cursor_line=False, compact=True)
        self.cursor_blink = False
        self._given = ""

    @property
    def words(self) -> str:
        """Return the text, with the characters that `show` spelled out as they were given."""
        return unescaped(self.text, self._given)

    def show(self, text: str) -> None:
        """Replace the text without reporting a change, and put the cursor at its end."""
        self._given = text
        with self.prevent(TextArea.Changed):
            self.load_text(visible(text))
        self.move_cursor(self.document.end)

    def action_new_line(self) -> None:
        self.insert("\n")

    def on_paste(self, event: events.Paste) -> None:
        event.text = without_escape_codes(event.text.replace("\r\n", "\n").replace("\r", "\n").replace("\u200b", ""))
