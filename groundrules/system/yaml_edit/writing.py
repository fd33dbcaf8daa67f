"""Writes new YAML text in the style of the file that it joins."""

import json
import re
import textwrap
from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import Any, Self

from groundrules.system import yaml
from groundrules.system.yaml_edit.outline import Node, block_lines, column, indent_of

_FOLD_WIDTH = 72


@dataclass(frozen=True)
class Writer:
    """`indents` has the file's usual indent for a kind of value, and whether its key lies in a list's item."""

    newline: str
    indents: dict[tuple[str, bool], int]
    is_json: bool

    @classmethod
    def like(cls, text: str, root: Node | None, newline: str) -> Self:
        seen: dict[tuple[str, bool], Counter[int]] = defaultdict(Counter)
        pending = [(root, False)] if root else []
        while pending:
            node, in_item = pending.pop()
            for entry in node.entries if node.is_block else ():
                value, left = entry.value, column(text, entry.start)
                if value.is_block:
                    place = (value.kind, in_item) if node.kind == "mapping" else ("item", False)
                    seen[place][column(text, value.entries[0].start) - left] += 1
                    pending.append((value, node.kind == "list"))
                elif value.is_block_text and node.kind == "mapping" and (indent := text_indent(text, value)) > left:
                    seen["text", in_item][indent - left] += 1
        is_json = bool(root and root.is_flow and root.entries and text[root.entries[0].start] == '"')
        return cls(newline, {place: counts.most_common(1)[0][0] for place, counts in seen.items()}, is_json)

    def indent(self, kind: str, in_item: bool) -> int:
        places = [(kind, in_item), (kind, not in_item), ("mapping", False)]
        return next((self.indents[place] for place in places if place in self.indents), 2)

    def inline(self, value: Any, in_flow: bool = False, quote: str = "") -> str:
        """Write a value on one line. Text is put in `quote` marks if it can be."""
        if isinstance(value, dict):
            pairs = (f"{self.inline(str(key), True)}: {self.inline(item, True)}" for key, item in value.items())
            return "{" + ", ".join(pairs) + "}"
        if isinstance(value, list | tuple):
            return "[" + ", ".join(self.inline(item, True) for item in value) + "]"
        spelled = yaml.dump({"key": value}, portable=True)[len("key: ") : -1]
        if not isinstance(value, str) or (isinstance(value, yaml.Scalar) and value.bare and _is_word(spelled)):
            return spelled
        if quote == '"' or self.is_json or "\n" in value or spelled[0] == '"':
            return re.sub(yaml.UNPRINTABLE, lambda m: f"\\u{ord(m[0]):04x}", json.dumps(value, ensure_ascii=False))
        if quote == "'" or (in_flow and re.search(r"[][{},:?]", value)):
            return "'" + value.replace("'", "''") + "'"
        return spelled

    def entry(self, key: str | None, value: Any, left: int, in_item: bool, quote: str = "") -> str:
        """Write the lines of a key and its value, or of an item, at column `left`."""
        first, rest = self.value(value, left, key is None, in_item, quote)
        if key is None and rest and not first:
            return " " * left + "-" + rest[left + 1 :]
        head = "-" if key is None else f"{self.inline(key)}:"
        return f"{' ' * left}{head}{' ' if first else ''}{first}{self.newline}{rest}"

    def value(self, value: Any, left: int, is_item: bool, in_item: bool, quote: str = "") -> tuple[str, str]:
        """Write what follows the colon or dash of an entry at column `left`: on that line, and on the lines below."""
        if isinstance(value, str) and "\n" in value and suits_block(value):
            return self.block_text(value, left, left + (2 if is_item else self.indent("text", in_item)))
        if is_inline(value):
            return self.inline(value, quote=quote), ""
        kind = "mapping" if isinstance(value, dict) else "list"
        inner = left + (self.indents.get(("item", False), 2) if is_item else self.indent(kind, in_item))
        return "", self.collection(value, inner, is_item)

    def collection(self, value: Any, left: int, in_item: bool) -> str:
        pairs = [(str(k), v) for k, v in value.items()] if isinstance(value, dict) else [(None, v) for v in value]
        return "".join(self.entry(key, item, left, in_item) for key, item in pairs)

    def block_text(self, text: str, left: int, inner: int, folded_like: list[str] | None = None) -> tuple[str, str]:
        lines, style = text.removesuffix("\n").split("\n"), "|"
        if folded_like and lines[0] and all(line == " ".join(line.split()) for line in lines):
            lines, style = _folded(lines, folded_like), ">"
        hint = ""
        if text.lstrip("\n").startswith(" "):
            inner = min(inner, left + 9)
            hint = str(inner - left)
        body = "".join((" " * inner + line if line else "") + self.newline for line in lines)
        return style + hint + ("" if text.endswith("\n") else "-"), body


def is_inline(value: Any) -> bool:
    if isinstance(value, list | tuple):
        return yaml.is_number_list(list(value))
    return not (isinstance(value, dict) and value)


def suits_block(text: str) -> bool:
    """Blank lines at the end would need `|+`, which takes in the blank lines that follow it."""
    return yaml.fits_block(text) and not text.endswith("\n\n")


def text_indent(text: str, node: Node) -> int:
    return min((indent_of(line) for line in block_lines(text, node) if line.strip()), default=0)


def shared_quote(node: Node) -> str:
    """Return the quotation mark that all the items of a list have."""
    styles = {entry.value.style for entry in node.entries}
    return styles.pop() if node.kind == "list" and styles in ({"'"}, {'"'}) else ""


def _is_word(spelled: str) -> bool:
    return bool(re.fullmatch(r"[\w.+-]+", spelled))


def _folded(paragraphs: list[str], old_lines: list[str]) -> list[str]:
    """Wrap text for a `>` block. Old lines are kept wherever their words recur, so that they stay out of the diff."""
    width = max(_FOLD_WIDTH, *map(len, old_lines))
    known: dict[str, list[list[str]]] = defaultdict(list)
    for line in sorted(filter(str.strip, old_lines), key=len, reverse=True):
        known[line.split()[0]].append(line.split())
    lines: list[str] = []
    for paragraph in paragraphs:
        words, fresh, at = paragraph.split(), 0, 0
        while at < len(words):
            line_words = next((old for old in known[words[at]] if words[at : at + len(old)] == old), [])
            if len(line_words) > 2 or (line_words and at + len(line_words) == len(words)):
                lines += [*_wrapped(words[fresh:at], width), " ".join(line_words)]
                fresh = at = at + len(line_words)
            else:
                at += 1
        lines += [*_wrapped(words[fresh:], width), ""]
    return lines[:-1]


def _wrapped(words: list[str], width: int) -> list[str]:
    return textwrap.wrap(" ".join(words), width, break_long_words=False, break_on_hyphens=False)
