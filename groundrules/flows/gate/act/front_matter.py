"""A SPEC's front matter, as che reads it: flat keys, and lists that are split at every comma."""

import re

from groundrules.system.text import split_lines
from groundrules.system.yaml import Scalar

_KEY = re.compile(r"([\w-]+) ?:(.*)")
_ITEM = re.compile(r"\s*- (.*)")


def front_matter(text: str) -> dict[str, list[str]]:
    """The values of each key, which know their line. A list written one item to a line is read too."""
    lines = [line.rstrip() for line in split_lines(text.removeprefix("\ufeff"))]
    if lines[:1] != ["---"] or "---" not in lines[1:]:
        return {}
    found: dict[str, list[str]] = {}
    values: list[str] = []
    for number, line in enumerate(lines[1 : lines.index("---", 1)], 2):
        items: list[str] = []
        if key := _KEY.fullmatch(line):
            values = found[key[1]] = []
            value = key[2].strip()
            items = value[1 : value.rindex("]")].split(",") if value.startswith("[") and "]" in value else [value]
        elif item := _ITEM.fullmatch(line):
            items = [item[1]]
        values += [Scalar.at(bare, number) for each in items if (bare := each.strip().strip("\"'").strip())]
    return found
