"""Narrows a search to the places where it can succeed.

`re` skips through a text at speed only for a pattern that starts with one fixed character. Any other is tried at every
position, which costs some thirty times as much. A hint is a pattern of the fast kind that every match has to hold.
"""

import re
from collections.abc import Iterable, Iterator


def places(hints: Iterable[re.Pattern[str]], text: str) -> list[int]:
    """Return where any of the hints starts, in order. One that starts at a rare letter marks its start by a group."""
    return sorted([match.start(match.lastindex or 0) for hint in hints for match in hint.finditer(text)])


def on_lines(pattern: re.Pattern[str], text: str, positions: Iterable[int]) -> Iterator[re.Match[str]]:
    """Yield the matches on the lines that hold the positions, for a pattern that never reads past a line's end."""
    end = 0
    for position in positions:
        if position >= end:
            end = text.find("\n", position) + 1 or len(text)
            yield from pattern.finditer(text, text.rfind("\n", 0, position) + 1, end)
