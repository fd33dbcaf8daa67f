"""Makes Textual's repaints small enough for a slow link.

Textual sends whole regions, and spells out both colours for every run of text. This sends only the runs that differ
from what the terminal shows, and only the part of a style that differs from the last.
"""

import functools
import re
from typing import NamedTuple

from rich.cells import cell_len

_TOKEN = re.compile(r"\x1b\[(\d+);(\d+)H|\x1b\[([\d;]*)m|\n|([^\x1b\n]+)|(\x1b)")
_CODE = re.compile(r"[34]8;5;\d+|[34]8;2;\d+;\d+;\d+|\d+")
_MOVE = re.compile(r"\x1b\[\d+;\d+H")
_HOME = "\x1b[1;1H"


class Style(NamedTuple):
    effects: tuple[str, ...] = ()
    colour: str = "39"
    background: str = "49"


def is_repaint(data: str) -> bool:
    return bool(_MOVE.match(data))


class Frames:
    def __init__(self) -> None:
        self._shown: dict[int, dict[int, tuple[int, Style, str]]] = {}  # row → column → end, style and text

    def shrunk(self, frame: str) -> str:
        """Return the part of a repaint that changes the screen. Anything but a plain repaint passes as it is."""
        if not is_repaint(frame):
            return frame
        tokens = _TOKEN.findall(frame)
        is_plain = not any(token[4] for token in tokens) and not any(map(_joins, set(frame) - {"\x1b", "\n"}))
        if frame.startswith(_HOME) or not is_plain:  # a whole repaint trusts nothing that went before
            self._shown.clear()
        return self._changes(tokens) if is_plain else frame

    def _changes(self, tokens: list[tuple[str, ...]]) -> str:
        parts, row, column = [], 0, 0
        cursor, pen, style = (0, 0), Style(), Style()
        for to_row, to_column, codes, text, _ in tokens:
            if to_row:
                row, column = int(to_row), int(to_column)
            elif codes:
                style = _style(codes)
            elif text:
                end = column + cell_len(text)
                if self._is_new(row, column, (end, style, text)):
                    wanted = style if text.strip(" ") or style.effects else style._replace(colour=pen.colour)
                    if cursor != (row, column):
                        parts.append(f"\x1b[{row};{column}H")
                    parts += [_switch(pen, wanted), text]
                    cursor, pen = (row, end), wanted
                column = end
        if parts:
            parts.append("\x1b[0m")
        return "".join([*parts, f"\x1b[{row};{column}H"])

    def _is_new(self, row: int, column: int, run: tuple[int, Style, str]) -> bool:
        runs = self._shown.get(row, {})
        if runs.get(column) == run:
            return False
        self._shown[row] = {start: old for start, old in runs.items() if old[0] <= column or start >= run[0]}
        self._shown[row][column] = run
        return True


@functools.lru_cache(maxsize=1024)
def _joins(character: str) -> bool:
    """Tell whether it joins its neighbour, like an accent or part of an emoji. Terminals differ on such widths."""
    return not cell_len(character) or ord(character) in (*range(0x1F1E6, 0x1F200), *range(0x1F3FB, 0x1F400))


@functools.lru_cache(maxsize=1024)
def _style(codes: str) -> Style:
    """Parse a style. Textual closes each run with a reset, so one sequence holds the whole style."""
    style = Style()
    for code in _CODE.findall(codes):
        number = int(code.partition(";")[0])
        if 30 <= number <= 39 or 90 <= number <= 97:
            style = style._replace(colour=code)
        elif 40 <= number <= 49 or 100 <= number <= 107:
            style = style._replace(background=code)
        elif number:
            style = style._replace(effects=(*style.effects, code))
    return style


@functools.lru_cache(maxsize=1024)
def _switch(old: Style, new: Style) -> str:
    codes = []
    if old.effects != new.effects:
        old, codes = Style(), ["0", *new.effects]
    codes += [now for before, now in zip(old[1:], new[1:], strict=True) if before != now and isinstance(now, str)]
    return f"\x1b[{';'.join(codes)}m" if codes else ""
