"""A terminal emulator around a process, to assert on what is really on the screen."""

import os
import re
import shlex
import sys
import termios
import time

import pexpect
import pyte

COMMAND = [sys.executable, "-m", "groundrules"]
COMMAND_LINE = shlex.join(COMMAND)
DOWN = "\x1b[B"
PATIENCE_SECONDS = 60

_FULL_SCREEN, _MOUSE, _FOCUS, _PASTE = 1049, (1000, 1003, 1006, 1015), 1004, 2004


class Screen(pyte.Screen):
    def set_mode(self, *modes, **options):
        super().set_mode(*modes, **options)
        if _FULL_SCREEN in modes:  # pyte has one buffer, where a terminal would change to a blank one
            self.buffer.clear()

    def reset_mode(self, *modes, **options):
        super().reset_mode(*modes, **options)
        if _FULL_SCREEN in modes:
            self.buffer.clear()
            self.cursor_position()

    def has_mode(self, number):
        return number << 5 in self.mode

    def rows(self):
        return [[self.buffer[y][x] for x in range(self.columns)] for y in range(self.lines)]

    def cells(self):
        """Text, colours and effects. A bare blank has no ink, so its colour does not count."""
        return [[c._replace(fg="") if c.data == " " and not any(c[3:]) else c for c in row] for row in self.rows()]


class Stream(pyte.Stream):
    def feed(self, data):
        super().feed(data.replace("\x1b[<u", ""))  # pyte would print the u


class Terminal:
    def __init__(self, command, cwd, size=(80, 24), encoding="utf-8", **environment):
        self.screen, self.output, self.encoding = Screen(*size), "", encoding
        self._stream = Stream(self.screen)
        environment = os.environ | {"LC_ALL": "C.UTF-8", "COLORTERM": ""} | environment
        self.child = pexpect.spawn(
            command[0], command[1:], cwd=cwd, env=environment, dimensions=size[::-1], encoding=encoding
        )
        self.child.delaybeforesend = None
        self.has_ended = False

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.child.close(force=True)

    @property
    def text(self):
        return "\n".join("".join(cell.data for cell in row).rstrip() for row in self.screen.rows())

    def until(self, condition, what="a condition", outlives=False):
        """A condition that `outlives` the process may still come true after its end."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (result := condition()):
            assert time.monotonic() < deadline and (outlives or not self.has_ended), (
                f"Waited in vain for {what}:\n{self.text}"
            )
            self._read()
        return result

    def see(self, *texts):
        self.until(lambda: all(text in self.text for text in texts), texts)
        return self

    def match(self, pattern):
        return self.until(lambda: re.search(pattern, self.text), pattern)

    def send(self, keys):
        os.write(self.child.child_fd, keys if isinstance(keys, bytes) else keys.encode(self.encoding))
        return self

    def resize(self, columns, lines):
        self.screen.resize(lines, columns)
        self.child.setwinsize(lines, columns)
        return self

    def status(self):
        self.until(lambda: self.has_ended, "the end")
        return self.child.wait()

    @property
    def is_full_screen(self):
        return self.screen.has_mode(_FULL_SCREEN)

    @property
    def is_restored(self):
        cooked = termios.ECHO | termios.ICANON | termios.ISIG
        return (
            termios.tcgetattr(self.child.child_fd)[3] & cooked == cooked
            and not self.screen.cursor.hidden
            and pyte.modes.DECAWM in self.screen.mode
            and not any(map(self.screen.has_mode, (_FULL_SCREEN, *_MOUSE, _FOCUS, _PASTE)))
            and self.output.count("\x1b[>") == self.output.count("\x1b[<u")
        )

    def _read(self):
        try:
            data = self.child.read_nonblocking(1 << 16, timeout=0.02)
        except pexpect.TIMEOUT:
            return
        except pexpect.EOF:
            self.has_ended = True
            time.sleep(0.02)
            return
        self.output += data
        self._stream.feed(data)


def launch(project, *arguments, before="", **options):
    """`before` is Python that runs first in the same process."""
    script = f"{before}\nfrom groundrules.__main__ import start\nraise SystemExit(start())"
    return Terminal([*([sys.executable, "-c", script] if before else COMMAND), *arguments], project.root, **options)


def on_terminal(project, *arguments, command=COMMAND, **environment):
    program, *rest = [*command, *arguments]
    return pexpect.spawn(
        program, rest, cwd=project.root, env=os.environ | environment, encoding="utf-8", timeout=60, dimensions=(24, 80)
    )


def finish(child):
    output = child.read()
    child.close()
    return child.exitstatus, output
