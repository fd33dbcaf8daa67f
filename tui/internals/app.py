"""Textual's app, made to bear a slow link, a small window, signals and crashes."""

from typing import cast

from textual import events
from textual.app import App
from textual.driver import Driver
from textual.geometry import Size

from groundrules.session.outcome import Outcome
from groundrules.tui.internals import driver, window
from groundrules.tui.internals.keys import OrderedKeys

_LEAVING_KEYS = ("ctrl+q", "ctrl+c", "ctrl+z")


class TerminalApp(App[None]):
    def __init__(self) -> None:
        super().__init__()
        self.outcome = Outcome()
        self.keys = OrderedKeys(self, super().on_event)
        self._window: Size | None = None

    def get_driver_class(self) -> type[Driver]:
        return driver.Driver

    @property
    def _terminal(self) -> driver.Driver | None:
        return None if self.is_headless else cast("driver.Driver | None", self._driver)

    def run_to_end(self) -> Outcome:
        """Run the app. An error in it is raised from here, once the terminal is restored."""
        self.run()
        if self.outcome.error:
            raise self.outcome.error
        return self.outcome

    async def on_mount(self) -> None:
        self.run_worker(self.keys.deliver())

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Resize) and self._terminal:
            event = self._resized(event, self._terminal)
        # Textual drops the focus when the window loses it or the mouse acts outside it, and keys then go nowhere.
        if isinstance(event, events.AppBlur) or self._is_input_while_covered(event) or self.keys.take(event):
            return
        focused = self.focused if isinstance(event, events.MouseEvent) else None
        await super().on_event(event)
        if focused and not self.focused and focused.is_attached:
            focused.screen.set_focus(focused, scroll_visible=False)

    def _resized(self, event: events.Resize, terminal: driver.Driver) -> events.Resize:
        """Cover a window that is too small with a notice. Behind it, the app goes on at its smallest size."""
        terminal.cover(window.notice(event.size))
        self.set_class(event.size.height < window.USUAL_ROWS, "-short")
        if self._window:
            self.refresh()  # Textual sees no change where a window shrank, lost text and grew back
        self._window, size = event.size, window.at_least_smallest(event.size)
        return event if size == event.size else events.Resize(size, size)

    def _is_input_while_covered(self, event: events.Event) -> bool:
        """Tell whether to drop an event, since a key must not answer or confirm what cannot be seen."""
        is_input = isinstance(event, events.InputEvent | events.Paste) and not event.is_forwarded
        is_covered = is_input and self._window and window.notice(self._window)
        return bool(is_covered) and getattr(event, "key", "") not in _LEAVING_KEYS

    def action_interrupt(self) -> None:
        self.outcome.interrupted = True
        self.call_later(self.exit)  # a signal can come while the first screen is half built

    def action_suspend_process(self) -> None:
        if self._terminal:
            self._terminal.stop_process()

    def fail(self, error: BaseException) -> None:
        self.outcome.error = error
        self.exit()

    def _handle_exception(self, error: Exception) -> None:
        """Leave the error to the command line. Textual would print a traceback with every local variable."""
        if self.is_headless:
            super()._handle_exception(error)
        else:
            self.fail(getattr(error, "error", error))
