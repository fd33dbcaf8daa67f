"""What every app of ours shares: leaving, help, the palette and the terminal's lifecycle."""

import asyncio
import contextlib
import signal
import sys
from collections.abc import Iterable
from functools import partial

from textual import events
from textual.app import App, SystemCommand
from textual.binding import Binding
from textual.driver import Driver
from textual.screen import ModalScreen, Screen

from groundrules.runner.outcome import Outcome
from groundrules.screens.help import HelpScreen, described_bindings
from groundrules.system.state import StateDirectory, StateError, state_home
from groundrules.tui.keys import OrderedKeys

_PREFERENCES = "preferences.json"


class BaseApp(App[None]):
    TITLE = "groundrules"
    CSS = "Footer.-compact FooterKey { margin: 0 0 0 1; padding-right: 1; }"
    BINDINGS = [
        Binding("f1,question_mark", "help", "help", tooltip="Show the keys"),
        Binding("ctrl+p", "command_palette", "commands", tooltip="Find any action by name", show=False, priority=True),
        Binding("ctrl+q,q", "quit", "quit", tooltip="Quit; answers so far are kept", show=False),
        Binding("ctrl+q", "quit", "quit", show=False, priority=True),
        Binding("ctrl+c", "interrupt", "quit", show=False, priority=True),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.animation_level = "none"  # an animated scroll sends seven times the bytes, which is felt over SSH
        self.outcome = Outcome()
        self.keys = OrderedKeys(self, super().on_event)
        self._preferences = StateDirectory(state_home())

    def get_driver_class(self) -> type[Driver]:
        if sys.platform == "win32":
            return super().get_driver_class()
        from groundrules.tui import driver  # it needs termios

        return driver.Driver

    def run_to_end(self) -> Outcome:
        """Errors are raised here, once the terminal is restored."""
        self.run()
        if self.outcome.error:
            raise self.outcome.error
        return self.outcome

    def on_load(self) -> None:
        with contextlib.suppress(StateError):
            if (
                theme := self._preferences.load(_PREFERENCES, lambda data: str(data["theme"]))
            ) in self.available_themes:
                self.theme = str(theme)

    async def on_mount(self) -> None:
        self.run_worker(self.keys.deliver())
        self.watch(self, "theme", self._remember_theme, init=False)
        if sys.platform != "win32" and not self.is_headless:
            for number in (signal.SIGTERM, signal.SIGHUP, signal.SIGINT):
                asyncio.get_running_loop().add_signal_handler(number, self.action_interrupt)

    async def on_event(self, event: events.Event) -> None:
        if not self.keys.take(event):
            await super().on_event(event)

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
        self.exit()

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
