"""The larger parts of a Markdown file: its sections, and the blocks that other tools manage in it."""

import re
from typing import NamedTuple

from groundrules.system import markdown
from groundrules.system.text import split_lines

_MARKER = re.compile(r"(?i)\s*<!--.*?(?<![a-z])(?:(?P<opens>begin|start)|end)(?![a-z]).*-->\s*")


class Part(NamedTuple):
    """Lines `start` to before `end`, from 0."""

    heading: str
    start: int
    end: int


def sections(text: str) -> list[Part]:
    """The sections below the title, each with its subsections. None starts inside a managed block."""
    managed = managed_lines(text)
    headings = [b for b in markdown.blocks(text) if b.kind == "heading" and b.line - 1 not in managed]
    if headings and [h.level for h in headings].count(1) == 1 and headings[0].level == 1:
        headings = headings[1:]
    starts, level = [], 6
    for heading in headings:
        if heading.level <= level:
            starts.append(heading)
            level = heading.level
    ends = [heading.line - 1 for heading in starts[1:]] + [len(split_lines(text))]
    return [Part(markdown.plain(h.text), h.line - 1, end) for h, end in zip(starts, ends, strict=False)]


def span(block: markdown.Block, lines: list[str]) -> range:
    """The lines that a block takes up, from 0, with its fences if it has any."""
    first, last = block.line - 1, block.line - 1 + block.text.rstrip("\n").count("\n")
    fence = is_fenced(block, lines)
    return range(first - fence, min(last + 1 + fence, len(lines)))


def is_fenced(block: markdown.Block, lines: list[str]) -> bool:
    return block.kind == "code" and lines[max(block.line - 2, 0)].lstrip().startswith(("```", "~~~"))


def code_lines(text: str) -> set[int]:
    if "```" not in text and "~~~" not in text:
        return set()
    blocks = (block for block in markdown.blocks(text) if block.kind == "code")
    return {number for block in blocks for number in range(block.line - 1, block.line - 1 + block.text.count("\n"))}


def managed_lines(text: str) -> set[int]:
    """From each whole-line BEGIN comment outside code to its END. A marker without its partner is only a comment."""
    return _blocks(text)[0]


def has_open_marker(text: str) -> bool:
    return bool(_blocks(text)[1])


def _blocks(text: str) -> tuple[set[int], list[int]]:
    """The managed lines, and the BEGINs left open."""
    managed: set[int] = set()
    opened: list[int] = []
    in_code = code_lines(text) if "<!--" in text else None
    for number, line in enumerate(split_lines(text) if in_code is not None else ()):
        if number not in (in_code or ()) and len(line) < 500 and (marker := _MARKER.fullmatch(line)):
            if marker["opens"]:
                opened.append(number)
            elif opened:
                managed.update(range(opened.pop(), number + 1))
    return managed, opened


def closer(text: str) -> str:
    """The line that ends a fence or comment left open, which would swallow whatever is added after it."""
    if not re.search("```|~~~|<!--", text):
        return ""
    last = markdown.blocks(f"{text}\n\nprobe\n")[-1]
    if last.text == "probe":
        return ""
    fence = re.match(r"\s*(`{3,}|~{3,})", split_lines(text)[max(last.line - 2, 0)]) if last.kind == "code" else None
    return fence[1] if fence else "-->" if last.text.lstrip().startswith("<!--") else ""
