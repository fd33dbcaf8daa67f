"""Textual's terminal driver, with small repaints, and plain marks where the locale has no others."""

import locale
import re
import sys

from rich.cells import cell_len
from textual.drivers.linux_driver import LinuxDriver

from groundrules.tui.frames import Frames

_PLAIN = str.maketrans(
    "╭╮╰╯┌┐└┘─━│┃▌▊▎▏▐▔▁▂▃▄▅▆▇█›•●○◐✓✗·…“”‘’→↑↓—–\xa0",
    "++++++++--|||||||--######_>**o*+x-.\"\"''>^v-- ",
)


class Driver(LinuxDriver):
    _frames = Frames()
    _is_unicode = locale.getencoding().lower() in ("utf-8", "utf8")

    def start_application_mode(self) -> None:
        self._frames = Frames()  # also after an editor has had the screen
        super().start_application_mode()  # type: ignore[no-untyped-call]

    def write(self, data: str) -> None:
        data = self._frames.shrunk(data)
        super().write(data if self._is_unicode else re.sub(r"[^\x00-\x7f]", _encodable, data.translate(_PLAIN)))


def _encodable(match: re.Match[str]) -> str:
    """A stand-in has to be as wide, or the rest of the line would move."""
    return match[0] if match[0].encode(sys.stderr.encoding, "ignore") else "?" * cell_len(match[0])
