"""Sets up the standard streams for any locale: our own symbols have an ASCII form, and no text is an error."""

import codecs
import io
import locale
import os
import sys

_STAND_FOR = {
    "+": "╭╮╰╯┌┐└┘✓",
    "-": "─━▔▁·—–",
    "|": "│┃▏▎▍▌▋▊▉▐",
    "#": "▂▃▄▅▆▇█",
    ">": "›→≥",
    "<": "←",
    "^": "↑",
    "v": "↓",
    "*": "•●◐",
    "o": "○",
    "x": "✗×",
    ".": "…",
    '"': "“”",
    "'": "‘’",
    "S": "§",
    " ": "\xa0",
}
MARKS = {mark: plain for plain, marks in _STAND_FOR.items() for mark in marks}
_WITH_ROOM = MARKS | {"…": "...", "→": "->", "←": "<-", "≥": ">=", "—": "--"}  # where no column has to line up

_OF_LOCALE = codecs.lookup(locale.getencoding()).name
# Python takes text under the C locale for UTF-8 unless told not to, and so do we, for all but our marks.
_IS_ASCII = _OF_LOCALE == "ascii"
_PASSES_UTF8 = _IS_ASCII and getattr(sys.__stderr__, "encoding", "") == "utf-8"


def prepare() -> None:
    codecs.register_error("plain-marks", _stand_in)
    if not (_IS_ASCII or os.environ.get("PYTHONIOENCODING") or os.environ.get("PYTHONUTF8") == "1"):
        # Python 3.15 and later take every terminal for UTF-8, whatever its locale says.
        for stream in (sys.stdin, sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper) and stream.isatty():
                stream.reconfigure(encoding=_OF_LOCALE, errors=stream.errors)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A piped diff must hold the file's own bytes, whatever the locale.
            on_terminal = "ascii" if _IS_ASCII else None
            stream.reconfigure(encoding=on_terminal if stream.isatty() else "utf-8", errors="plain-marks")
    if isinstance(sys.stdin, io.TextIOWrapper) and sys.stdin.encoding == "ascii":
        sys.stdin.reconfigure(encoding="utf-8")


def can_show(character: str, encoding: str) -> bool:
    return bool(character.encode(encoding, "ignore")) or (_PASSES_UTF8 and character not in MARKS)


def _stand_in(error: UnicodeError) -> tuple[bytes, int]:
    assert isinstance(error, UnicodeEncodeError)
    text = "".join(_WITH_ROOM.get(character, character) for character in error.object[error.start : error.end])
    return text.encode("utf-8" if _PASSES_UTF8 else "ascii", "backslashreplace"), error.end
