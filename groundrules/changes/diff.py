"""Diffs that show no secret: for a person to read, and for `git apply`."""

import difflib
import os
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path

from groundrules.model.proposal import Change, Content, Link
from groundrules.system import git
from groundrules.text.display import one_line, visible
from groundrules.text.encoding import exact_encoding_of, lines_with_ends
from groundrules.text.masking import MASK, masked

EXECUTABLE_MODE = "100755"

_NO_NEWLINE = "\\ No newline at end of file"
_WHY_BINARY = "cannot be printed exactly, so a binary patch follows. It makes this change:"


def unified_diff(root: Path, change: Change) -> str:
    """Return a patch that `git apply` accepts. It has less context, or is binary, where a line cannot be shown."""
    sides = [side for side in (change.before, change.after) if side is not None]
    if len(sides) == 2 and isinstance(sides[0], Link) != isinstance(sides[1], Link):
        return unified_diff(root, replace(change, after=None)) + unified_diff(root, replace(change, before=None))
    first, second = _quoted(f"a/{change.path}"), _quoted(f"b/{change.path}")
    mode = git.LINK_MODE if isinstance(sides[0], Link) else EXECUTABLE_MODE if change.executable else git.FILE_MODE
    event = {"create": f"new file mode {mode}\n", "delete": f"deleted file mode {mode}\n", "update": ""}[change.action]
    header = f"diff --git {first} {second}\n{event}"
    before, after = (side.target.encode() if isinstance(side, Link) else side for side in (change.before, change.after))
    is_utf8 = all(exact_encoding_of(side or b"") == "utf-8" for side in (before, after))
    for context in (3, 2, 1) if is_utf8 else ():  # without any, git would refuse it
        rows = list(_rows(before, after, context))
        if all(line == shown for line, shown in rows):
            old, new = "/dev/null" if before is None else first, "/dev/null" if after is None else second
            names = f"--- {old}\n+++ {new}\n" if rows else ""
            return header + names + "".join(line for line, _ in rows)
    from groundrules.changes.binary_patch import binary_patch

    # Git passes over text between patches, as long as no line of it starts a hunk.
    shown = [f"# {line}" if line.startswith("@@") else line for line in hunks(change)]
    comment = "".join(f"{line}\n" for line in (f"# {one_line(change.path)} {_WHY_BINARY}", *shown))
    return comment + header + binary_patch(before, after, git.object_format(root))


def hunks(change: Change) -> list[str]:
    """Return the diff of the text alone, without headers, for showing to a person."""
    before, after = (None if isinstance(side, Link) else side for side in (change.before, change.after))
    lines = [shown.removesuffix("\n").removesuffix("\r") for _, shown in _rows(before, after, 3)]
    if isinstance(change.before, Link):
        lines.insert(0, f"-(a link to {one_line(change.before.target)})")
    if isinstance(change.after, Link):
        lines.append(f"+(a link to {one_line(change.after.target)})")
    return lines


def summary(change: Change) -> str:
    if isinstance(change.after, Link):
        return f"link to {one_line(change.after.target)}"
    signs = [line[:1] for line in hunks(change)]
    return " ".join(f"{sign}{signs.count(sign)}" for sign in "+-" if sign in signs) or "empty"


def has_mask(change: Change) -> bool:
    """Tell whether a masked secret shows in the change's diff."""
    return MASK in masked(_text(change.before) + _text(change.after)) and any(MASK in line for line in hunks(change))


def _rows(before: bytes | None, after: bytes | None, context: int) -> Iterator[tuple[str, str]]:
    """Yield each line of the hunks as it is, and as it may be shown. Each side is masked whole."""
    texts = _text(before), _text(after)
    old, new = (lines_with_ends(masked(text)) for text in texts)
    at_old = at_new = 0
    for line in islice(difflib.unified_diff(lines_with_ends(texts[0]), lines_with_ends(texts[1]), n=context), 2, None):
        if start := re.match(r"@@ -(\d+)\S* \+(\d+)", line):
            at_old, at_new = int(start[1]) - 1, int(start[2]) - 1
            yield line, line
            continue
        hidden = new[at_new] if line[0] == "+" else old[at_old]
        at_old, at_new = at_old + (line[0] != "+"), at_new + (line[0] != "-")
        shown = line[0] + "\r\n".join(map(visible, hidden.split("\r\n")))  # a CRLF file keeps its line ends
        if line.endswith("\n"):
            yield line, shown
        else:
            yield from ((f"{line}\n", f"{shown}\n"), (f"{_NO_NEWLINE}\n", f"{_NO_NEWLINE}\n"))


def _quoted(path: str) -> str:
    """Spell a name as git does where it could pass for more of the diff."""
    if one_line(path) == path and '"' not in path and "\\" not in path:
        return path
    spelled = (chr(byte) if 32 <= byte < 127 and byte not in b'"\\' else f"\\{byte:03o}" for byte in os.fsencode(path))
    return f'"{"".join(spelled)}"'


def _text(content: Content) -> str:
    data = content if isinstance(content, bytes) else b""
    return data.decode(exact_encoding_of(data), "backslashreplace")
