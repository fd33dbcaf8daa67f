"""What every widget of ours that scrolls has in common."""

from textual.widget import Widget


class Scrolling(Widget):
    def watch_show_vertical_scrollbar(self, is_shown: bool) -> None:
        """Put the thumb where the view is. Textual moves it only while the bar shows, which is a frame late."""
        if is_shown:
            self.vertical_scrollbar.position = self.scroll_y
