"""Unified diffs that `git apply` accepts."""

import difflib
from dataclasses import replace
from itertools import dropwhile

from groundrules.model.proposal import Change, Content, Link
from groundrules.system.git import FILE_MODE, LINK_MODE
from groundrules.system.text import encoding_of, lines_with_ends

EXECUTABLE_MODE = "100755"


def unified_diff(change: Change) -> str:
    sides = [side for side in (change.before, change.after) if side is not None]
    if len(sides) == 2 and isinstance(sides[0], Link) != isinstance(sides[1], Link):
        return unified_diff(replace(change, after=None)) + unified_diff(replace(change, before=None))
    old = "/dev/null" if change.before is None else f"a/{change.path}"
    new = "/dev/null" if change.after is None else f"b/{change.path}"
    lines = difflib.unified_diff(_lines(change.before), _lines(change.after), old, new)
    body = "".join(line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n" for line in lines)
    mode = LINK_MODE if isinstance(sides[0], Link) else EXECUTABLE_MODE if change.executable else FILE_MODE
    event = {"create": f"new file mode {mode}\n", "delete": f"deleted file mode {mode}\n", "update": ""}[change.action]
    return f"diff --git a/{change.path} b/{change.path}\n{event}{body}"


def hunks(change: Change) -> list[str]:
    """The diff of the text alone, without headers, for showing to a person."""
    before, after = (None if isinstance(side, Link) else side for side in (change.before, change.after))
    lines = lines_with_ends(unified_diff(Change(change.path, before, after)) if before or after else "", keep=False)
    was, becomes = (
        [f"{sign}(a link to {side.target})"] if isinstance(side, Link) else []
        for sign, side in (("-", change.before), ("+", change.after))
    )
    return [
        *was,
        *(line.removesuffix("\r") for line in dropwhile(lambda line: not line.startswith("@@"), lines)),
        *becomes,
    ]


def summary(change: Change) -> str:
    if isinstance(change.after, Link):
        return f"link to {change.after.target}"
    signs = [line[:1] for line in hunks(change)]
    return " ".join(f"{sign}{signs.count(sign)}" for sign in "+-" if sign in signs) or "empty"


def _lines(content: Content) -> list[str]:
    if isinstance(content, Link):
        return lines_with_ends(content.target)
    data = content or b""
    return lines_with_ends(data.decode(encoding_of(data).removesuffix("-sig"), "backslashreplace"))
