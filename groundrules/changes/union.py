"""Brings together two sets of changes to the same text."""

import difflib

from groundrules.text.encoding import lines_with_ends


def union(base: str, first: str, second: str) -> str:
    """Join two edits of `base`: a line that either removed is gone, and a line that either added is there."""
    if base in (first, second):
        return second if base == first else first
    lines = lines_with_ends(base)
    removed: set[int] = set()
    added: dict[int, list[str]] = {}
    for changed in map(lines_with_ends, (first, second)):
        for tag, start, end, new_start, new_end in difflib.SequenceMatcher(None, lines, changed, False).get_opcodes():
            if tag != "equal":
                removed.update(range(start, end))
                earlier = added.setdefault(start, [])
                earlier += [line for line in changed[new_start:new_end] if not line.strip() or line not in earlier]
    merged = []
    for index in range(len(lines) + 1):
        merged += added.get(index, []) + lines[index : index + (index not in removed)]
    return "".join(line if line.endswith("\n") or line is merged[-1] else f"{line}\n" for line in merged)
