"""Unified diffs that `git apply` accepts."""

import difflib

from groundrules.model.proposal import Change
from groundrules.system.text import lines_with_ends


def unified_diff(change: Change) -> str:
    old = "/dev/null" if change.before is None else f"a/{change.path}"
    new = "/dev/null" if change.after is None else f"b/{change.path}"
    lines = difflib.unified_diff(_lines(change.before), _lines(change.after), old, new)
    return "".join(line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n" for line in lines)


def line_counts(change: Change) -> tuple[int, int]:
    """Lines added and lines removed."""
    signs = [line[0] for line in lines_with_ends(unified_diff(change))[2:]]
    return signs.count("+"), signs.count("-")


def summary(change: Change) -> str:
    added, removed = line_counts(change)
    return " ".join(f"{sign}{count}" for sign, count in (("+", added), ("-", removed)) if count)


def _lines(data: bytes | None) -> list[str]:
    return lines_with_ends((data or b"").decode(errors="backslashreplace"))
