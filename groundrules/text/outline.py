"""Groups the blocks of a Markdown file into sections, and finds the parts that other tools manage."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from groundrules.text import markdown
from groundrules.text.encoding import split_lines
from groundrules.text.patterns import lazy

_MARKER = lazy(r"(?i)\s*<!--(?>.*?(?<![a-z])(?:(?P<opens>begin|start)|end)(?![a-z])).*-->\s*")


class Part(NamedTuple):
    """A heading with its subsections. It takes up the lines from `start` to before `end`, counted from 0."""

    heading: str
    start: int
    end: int
    level: int = 0
    body: range = range(0)  # the lines between the heading and the next one of any level
    children: tuple["Part", ...] = ()


def parts(text: str) -> list[Part]:
    """Return the outermost headings, each holding those below it. None starts inside a managed block."""
    managed = managed_lines(text)
    found: list[Part] = []  # from the last one backwards
    following = len(split_lines(text.removeprefix("\ufeff")))
    for block in reversed(markdown.blocks(text)):
        if block.kind == "heading" and (start := block.line - 1) not in managed:
            children = []
            while found and found[-1].level > block.level:
                children.append(found.pop())
            body = range(block.lines.stop, following)
            end = children[-1].end if children else following
            found.append(Part(markdown.plain(block.text), start, end, block.level, body, tuple(children)))
            following = start
    return found[::-1]


def every(outer: Iterable[Part]) -> Iterator[Part]:
    """Yield the parts and all those below them, in order."""
    for part in outer:
        yield part
        yield from every(part.children)


def sections(text: str) -> list[Part]:
    """Return the sections below the title, each with its subsections."""
    outer = parts(text)
    return list(outer[0].children) if len(outer) == 1 and outer[0].level == 1 else outer


def span(block: markdown.Block, lines: list[str]) -> range:
    """Return the lines that a block takes up, from 0, with its fences if it has any."""
    return range(block.lines.start, min(block.lines.stop, len(lines)))


def code_lines(text: str) -> set[int]:
    if "```" not in text and "~~~" not in text:
        return set()
    blocks = (block for block in markdown.blocks(text) if block.kind == "code")
    return {number for block in blocks for number in range(block.line - 1, block.line - 1 + block.text.count("\n"))}


def managed_lines(text: str) -> set[int]:
    """Return the lines from each BEGIN comment outside code to its END. A lone marker is only a comment."""
    return _blocks(text)[0]


def has_open_marker(text: str) -> bool:
    return bool(_blocks(text)[1])


def _blocks(text: str) -> tuple[set[int], list[int]]:
    """Return the managed lines, and the lines of BEGIN comments that have no END."""
    pairs: list[range] = []
    opened: list[int] = []
    in_code = code_lines(text) if "<!--" in text else None
    for number, line in enumerate(split_lines(text) if in_code is not None else ()):
        if number not in (in_code or ()) and len(line) < 500 and (marker := _MARKER.fullmatch(line)):
            if marker["opens"]:
                opened.append(number)
            elif opened:
                first = opened.pop()
                while pairs and pairs[-1].start > first:
                    pairs.pop()  # it lies inside this one
                pairs.append(range(first, number + 1))
    return {number for pair in pairs for number in pair}, opened


def closer(text: str) -> str:
    """Return the line that ends a fence or comment left open, which would swallow whatever is added after it."""
    if not re.search("```|~~~|<!--", text):
        return ""
    last = markdown.blocks(f"{text}\n\nprobe\n")[-1]
    if last.text == "probe":
        return ""
    return last.fence or ("-->" if last.text.lstrip().startswith("<!--") else "")
