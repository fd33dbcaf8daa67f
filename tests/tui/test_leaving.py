"""However the app is left, the terminal is as it was before."""

import os
import re
import signal
from pathlib import Path

import pytest

from emulator import COMMAND_LINE, Terminal, launch

BREAK = """
import importlib
def broken(*arguments):
    variable = "private" + "words"
    raise RuntimeError("first line\\nsecond line")
setattr(getattr(importlib.import_module({0!r}), {1!r}), {2!r}, broken)
"""


@pytest.mark.parametrize(
    ("term", "leave", "code"),
    [("xterm", "q", 0), ("screen", "\x03", 130), ("tmux-256color", signal.SIGTERM, 130)],
    ids=["q", "ctrl+c", "sigterm"],
)
def test_leaving_restores_the_terminal_and_writes_nothing(shelf, term, leave, code):
    before = shelf.contents()
    with launch(shelf, "init", TERM=term) as terminal:
        assert terminal.see("1 of 4").is_full_screen and not terminal.is_restored
        terminal.child.kill(signal.SIGCONT)  # one that no stop went before must not start the app a second time
        terminal.send("\r").see("2 of 4")
        terminal.send(leave) if isinstance(leave, str) else terminal.child.kill(leave)
        assert terminal.status() == code and terminal.is_restored and "Nothing was written" in terminal.text
    assert shelf.contents() == before


def test_sigterm_before_the_first_frame_restores_the_terminal(shelf):
    with launch(shelf, "init") as terminal:
        terminal.until(lambda: terminal.is_full_screen)
        terminal.child.kill(signal.SIGTERM)
        assert terminal.status() == 130 and terminal.is_restored


@pytest.mark.parametrize(
    "place",
    [
        ("groundrules.screens.interview", "InterviewScreen", "action_next"),
        ("groundrules.screens.widgets.question", "QuestionPane", "compose"),
        ("groundrules.screens.widgets.lines", "LinesView", "render_line"),
        ("groundrules.tui.internals.keyboard", "Keyboard", "text"),
    ],
    ids=lambda place: place[2],
)
def test_a_crash_leaves_one_line_and_a_log_without_variables(shelf, place):
    with launch(shelf, "init", before=BREAK.format(*place), size=(110, 24)) as terminal:
        if place[2] in ("action_next", "text"):
            terminal.see("1 of 4").send("\r")
        assert terminal.status() == 2 and terminal.is_restored
    log = Path(os.environ["XDG_STATE_HOME"], "groundrules", "crash.log")
    assert re.split(r"\x1b\[\?\d+l", terminal.output)[-1].splitlines() == [
        f"groundrules: an internal error stopped the run (RuntimeError: first line second line); the details are in {log}"
    ]
    assert "in broken" in log.read_text() and "privatewords" not in log.read_text() + terminal.output
    assert log.stat().st_mode & 0o077 == 0


def test_ctrl_z_gives_the_shell_back_and_fg_the_app(shelf):
    with Terminal(["bash", "--norc", "-b"], shelf.root, PS1="ready: ", HISTFILE="") as terminal:
        terminal.see("ready:").send(f"sh -c '{COMMAND_LINE} init; true'\r").see("1 of 4")  # as under `uv run` or make
        terminal.send("\r\rBefore").see("- Before").send("\x1a").see("Stopped", "ready:")
        terminal.send("echo $((6 * 7)) $(stty -a | grep -ow -e -isig)end\r").see("42 end")
        assert not terminal.is_full_screen and not terminal.screen.cursor.hidden and not terminal.screen.has_mode(1003)
        terminal.send("bg\r").until(lambda: terminal.text.count("Stopped") == 2)
        terminal.send("fg\r").see("3 of 4", "- Before").send(" after").see("- Before after")
        terminal.send("\x1f").until(lambda: "after" not in terminal.text, "Ctrl+_ to undo")
        terminal.send("\x11").see("Your answers are saved", "ready:").send("exit\r")
        assert terminal.status() == 0 and terminal.is_restored
