"""Turns the bytes that a terminal sends into text that Textual's parser can take."""

import codecs
import re

# A terminal without SGR mouse reports sends three raw bytes, which are text in no encoding.
_OLD_REPORT = re.compile(rb"\x1b\[M...", re.DOTALL)
# Textual gives up on a sequence after 100 ms and types the rest, but a slow link can split one for longer.
_UNFINISHED = re.compile(rb"\x1b\[(M.{0,2}|[<?]?[\d;:$]{0,32})\Z", re.DOTALL)


class Keyboard:
    def __init__(self, encoding: str) -> None:
        self._decode = codecs.getincrementaldecoder(encoding)("replace").decode
        self._held = b""

    def text(self, data: bytes) -> str:
        data = _OLD_REPORT.sub(b"", self._held + data)
        end = unfinished.start() if (unfinished := _UNFINISHED.search(data)) else len(data)
        self._held = data[end:]
        return self._decode(data[:end])
