"""Reads the front matter of a rule, a skill or a subagent as leniently as the agents do."""

import re
from typing import Any, NamedTuple

from groundrules.system import yaml
from groundrules.system.errors import FileError
from groundrules.text.patterns import lazy

_BLOCK = lazy(r"(?sm)\A---[ \t]*\r?\n(.*?)^---[ \t]*(?:\r?\n|\Z)")


class FrontMatter(NamedTuple):
    keys: dict[str, Any]
    body: str
    text: str = ""  # between the two lines of dashes
    error: FileError | None = None  # why it is not valid YAML, with the line counted from the dashes

    def line(self, key: str) -> int:
        """Return the line of the file on which the key stands, or the first."""
        match = re.search(rf"(?m)^{re.escape(key)} *:", self.text)
        return self.text.count("\n", 0, match.start()) + 2 if match else 1


def read(text: str) -> FrontMatter:
    text = text.removeprefix("\ufeff")
    block = _BLOCK.match(text)
    if not block:
        return FrontMatter({}, text)
    try:
        # Cursor writes `globs: *.ts` bare, which YAML would take for an alias.
        keys = yaml.load(re.sub(r"(?m)^(\w+: +| *- +)(\*.*?)\r?$", r"\1'\2'", block[1]), "", strict=False)
    except FileError as error:
        pairs = re.findall(r"(?m)^([\w-]+):(.*(?:\n[ \t-].*)*)", block[1])
        return FrontMatter({key: _value(value.strip()) for key, value in pairs}, text[block.end() :], block[1], error)
    return FrontMatter(keys if isinstance(keys, dict) else {}, text[block.end() :], block[1])


def _value(written: str) -> Any:
    """Read one value on its own, so that a fault in another does not spoil it."""
    if written.startswith("- "):
        return re.findall(r"(?m)^\s*- +(.*?)\s*$", written)
    try:
        value = yaml.load(written, "")
    except FileError:
        return written
    return written if isinstance(value, dict) else value
