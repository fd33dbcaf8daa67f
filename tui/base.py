"""What every app of ours shares: leaving, help, the palette and the terminal's lifecycle."""

import contextlib
from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING, cast

from textual import events
from textual.app import App, SystemCommand
from textual.binding import Binding
from textual.driver import Driver
from textual.geometry import Size
from textual.screen import ModalScreen, Screen

from groundrules.screens.help import HelpScreen, described_bindings
from groundrules.session.outcome import Outcome
from groundrules.system.state import StateDirectory, state_home
from groundrules.tui import window
from groundrules.tui.keys import OrderedKeys

if TYPE_CHECKING:
    from groundrules.tui import driver

_PREFERENCES = "preferences.json"
_LEAVING_KEYS = ("ctrl+q", "ctrl+c", "ctrl+z")


class BaseApp(App[None]):
    TITLE = "groundrules"
    CSS = """
    Footer.-compact FooterKey { margin: 0 0 0 1; padding-right: 1; }
    .-short #effect { display: none !important; }
    """
    BINDINGS = [
        Binding("f1,question_mark", "help", "help", tooltip="Show the keys"),
        Binding("ctrl+p", "command_palette", "commands", tooltip="Find any action by name", show=False, priority=True),
        Binding("ctrl+q,q", "quit", "quit", tooltip="Quit; answers so far are kept", show=False),
        Binding("ctrl+q", "quit", "quit", show=False, priority=True),
        Binding("ctrl+c", "interrupt", "quit", show=False, priority=True),
        Binding("ctrl+z", "suspend_process", "suspend", show=False, priority=True),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.animation_level = "none"  # an animated scroll sends seven times the bytes, which is felt over SSH
        self.outcome = Outcome()
        self.keys = OrderedKeys(self, super().on_event)
        self._preferences = StateDirectory(state_home())
        self._window: Size | None = None

    def get_driver_class(self) -> type[Driver]:
        from groundrules.tui import driver

        return driver.Driver

    @property
    def _terminal(self) -> "driver.Driver | None":
        return None if self.is_headless else cast("driver.Driver | None", self._driver)

    def run_to_end(self) -> Outcome:
        """Errors are raised here, once the terminal is restored."""
        self.run()
        if self.outcome.error:
            raise self.outcome.error
        return self.outcome

    def on_load(self) -> None:
        if (theme := self._preferences.salvage(_PREFERENCES, lambda data: str(data["theme"]))) in self.available_themes:
            self.theme = str(theme)

    async def on_mount(self) -> None:
        self.run_worker(self.keys.deliver())
        self.watch(self, "theme", self._remember_theme, init=False)

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Resize) and self._terminal:
            event = self._resized(event, self._terminal)
        # Textual drops the focus when the window loses it or the mouse acts outside it, and keys then go nowhere.
        if isinstance(event, events.AppBlur) or self._is_blind(event) or self.keys.take(event):
            return
        focused = self.focused if isinstance(event, events.MouseEvent) else None
        await super().on_event(event)
        if focused and not self.focused and focused.is_attached:
            focused.screen.set_focus(focused, scroll_visible=False)

    def _resized(self, event: events.Resize, terminal: "driver.Driver") -> events.Resize:
        """Behind the notice of a window that is too small, the app goes on at its smallest size."""
        terminal.cover(window.notice(event.size))
        self.set_class(event.size.height < window.USUAL_ROWS, "-short")
        if self._window:
            self.refresh()  # Textual sees no change where a window shrank, lost text and grew back
        self._window, size = event.size, window.at_least_smallest(event.size)
        return event if size == event.size else events.Resize(size, size)

    def _is_blind(self, event: events.Event) -> bool:
        """A key must not answer or confirm what cannot be seen."""
        is_input = isinstance(event, events.InputEvent | events.Paste) and not event.is_forwarded
        is_covered = is_input and self._window and window.notice(self._window)
        return bool(is_covered) and getattr(event, "key", "") not in _LEAVING_KEYS

    def get_system_commands(self, screen: Screen[object]) -> Iterable[SystemCommand]:
        for binding in described_bindings(screen):
            name, _, argument = binding.action.partition("(")
            if name != "command_palette" and screen.check_action(name, (argument,)):
                owner = self if binding in self.BINDINGS else screen
                yield SystemCommand(
                    binding.description.capitalize(), binding.tooltip, partial(self.run_action, binding.action, owner)
                )
        yield SystemCommand("Theme", "Change the colours", self.action_change_theme)

    async def action_help(self) -> None:
        if not isinstance(self.screen, ModalScreen):
            await self.push_screen(HelpScreen(self.screen))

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
        """Textual would print a traceback with every local variable; the command line's error boundary does better."""
        if self.is_headless:
            super()._handle_exception(error)
        else:
            self.fail(getattr(error, "error", error))

    def _remember_theme(self, theme: str) -> None:
        with contextlib.suppress(OSError):
            self._preferences.save(_PREFERENCES, {"theme": theme})
