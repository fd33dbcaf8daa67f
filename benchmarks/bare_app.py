"""The yardstick: Textual with the same kinds of widget as our interview screen, and nothing behind them."""

from textual.app import App, ComposeResult
from textual.containers import Horizontal, Vertical
from textual.widgets import Footer, OptionList, Static, TextArea

LINES = [f"- Rule {number}: keep `part_{number}` as it is." for number in range(300)]


class BareApp(App[None]):
    CSS = "Horizontal > * { width: 1fr; height: 1fr; border: round $primary; } #box { height: 5; }"
    BINDINGS = [("f1", "bell", "help"), ("escape", "bell", "back")]
    AUTO_FOCUS = "OptionList"

    def compose(self) -> ComposeResult:
        yield Static("bare")
        with Horizontal():
            yield Static("\n".join(LINES[:20]))
            with Vertical():
                yield Static("What does this project do?")
                yield OptionList("Correct and safe", "Small changes", "Quick iteration", "The existing style", "Skip")
                yield TextArea(id="box")
            yield TextArea("\n".join(LINES), id="preview", read_only=True, show_cursor=False)
        yield Footer()

    def on_mount(self) -> None:
        self.animation_level = "none"
        self.query_one("#box", TextArea).cursor_blink = False

    def on_text_area_changed(self, event: TextArea.Changed) -> None:
        if event.text_area.id == "box":
            preview = self.query_one("#preview", TextArea)
            preview.load_text("\n".join([f"- {event.text_area.text}", *LINES]))
            preview.refresh()


if __name__ == "__main__":
    BareApp().run()
