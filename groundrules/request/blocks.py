"""Turns the text of a source into headings, passages and code, however its author marked them."""

import functools
import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass

from groundrules.request import code, dialects, scenarios, sections
from groundrules.request.inline import one_line, unmarked, without_html
from groundrules.request.passages import LABEL_LEVEL, Element, Heading, Passage, from_row, from_text, split_label
from groundrules.text import markdown
from groundrules.text.code_spans import CODE_SPAN, code_hidden
from groundrules.text.encoding import split_lines
from groundrules.text.patterns import lazy

_WRAPPER = lazy(r"\s*+<(/?)([A-Za-z][\w-]{0,30})(?: [^<>]{0,200})?>\s*+")
_DETAILS = lazy(r"^(?:\s*+<(?:details|summary)[^<>]{0,20}>)++(?! [a-z])|(?<!\w )</summary>|(?<!\w )</details>\s*+$")
_UNDERLINE = lazy(r"([~^*+#])\1{3,}+\s*+")
_DEEP = lazy(r"^[ \t]{41,}+|^\t{11,}+|^[ \t]*+(?:(?:[-*+]|\d{1,9}[.)])[ \t]++){5,}+")
_BOLD_LINE = lazy(r"(\*\*|__(?![a-z]++__))([^*_]{1,100}+)\1:?")
_STARTS_ANEW = lazy(r"\*\*[^*]{1,60}+(?:(?<=:)\*\*|\*\*:)|[A-Z]{1,4}-?\d{1,4}\b|As an? |\|")
_UNFINISHED = lazy(
    r"(?:[,(/+→—-]|\b(?:an?|the|of|to|in|on|for|and|or|with|that|is|are|by|from|as|at|be|if|when|than|but|its|via))$"
)
_NARROWEST_WRAP, _WIDEST_WRAP = 56, 130


@dataclass(frozen=True)
class Layout:
    blocks: list[Element]
    front_matter: list[Passage]


@functools.lru_cache(maxsize=4)  # a kickoff reads the blocks of a long document a second time
def layout(text: str) -> Layout:
    lines = [line.replace("\r", " ") for line in split_lines(text.removeprefix("\ufeff"))]
    start = code.front_matter_end(lines)
    front = [Passage(line.strip(), at) for at, line in enumerate(lines[: max(0, start - 1)], 1) if at > 1]
    prose, samples = code.separate([""] * start + dialects.from_jira(lines[start:]))
    closed = {match[2] for match in map(_WRAPPER.fullmatch, prose) if match and match[1]}
    filled = [(at, line) for at, line in enumerate(prose) if line.strip()]
    for (_, previous), (at, line) in itertools.pairwise([(0, ""), *filled]):
        prose[at] = _as_markdown(line, previous, closed)
    found: list[Element] = [*samples, *_blocks(markdown.outline("\n".join(prose).rstrip("\n")), prose)]
    return Layout(scenarios.joined(sorted(found, key=lambda block: block.line)), front)


def _as_markdown(line: str, previous: str, closed_tags: set[str]) -> str:
    if (wrapper := _WRAPPER.fullmatch(line)) and wrapper[2] in closed_tags:
        name = re.sub("[_-]", " ", wrapper[2])
        # A closing tag becomes an empty heading, which ends the section.
        return "" if name == "details" or not sections.named(name) else "######" if wrapper[1] else f"###### {name}"
    # After "It should print:", a line of HTML is what is to be printed.
    is_example = previous.rstrip().endswith(":") and line.startswith("<") and not _DETAILS.match(line)
    line = without_html(_DETAILS.sub(lambda tag: " " if tag.start() else "", line), is_example=is_example)
    if _UNDERLINE.fullmatch(line):
        return "---"
    if line.startswith("|"):
        line = CODE_SPAN.sub(lambda span: re.sub(r"(?<!\\)\|", r"\\|", span[0]), line)
    return dialects.with_markdown_bullet(_DEEP.sub("", line))


