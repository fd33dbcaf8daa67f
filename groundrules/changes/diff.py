"""Unified diffs that `git apply` accepts."""

import difflib
import os
from dataclasses import replace
from itertools import dropwhile

from groundrules.model.proposal import Change, Content, Link
from groundrules.system.git import FILE_MODE, LINK_MODE
from groundrules.system.text import exact_encoding_of, lines_with_ends, one_line

EXECUTABLE_MODE = "100755"


def unified_diff(change: Change) -> str:
    sides = [side for side in (change.before, change.after) if side is not None]
    if len(sides) == 2 and isinstance(sides[0], Link) != isinstance(sides[1], Link):
        return unified_diff(replace(change, after=None)) + unified_diff(replace(change, before=None))
    first, second = _quoted(f"a/{change.path}"), _quoted(f"b/{change.path}")
    old = "/dev/null" if change.before is None else first
    new = "/dev/null" if change.after is None else second
    lines = difflib.unified_diff(_lines(change.before), _lines(change.after), old, new)
    body = "".join(line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n" for line in lines)
    mode = LINK_MODE if isinstance(sides[0], Link) else EXECUTABLE_MODE if change.executable else FILE_MODE
    event = {"create": f"new file mode {mode}\n", "delete": f"deleted file mode {mode}\n", "update": ""}[change.action]
    return f"diff --git {first} {second}\n{event}{body}"


def hunks(change: Change) -> list[str]:
    """The diff of the text alone, without headers, for showing to a person."""
    before, after = (None if isinstance(side, Link) else side for side in (change.before, change.after))
    lines = lines_with_ends(unified_diff(Change(change.path, before, after)) if before or after else "", keep=False)
    was, becomes = (
        [f"{sign}(a link to {one_line(side.target)})"] if isinstance(side, Link) else []
        for sign, side in (("-", change.before), ("+", change.after))
    )
    return [
        *was,
        *(line.removesuffix("\r") for line in dropwhile(lambda line: not line.startswith("@@"), lines)),
        *becomes,
    ]


def summary(change: Change) -> str:
    if isinstance(change.after, Link):
        return f"link to {one_line(change.after.target)}"
    signs = [line[:1] for line in hunks(change)]
    return " ".join(f"{sign}{signs.count(sign)}" for sign in "+-" if sign in signs) or "empty"


def _quoted(path: str) -> str:
    """As git writes a name that could pass for more of the diff."""
    if one_line(path) == path and '"' not in path and "\\" not in path:
        return path
    spelled = (chr(byte) if 32 <= byte < 127 and byte not in b'"\\' else f"\\{byte:03o}" for byte in os.fsencode(path))
    return f'"{"".join(spelled)}"'


def _lines(content: Content) -> list[str]:
    if isinstance(content, Link):
        return lines_with_ends(content.target)
    data = content or b""
    return lines_with_ends(data.decode(exact_encoding_of(data), "backslashreplace"))
