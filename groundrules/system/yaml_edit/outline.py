"""Finds where each value of a YAML text begins and ends."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from groundrules.system import yaml

_BREAK = re.compile("\r\n|[\n\r\x85\u2028\u2029]")
_PROPERTIES = re.compile(r"(?:[&!][^\s,\]}]*+(?:\s|#.*+)*+)*+")
_INDICATOR = re.compile(r"(?:\s|#.*+)*+[-:]")
_KINDS: dict[str, Literal["scalar", "alias", "list", "mapping"]] = {
    "ScalarEvent": "scalar",
    "AliasEvent": "alias",
    "SequenceStartEvent": "list",
    "MappingStartEvent": "mapping",
}


class YamlEntry(NamedTuple):
    """Locates a key and its value, or a list's item. `start` is at the key or dash; `after` follows colon or dash."""

    key: str | None
    start: int
    after: int
    value: "Node"


@dataclass
class Node:
    """`start` is before any anchor or tag, and `content` behind them. `end` is before any comment or blank line."""

    kind: Literal["scalar", "alias", "list", "mapping"]
    start: int
    content: int
    end: int
    anchor: str = ""
    style: str = ""
    is_flow: bool = False
    entries: list[YamlEntry] = field(default_factory=list)

    @property
    def is_block(self) -> bool:
        return bool(self.entries) and not self.is_flow

    @property
    def is_block_text(self) -> bool:
        return self.style in ("|", ">")


def read(text: str) -> Node | None:
    """Outline the first document of a text that ends in a newline and that `yaml.load` accepts."""
    reader = _Reader(text)
    first = next((event for event in reader.events if type(event).__name__ in _KINDS), None)
    return reader.node(first) if first else None


def walk(node: Node) -> Iterator[Node]:
    yield node
    for entry in node.entries:
        yield from walk(entry.value)


def line_start(text: str, offset: int) -> int:
    return text.rfind("\n", 0, offset) + 1


def line_end(text: str, offset: int) -> int:
    """Return the position just after the line's newline."""
    return text.find("\n", offset) + 1 or len(text)


def column(text: str, offset: int) -> int:
    return offset - line_start(text, offset)


def indent_of(line: str) -> int:
    return len(line) - len(line.lstrip(" "))


def block_lines(text: str, node: Node) -> list[str]:
    """Return the lines under the header of a `|` or `>` block."""
    return _BREAK.split(text[line_end(text, node.content) : node.end])


class _Reader:
    def __init__(self, text: str) -> None:
        self.events = yaml.events(text)
        self._text = text
        self._line_starts = [0, *(match.end() for match in _BREAK.finditer(text))]

    def node(self, event: Any) -> Node:
        kind = _KINDS[type(event).__name__]
        start, end = self._offset(event.start_mark), self._offset(event.end_mark)
        if kind == "alias":
            return Node(kind, start, start, end)
        has_properties = event.anchor or event.tag
        content = self._behind(_PROPERTIES, start) if has_properties else start
        node = Node(kind, start, min(content, end), end, event.anchor or "")
        if kind == "scalar":
            node.style = event.style or ""
            if node.is_block_text:
                node.end = self._block_end(node, event.value)
        else:
            node.content, node.is_flow = content, bool(event.flow_style)
            self._fill(node)
        return node

    def _fill(self, node: Node) -> None:
        position = node.content
        while type(event := next(self.events)).__name__ in _KINDS:
            first = self.node(event)
            if node.kind == "mapping":
                key = event.value if first.kind == "scalar" else self._text[first.start : first.end]
                entry = YamlEntry(key, first.start, self._behind(_INDICATOR, first.end), self.node(next(self.events)))
            elif node.is_flow:
                entry = YamlEntry(None, first.start, first.start, first)
            else:
                after = self._behind(_INDICATOR, position)
                entry = YamlEntry(None, after - 1, after, first)
            if entry.value.start == entry.value.end:
                entry.value.start = entry.value.content = entry.value.end = entry.after
            node.entries.append(entry)
            position = entry.value.end
        # `[a: 1]` holds a mapping that has no braces.
        has_brackets = node.is_flow and self._text[node.content] in "[{"
        node.end = self._offset(event.end_mark) if has_brackets else position

    def _block_end(self, node: Node, value: str) -> int:
        """The parser's end takes in the blank lines that follow, even those that are no part of the value."""
        source = self._text[node.content : node.end]
        if "+" in source.split(maxsplit=1)[0]:
            return node.content + len(source.rstrip(" ").removesuffix("\n").removesuffix("\r"))
        end = node.content + len(source.rstrip(" \t\r\n"))
        kept = value.rstrip("\n")
        for _ in range(kept[len(kept.rstrip(" \t\n")) :].count("\n")):
            end = line_end(self._text, end)
        return line_end(self._text, end) - (2 if self._text.endswith("\r\n", 0, line_end(self._text, end)) else 1)

    def _behind(self, pattern: re.Pattern[str], offset: int) -> int:
        match = pattern.match(self._text, offset)
        return match.end() if match else offset

    def _offset(self, mark: Any) -> int:
        # Builds of libyaml count `index` in bytes or in characters; all count `column` in characters.
        return self._line_starts[int(mark.line)] + int(mark.column)
