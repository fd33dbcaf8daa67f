"""Edits mappings and lists that are laid out by indentation. Each entry owns whole lines, and moves with them."""

import re
from typing import Any, NamedTuple

from groundrules.system.yaml_edit.flow import FlowEditor
from groundrules.system.yaml_edit.matching import Step, can_keep, steps
from groundrules.system.yaml_edit.outline import Node, YamlEntry, block_lines, column, indent_of, line_end, line_start
from groundrules.system.yaml_edit.writing import Writer, is_inline, shared_quote, suits_block, text_indent

_COMMENT = re.compile(r"[ \t]{0,200}+#[^\r\n]*")
_NEXT_COMMENT = re.compile(r"(?:[ \t]*\r?\n)*+( *)#.*\n")


class _Splice(NamedTuple):
    start: int
    end: int
    text: str


class BlockEditor:
    def __init__(self, text: str, writer: Writer, expand_aliases: bool) -> None:
        self._text = text
        self._writer = writer
        self._flow = FlowEditor(text, writer, expand_aliases)

    def document(self, root: Node | None, old: Any, new: Any) -> str:
        text, newline = self._text, self._writer.newline
        whole = self._writer.inline(new) + newline if is_inline(new) else None
        if root is None or root.start == root.end:
            return text + (whole or self._writer.collection(new, 0, False))
        if root.is_block and can_keep(root, new):
            # Comments above the first key are about the file.
            floor = line_start(text, root.entries[0].start) if root.kind == "mapping" else 0
            splice = self._collection(root, old, new, floor, in_item=False)
        elif root.is_block:
            splice = _Splice(root.start, line_end(text, root.end), whole or self._writer.collection(new, 0, False))
        else:
            splice = _Splice(root.start, root.end, self._flow.value(root, old, new, in_flow=False))
        return text[: splice.start] + splice.text + text[splice.end :]

    def _collection(self, node: Node, old: Any, new: Any, floor: int, in_item: bool) -> _Splice:
        text, left = self._text, column(self._text, node.entries[0].start)
        spans = self._spans(node, floor)
        # What lies before each entry and belongs to none: blank lines, and comments that stand apart.
        gaps = ["", *(text[spans[index][1] : start] for index, (start, _) in enumerate(spans[1:]))]
        usual = self._writer.newline if len(gaps) > 1 and all(gaps[1:]) else ""
        plan = steps(node, old, new)
        kept_gaps = iter(_kept_gaps(gaps, {step.source for step in plan}, usual))
        # After `- `, the first entry shares its line with the dash.
        is_compact = spans[0][0] > line_start(text, spans[0][0])

        parts: list[str] = []
        for step in plan:
            gap = usual if step.source is None else next(kept_gaps)
            parts.append(gap if parts else gap.lstrip("\r\n") if "#" in gap else "")
            if step.source is None:
                parts.append(self._added(node, step, left, in_item))
            else:
                start, end = spans[step.source]
                splice = self._changed(node.entries[step.source], step, in_item) or _Splice(end, end, "")
                margin = " " * left if is_compact and step.source == 0 else ""
                parts.append(margin + text[start : splice.start] + splice.text + text[splice.end : end])
        lines = "".join([*parts, next(kept_gaps)])
        return _Splice(spans[0][0], spans[-1][1], lines.lstrip(" \r\n") if is_compact else lines)

    def _spans(self, node: Node, floor: int) -> list[tuple[int, int]]:
        """An entry owns the comments right above it, and those below that are indented further than it is."""
        text, left = self._text, column(self._text, node.entries[0].start)
        spans = []
        for entry in node.entries:
            start = line_start(text, entry.start)
            if start < floor or text[start : entry.start].lstrip().startswith("-"):
                start = entry.start
            while start > floor and text[start - 1] == "\n" and _COMMENT.match(text, line_start(text, start - 1)):
                start = line_start(text, start - 1)
            floor = line_end(text, entry.value.end)
            while (comment := _NEXT_COMMENT.match(text, floor)) and len(comment[1]) > left:
                floor = comment.end()
            spans.append((start, floor))
        return spans

    def _added(self, node: Node, step: Step, left: int, in_item: bool) -> str:
        if node.kind == "list" and all(entry.value.is_flow for entry in node.entries):
            line = self._writer.inline(step.new)
            if "\\n" not in line:
                return f"{' ' * left}- {line}{self._writer.newline}"
        return self._writer.entry(step.key, step.new, left, in_item, shared_quote(node))

    def _changed(self, entry: YamlEntry, step: Step, in_item: bool) -> _Splice | None:
        node = entry.value
        if self._flow.stays(node, step.old, step.new):
            return None
        if node.is_block and can_keep(node, step.new):
            return self._collection(node, step.old, step.new, line_end(self._text, entry.after), entry.key is None)
        if node.is_flow and can_keep(node, step.new):
            return _Splice(node.start, node.end, self._flow.value(node, step.old, step.new, in_flow=False))
        first, rest = self._rewritten(entry, step.new, in_item)
        if not (rest or node.is_block or node.is_block_text):
            space = " " if node.start == entry.after else ""
            return _Splice(node.start, node.end, space + self._flow.value(node, step.old, step.new, in_flow=False))
        head = "".join(f" {part}" for part in (node.anchor and f"&{node.anchor}", first) if part) + self._remarks(entry)
        end = line_end(self._text, node.end)
        if entry.key is None and not head:
            return _Splice(entry.after, end, rest[column(self._text, entry.after) :])
        return _Splice(entry.after, end, head + self._writer.newline + rest)

    def _rewritten(self, entry: YamlEntry, new: Any, in_item: bool) -> tuple[str, str]:
        text, node, left = self._text, entry.value, column(self._text, entry.start)
        if node.is_block_text and isinstance(new, str) and suits_block(new) and text_indent(text, node) > left:
            folded = [line.strip() for line in block_lines(text, node)] if node.style == ">" else None
            first, rest = self._writer.block_text(new, left, text_indent(text, node), folded)
        else:
            first, rest = self._writer.value(new, left, entry.key is None, in_item)
        comment = _NEXT_COMMENT.match(text, line_end(text, node.end))
        if rest and comment and not (node.is_block_text and first) and len(comment[1]) > left:
            deepest_allowed = min(indent_of(line) for line in rest.split("\n") if line.strip())
            # A block that ended here would take the comment for a line of its own.
            if len(comment[1]) >= deepest_allowed and (first or "|" in rest):
                return self._writer.inline(new), ""
        return first, rest

    def _remarks(self, entry: YamlEntry) -> str:
        """Find the comments around a value, which outlive it."""
        text, node = self._text, entry.value
        if node.is_block:
            around = text[entry.after : min(node.content, line_end(text, entry.after))]
        else:
            last = node.content if node.is_block_text else node.end
            around = text[entry.after : node.content].rstrip(" ") + text[last : line_end(text, last)]
        return "".join(remark if remark[0].isspace() else f" {remark}" for remark in _COMMENT.findall(around))


def _kept_gaps(gaps: list[str], kept: set[int | None], usual: str) -> list[str]:
    """Return the gap before each entry that stays, then the last. Comments that stand apart outlive an entry."""
    found, handed_on = [], ""
    for index, gap in enumerate(gaps):
        if "#" in gap:
            handed_on += gap
        if index in kept:
            found.append(handed_on or (gap if index else usual))
            handed_on = ""
    return [*found, handed_on]
