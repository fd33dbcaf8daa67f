"""Runs a command from the evidence pane, showing first what will run, then its output."""

import threading
from collections import deque
from collections.abc import Callable
from pathlib import Path

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.screen import ModalScreen
from textual.widgets import Footer, Log, Static

from groundrules.model.evidence import Command
from groundrules.model.proof import Proof
from groundrules.screens.widgets.text import CODE, MUTED, literal, warn
from groundrules.session.proof import TIME_LIMIT_SECONDS, Run
from groundrules.system.errors import GroundrulesError
from groundrules.text.display import visible

KEPT_LINES = 2000
REFRESH_SECONDS = 0.1

_LEFT_OUT = "It is left out of the file, unless you keep it: press c on it in the evidence pane."


class ProofScreen(ModalScreen[None]):
    """Starts the command only on `y`, so that no key pressed twice can."""

    CSS_PATH = "dialog.tcss"
    BINDINGS = [
        Binding("y", "start", "run it"),
        Binding("escape", "cancel", "stop it"),
        Binding("escape,q", "dismiss", "close"),
    ]

    def __init__(
        self,
        root: Path,
        command: Command,
        record: Callable[[Command, Proof], None],
        on_failure: str = _LEFT_OUT,
        caveat: str = "",
    ) -> None:
        super().__init__(classes="dialog-screen")
        self._root, self._command, self._record = root, command, record
        self._on_failure, self._caveat = on_failure, caveat
        self._run: Run | None = None
        self._arrived: deque[str | Proof] = deque(maxlen=KEPT_LINES)

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as dialog:
            dialog.border_title = "Run a command"
            yield Static(literal(f"$ {self._command.line}", f"bold {CODE}"), id="proof-command")
            yield Log(max_lines=KEPT_LINES, auto_scroll=False)
            yield Static(id="proof-status")
        yield Footer(compact=True, show_command_palette=False)

    def on_mount(self) -> None:
        minutes = round(TIME_LIMIT_SECONDS / 60)
        if body := "\n".join(filter(None, self._command.body)).strip():
            self.query_one(Log).write(visible(f"{self._command.citations[0]} defines it as:\n\n{body}").expandtabs(4))
        consent = f"Press y to run it. It is the repository's own code, run as you, for {minutes} minutes at most."
        self._say(f"{consent} {self._caveat}".strip())
        self._timer = self.set_interval(REFRESH_SECONDS, self._catch_up, pause=True)

    def on_unmount(self) -> None:
        if self._run:
            self._run.cancel()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return (self._run is not None) == (action == "cancel") if action in ("start", "cancel", "dismiss") else True

    def action_start(self) -> None:
        try:
            self._run = run = Run(self._root, self._command)
        except GroundrulesError as error:
            warn(self, str(error))
            return
        self.query_one(Log).clear()
        self._say("Running. Esc stops it and all that it started.")
        threading.Thread(target=lambda: self._arrived.append(run.follow(self._arrived.append)), daemon=True).start()
        self._timer.resume()
        self.refresh_bindings()

    def action_cancel(self) -> None:
        if self._run:
            threading.Thread(target=self._run.cancel).start()

    def _catch_up(self) -> None:
        """Draw the output in batches, so that a flood of it cannot starve the keys."""
        news = [self._arrived.popleft() for _ in range(len(self._arrived))]
        if lines := [visible(line).expandtabs() or " " for line in news if isinstance(line, str)]:
            self.query_one(Log).write_lines(lines, scroll_end=True)
        if news and isinstance(proof := news[-1], Proof):
            self._timer.pause()
            self._run = None
            self._record(self._command, proof)
            failed = proof.status == "failed"
            advice = f" {self._on_failure}" if failed else ""
            self._say(
                f"{proof}.{advice}", "$text-error" if failed else "$text-success" if proof.status == "passed" else MUTED
            )
            self.refresh_bindings()

    def _say(self, text: str, style: str = "") -> None:
        self.query_one("#proof-status", Static).update(literal(text, style))