def _blocks(nodes: list[markdown.Block], lines: list[str]) -> Iterator[Element]:
    header: tuple[str, ...] = ()
    for node, following in itertools.zip_longest(nodes, nodes[1:]):
        line = lines[node.line - 1].strip("| ")
        if node.kind == "header" and following and following.kind == "row":
            header = node.cells
        elif node.kind == "header" or (node.kind == "row" and line.count("|") - line.count("\\|") >= len(header)):
            # Markdown drops the cells that have no column.
            yield from_text(line, node.line, 1, "|")
        elif node.kind == "row":
            yield from from_row(header, node.cells, node.line)
        elif node.marker and node.text.startswith("||") and node.text.endswith("||") and "\n" not in node.text:
            header = tuple(node.text.strip("| ").split("||"))
        elif node.marker and node.text.startswith("|") and "\n" not in node.text:
            cells = tuple(node.text.strip()[1:].removesuffix("|").split("|"))
            yield from from_row((*header, *[""] * len(cells)), cells, node.line)
        elif node.kind == "text":
            yield from _paragraph(node, lines, is_first=node is nodes[0])
        else:
            # Of several lines over an underline, only the last is underlined.
            above, _, last = node.text.rpartition("\n")
            is_prose = not lines[node.line - 1].lstrip().startswith("#") and (last.endswith(".") or len(last) > 100)
            if above or is_prose:
                text = node.text if is_prose else above
                yield from _paragraph(node._replace(text=text), lines, is_first=node is nodes[0])
            if not is_prose:
                yield Heading(one_line(unmarked(last)).rstrip(":："), node.line + node.text.count("\n"), node.level)


def _paragraph(node: markdown.Block, source_lines: list[str], is_first: bool) -> Iterator[Element]:
    lines = [line.strip() for line in node.text.split("\n")]
    width, start, depth = max(map(len, lines)), 0, node.depth
    for at, line in enumerate([*lines[1:], ""], 1):
        previous = lines[at - 1]
        is_outdented = bool(depth and line) and not source_lines[node.line + at - 1][:1].isspace()
        if line and not (_starts_anew(line, previous) or (at - start == 1 and not depth and _label(previous))):
            may_be_title = is_first and at == 1 and not depth
            is_sentence = not may_be_title or "." in "".join(each[-1:] for each in lines) or len(lines) > 2
            if is_sentence and _is_wrapped(previous, line, width, may_be_title=may_be_title):
                continue
            if depth and not is_outdented:
                continue
        text, number = "\n".join(lines[start:at]), node.line + start
        if not depth and (label := _label(text)):
            yield Heading(label, number, LABEL_LEVEL)
        else:
            yield from_text(text, number, depth, "" if start else node.marker)
        start, depth = at, 0 if is_outdented else depth


def _is_wrapped(line: str, following: str, width: int, *, may_be_title: bool = False) -> bool:
    """Tell whether a line runs on into the next, in a paragraph whose longest line has `width` characters."""
    if _UNFINISHED.search(line[-8:]) or line.count("`") % 2 or following.startswith(("I want ", "So that ")):
        return True
    word = following.partition(" ")[0]
    was_full = width <= _WIDEST_WRAP and len(line) + len(word) >= max(width - 8, _NARROWEST_WRAP)
    if may_be_title:
        return was_full and not word.istitle()
    return was_full or word[:1].islower()


def _starts_anew(line: str, previous: str) -> bool:
    if previous.count("`") % 2:
        return False
    may_follow = not line[0].islower() or previous.endswith((".", ":")) or len(previous) < 50
    return may_follow and bool(_STARTS_ANEW.match(code_hidden(line)) or _label(line) or split_label(unmarked(line))[0])


def _label(line: str) -> str:
    """Return the words of a line that serves as a heading without being marked as one."""
    if len(line) > 110 or "\n" in line:
        return ""
    text = one_line(unmarked(bold[2] if (bold := _BOLD_LINE.fullmatch(line)) else line))
    words = text.rstrip(":： ")
    if bold and not split_label(text)[1].endswith(".") and not (split_label(text)[0] and split_label(text)[1]):
        return words
    is_short = len(words.split()) <= 3 and words[:1].isupper()
    if sections.named(words) and not text.endswith(".") and (words != text or not words[:1].islower()):
        return words
    return words if words != text and ((is_short and sections.suggested(words)) or sections.part_name(words)) else ""


def continues_list(block: Element, first: Passage) -> bool:
    if isinstance(block, Passage):
        return block.depth > 0 and (block.marker == "|") == (first.marker == "|")
    return isinstance(block, code.Code)


def is_empty(heading: Heading, following: Element | None) -> bool:
    """Tell whether no statement stands under the heading, so that its words would be lost."""
    return following.level <= heading.level if isinstance(following, Heading) else not isinstance(following, Passage)
