"""Textual's terminal driver, made to bear a slow link, a dropped one, job control and any locale."""

import contextlib
import os
import re
import select
import signal
import sys
import termios
from typing import TYPE_CHECKING, Any, TextIO

from rich.cells import cell_len
from textual._xterm_parser import XTermParser
from textual.drivers.linux_driver import LinuxDriver

from groundrules.system.streams import MARKS, can_show
from groundrules.tui.internals.frames import Frames, is_repaint
from groundrules.tui.internals.keyboard import Keyboard

if TYPE_CHECKING:
    from groundrules.tui.internals.app import TerminalApp

_TICK_SECONDS = 0.05


class Driver(LinuxDriver):
    def __init__(self, app: "TerminalApp", **options: Any) -> None:
        super().__init__(app, **options)
        # Textual would start a second time on any SIGCONT, and a hang-up brings one. `stop_process` needs neither.
        signal.signal(signal.SIGCONT, signal.SIG_DFL)
        signal.signal(signal.SIGTSTP, signal.SIG_DFL)
        self._interrupt = app.action_interrupt
        for number in (signal.SIGTERM, signal.SIGHUP, signal.SIGINT):
            self._loop.add_signal_handler(number, self._interrupt)
        assert sys.__stderr__ and sys.__stdin__
        self._terminal, self._keyboard = sys.__stderr__, Keyboard(sys.__stdin__.encoding)
        self._file = _Droppable(self._terminal)  # type: ignore[assignment]
        self._frames, self._is_covered = Frames(), False

    def start_application_mode(self) -> None:
        with contextlib.suppress(termios.error):
            termios.tcdrain(self.fileno)  # after `bg`, this waits for `fg`
        self._frames = Frames()  # an editor or the shell may have had the screen
        super().start_application_mode()  # type: ignore[no-untyped-call]
        self._loop.add_signal_handler(signal.SIGTSTP, self._app.action_suspend_process)

    def stop_application_mode(self) -> None:
        self._loop.remove_signal_handler(signal.SIGTSTP)
        super().stop_application_mode()

    def stop_process(self) -> None:
        """Suspend the job until `fg`; return at once if no shell could bring it back. Meanwhile `kill` simply kills."""
        with self._app.suspend():
            handlers = {number: signal.signal(number, signal.SIG_DFL) for number in (signal.SIGTERM, signal.SIGHUP)}
            os.killpg(0, signal.SIGTSTP)  # the whole job, or the shell would go on waiting for `uv run` or a pipe
            with contextlib.suppress(termios.error):
                termios.tcdrain(self.fileno)
            for number, handler in handlers.items():
                signal.signal(number, handler)

    def cover(self, lines: list[str]) -> None:
        """Show these lines in place of the app. With no lines, the app shows again from its next repaint."""
        self._frames, self._is_covered = Frames(), bool(lines)
        if lines:
            super().write("\x1b[0m\x1b[2J\x1b[H" + "\r\n".join(lines))

    def write(self, data: str) -> None:
        if self._is_covered and is_repaint(data):
            return
        if self._terminal.encoding != "utf-8":
            data = re.sub(r"[^\x00-\x7f]+", self._showable, data)
        super().write(self._frames.shrunk(data))

    def run_input_thread(self) -> None:
        """Read the keys. Textual's own loop fails on a byte that is not UTF-8, and spins once the terminal has gone."""
        parser = XTermParser()
        while not self.exit_event.is_set():
            if select.select([self.fileno], [], [], _TICK_SECONDS)[0]:
                if not (data := _read(self.fileno)):
                    self._loop.call_soon_threadsafe(self._interrupt)
                    return
                text = self._keyboard.text(data)
                for event in parser.feed(text) if text else ():
                    self.process_message(event)
            for event in parser.tick():
                self.process_message(event)

    def _run_input_thread(self) -> None:
        try:
            self.run_input_thread()
        except Exception as error:
            self._loop.call_soon_threadsafe(self._app._handle_exception, error)

    def _get_terminal_size(self) -> tuple[int, int]:
        """Ask the terminal itself. Textual believes a stale $COLUMNS, and asks standard output, which may be a pipe."""
        with contextlib.suppress(OSError):
            if all(size := os.get_terminal_size(self._terminal.fileno())):
                return size.columns, size.lines
        return super()._get_terminal_size()

    def _showable(self, match: re.Match[str]) -> str:
        """Replace what the terminal cannot show. A stand-in has to be as wide, or the rest of the line would move."""
        encoding = self._terminal.encoding
        return "".join(c if can_show(c, encoding) else MARKS.get(c) or "?" * cell_len(c) for c in match[0])


class _Droppable:
    """Ignores write errors. One would end Textual's writing thread, and the app would then wait for it for ever."""

    def __init__(self, file: TextIO) -> None:
        self._file = file

    def write(self, text: str) -> None:
        with contextlib.suppress(OSError):
            self._file.write(text)

    def flush(self) -> None:
        with contextlib.suppress(OSError):
            self._file.flush()


def _read(descriptor: int) -> bytes:
    try:
        return os.read(descriptor, 4096)
    except OSError:
        return b""
