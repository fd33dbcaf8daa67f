"""The base class of our apps: the keys that work everywhere, help, the command palette and the theme."""

import contextlib
from collections.abc import Iterable
from functools import partial

from textual.app import SystemCommand
from textual.binding import Binding
from textual.screen import ModalScreen, Screen

from groundrules.screens.help import HelpScreen, described_bindings
from groundrules.system.state import StateDirectory, state_home
from groundrules.tui.internals.app import TerminalApp

_PREFERENCES = "preferences.json"


class BaseApp(TerminalApp):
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
        self._preferences = StateDirectory(state_home())

    def on_load(self) -> None:
        if (theme := self._preferences.salvage(_PREFERENCES, lambda data: str(data["theme"]))) in self.available_themes:
            self.theme = str(theme)

    async def on_mount(self) -> None:
        self.watch(self, "theme", self._remember_theme, init=False)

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

    def _remember_theme(self, theme: str) -> None:
        with contextlib.suppress(OSError):
            self._preferences.save(_PREFERENCES, {"theme": theme})
