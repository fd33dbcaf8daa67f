"""Edits a value that is not laid out by indentation: a scalar, `[a, b]` or `{a: b}`."""

import re
from dataclasses import dataclass
from typing import Any, NamedTuple

from groundrules.system.yaml_edit.matching import Step, can_keep, same, steps
from groundrules.system.yaml_edit.outline import Node, column
from groundrules.system.yaml_edit.writing import Writer, shared_quote

_COMMA = re.compile(r"((?:\s|#.*+)*+),")


class _Gap(NamedTuple):
    """Holds what lies between two entries: the first one's remark, the comment lines of the second, and white space."""

    has_comma: bool
    remark: str
    comments: str
    space: str


@dataclass(frozen=True)
class FlowEditor:
    text: str
    writer: Writer
    expand_aliases: bool

    def stays(self, node: Node, old: Any, new: Any) -> bool:
        """An alias is left alone at first: the edit to its anchor may be all that it needs."""
        return (node.kind == "alias" and not self.expand_aliases) or same(old, new)

    def value(self, node: Node, old: Any, new: Any, in_flow: bool) -> str:
        """Return what replaces the text from `node.start` to `node.end`."""
        if self.stays(node, old, new):
            return self.text[node.start : node.end]
        if node.is_flow and can_keep(node, new) and self.text[node.content] in "[{":
            return self.text[node.start : node.content] + self._collection(node, steps(node, old, new))
        anchor = f"&{node.anchor} " if node.anchor else ""
        return anchor + self.writer.inline(new, in_flow, node.style if old else "")

    def _collection(self, node: Node, plan: list[Step]) -> str:
        ends = [node.content + 1, *(entry.value.end for entry in node.entries)]
        starts = [*(entry.start for entry in node.entries), node.end - 1]
        gaps = [_gap(self.text[end:start]) for end, start in zip(ends, starts, strict=True)]
        own_line = self.writer.newline + " " * column(self.text, starts[0])
        usual = gaps[-2].space if all("\n" in gap.space for gap in gaps[len(gaps) > 2 : -1]) else " "
        spaces = iter(_kept_spaces(gaps, {step.source for step in plan}))

        parts, remark, quote = [self.text[node.content]], gaps[0].remark, shared_quote(node)
        for position, step in enumerate(plan):
            space = usual if step.source is None else next(spaces) or usual
            space = space if position else gaps[0].space
            comments = "" if step.source is None else gaps[step.source].comments
            if "#" in remark + comments and "\n" not in space:
                space = own_line
            comma = "," if position < len(plan) - 1 or gaps[-1].has_comma else ""
            parts += [remark, comments, space, self._entry(node, step, quote), comma]
            remark = "" if step.source is None else gaps[step.source + 1].remark
        closing = own_line if "#" in remark and "\n" not in gaps[-1].space else gaps[-1].space
        return "".join([*parts, remark, gaps[-1].comments, closing, self.text[node.end - 1]])

    def _entry(self, node: Node, step: Step, quote: str) -> str:
        if step.source is not None:
            entry = node.entries[step.source]
            head = self.text[entry.start : entry.value.start]
            if entry.value.start < entry.value.end:
                return head + self.value(entry.value, step.old, step.new, in_flow=True)
            if same(step.old, step.new):
                return f"{head} " if head.endswith(":") else head  # `{a:, b: 1}` does not parse
        key = "" if step.key is None else f"{self.writer.inline(step.key, True)}: "
        return key + self.writer.inline(step.new, True, quote)


def _gap(text: str) -> _Gap:
    comma = _COMMA.match(text)
    if comma:
        text = comma[1].rstrip(" ") + text[comma.end() :]
    breaks = [match.start() for match in re.finditer(r"\r?\n", text)] or [0]
    return _Gap(bool(comma), text[: breaks[0]], text[breaks[0] : breaks[-1]], text[breaks[-1] :])


def _kept_spaces(gaps: list[_Gap], kept: set[int | None]) -> list[str]:
    """Return the space before each entry that stays. A removed entry that began a line hands that on."""
    spaces, handed_on = [], ""
    for index, gap in enumerate(gaps[:-1]):
        if index in kept:
            spaces.append(gap.space if "\n" in gap.space else handed_on or gap.space)
        handed_on = "" if index in kept else gap.space if "\n" in gap.space else handed_on
    return spaces
