"""The smallest window that the app fits in, and the notice that a smaller one shows."""

import textwrap

from textual.geometry import Size

SMALLEST = Size(60, 20)
USUAL_ROWS = 24  # with fewer, the question takes the room of the strip below it


def notice(size: Size) -> list[str]:
    """Return the lines of the notice, or none if the app fits."""
    if size == at_least_smallest(size):
        return []
    text = (
        f"Needs {SMALLEST.width}x{SMALLEST.height}; this window is {size.width}x{size.height}. "
        "Enlarge it to go on, or quit with Ctrl+Q and use --plain. Your answers are kept."
    )
    return textwrap.wrap(text, max(size.width, 1), break_on_hyphens=False)[: max(size.height, 1)]


def at_least_smallest(size: Size) -> Size:
    return Size(*map(max, size, SMALLEST))
