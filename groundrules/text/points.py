"""Splits a typed answer into its points, each of which becomes one bullet."""

import hashlib

from groundrules.text.encoding import evened, split_lines
from groundrules.text.escape_codes import without_escape_codes
from groundrules.text.markdown import fence_after
from groundrules.text.patterns import lazy

_NOTHING = lazy(r"(?i)([\w -]{1,20}: +)?(none|nothing|n/a|-)( yet| so far)?\.?")
_BULLET = lazy(r"^[-*•]\s+")


def points(text: str) -> list[str]:
    """Split an answer into its points: a line each, with the code block, table or indented lines below it."""
    found: list[list[str]] = []
    fence, blanks, margin = "", 0, 0
    for line in split_lines(text):
        indent, was_open, fence = len(line) - len(line.lstrip()), fence, fence_after(line, fence)
        if was_open:
            found[-1].append(line)
        elif found and line.strip() and (fence or indent > margin + 1 or line.lstrip().startswith("|")):
            found[-1] += ["", line.rstrip()] if blanks else [line.rstrip()]
        elif line.strip():
            found.append([_BULLET.sub("", line.strip())])
            margin = indent
        blanks = 0 if line.strip() else blanks + 1
    if fence:  # left open, it would swallow the rest of the file
        found[-1].append(fence)
    return [point for point in dict.fromkeys(map("\n".join, found)) if point and not _NOTHING.fullmatch(point)]


def shown_points(text: str) -> list[str]:
    """Return the points as they are written to a file, without escape codes or secrets."""
    return points(without_escape_codes("\n".join(split_lines(text))))


def digest(point: str) -> str:
    """Return the short hash by which the record knows a point's line."""
    return hashlib.sha256(evened(point).encode()).hexdigest()[:8]


def digests(text: str) -> set[str]:
    """Return the hash of each point, and of each single line, since a record may have either."""
    lines = (_BULLET.sub("", without_escape_codes(line).strip()) for line in split_lines(text))
    return {*map(digest, shown_points(text)), *map(digest, lines)}
