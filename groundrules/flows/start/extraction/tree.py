"""Nests the request reader's headings, paragraphs, list items and rows into a tree."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from groundrules.flows.start.extraction import clauses
from groundrules.flows.start.extraction.headings import is_column, is_label, topic
from groundrules.model.evidence import Citation
from groundrules.model.request import Source
from groundrules.request import retired
from groundrules.request.blocks import layout
from groundrules.request.inline import one_line, without_addresses
from groundrules.request.passages import LABEL_LEVEL, Heading, Passage
from groundrules.text.code_spans import code_hidden
from groundrules.text.encoding import split_lines
from groundrules.text.patterns import lazy
from groundrules.text.sentences import split_sentences

_MARKED_HEADING = lazy(r"(?m)^#{2,6} ")
_FIRST_LEVEL_HEADING = lazy(r"(?m)^# ")
# Markdown lets only a list that counts from 1 start right under a line of text.
_CONTINUED_LIST = lazy(r"(?<=[:*]\n)\d{1,3}(?=\. )")
_NUMBER_SIGN = lazy(r"(?m)^# (?=\d{1,3} [a-z]+ [a-z])")  # "# 1 priority is speed"
_PLAIN_HEADING = lazy(r"(?:(\d{1,2}(?:\.\d{1,2}){0,3})[.)]? +)?([^\W\d_][^.:;|]{2,70}):?")
_LEADING_MARKS = lazy(r"^(?:[\u2190-\u2bff\U0001f000-\U0001faff\ufe0f\u200d]++ *+)+(?=\S)")
_NUMBERING = lazy(r"^(?:\d{1,2}(?:\.\d{1,2}){0,4}(?:[.)]|(?<=\.\d)|(?<=\.\d\d)|(?= [A-Z]))|[A-H][.)]|[IVX]{1,4}\.) +")
_LABEL = lazy(r"([^:：.!?]{1,60}?)(?:: +|：| [-–—] |:$)")
_TAG = lazy(r"</?[\w-]{1,30}>")
_STATUS_TAG = lazy(r"^\[([^\[\]]{1,80})\]|[(\[]([^()\[\]]{1,80})[)\]]\W{0,3}$| [-–—] ([^-–—]{1,30})$")
_BLANK = lazy(r"(?!^\[[A-Z]+\] \w)(?<![\w`])\[[A-Za-z][^\[\]]{2,200}\](?!\()")  # not "[MVP] Login"
_UNFILLED = lazy(
    r"(?i)\W*(?:tb[dc]|todo|n/?a|none|(?:\w+ )?(?:goal|feature|risk|metric|requirement|dependency) \d)?\W*"
)
_PROMPT = lazy(r"(?i)(?:\w+: )?(?:(?:a )?(?:brief|short) description of the (?:product|project)|description and )")
_PROPERTY = lazy(r"(?i)(?:priority|status|effort|estimate|owner|duration|timeline|dependencies|goal|objective): ")
ANY_ID = lazy(r"\[?[^\W\d_a-z]{1,6}(?:[-_][A-Z]{1,12})?[-_.]?\d[\d.]{0,6}[a-z]?(?:$|[:：)\]]| [-–—] )")
_PARAGRAPH, _ITEM = 20, 30  # ranks below those of headings


class Quote(NamedTuple):
    text: str
    citation: Citation


@dataclass(eq=False)
class Node:
    text: str
    citation: Citation
    is_heading: bool = False
    marker: str = ""  # of an item or a row
    id: str = ""
    columns: tuple[tuple[str, str], ...] = ()
    children: list["Node"] = field(default_factory=list)
    is_struck: bool = False

    def walk(self) -> Iterator["Node"]:
        """Yield every node below this one, in the order of the text."""
        for child in self.children:
            yield child
            yield from child.walk()

    def sentences(self) -> list[str]:
        return [clauses.unnumbered(text) for text in split_sentences(self.text)]

    def halves(self) -> tuple[str, str]:
        """Split `Export: as CSV` into a label and the rest. A heading, or a short text over a list, is all label."""
        if self.columns:
            return self.columns[0][1], " — ".join(cell for _, cell in self.columns[1:])
        if (match := _LABEL.match(code_hidden(self.text))) and len(match[1].split()) <= 6:
            return self.text[: match.end(1)], self.text[match.end() :]
        is_label = self.is_heading or (self.children and len(self.text.split()) <= 6)
        return (self.text, "") if is_label else ("", self.text)

    @property
    def is_retired(self) -> bool:
        """Tell whether it is struck out, or rejected by a tag, a column or a status line under it."""
        lines = (child.halves() for child in self.children if not (child.columns or child.children))
        tags = ("".join(tag) for tag in _STATUS_TAG.findall("" if self.columns else self.text))
        said = [value for name, value in (*lines, *self.columns[1:]) if is_column("priority", name)]
        said += [cell for _, cell in self.columns[1:] if self.has_id] + [tag for tag in tags if "," not in tag]
        return self.is_struck or any(is_label("rejected", each) for each in said)

    @property
    def has_id(self) -> bool:
        return bool(self.id or ANY_ID.match(self.columns[0][1] if self.columns else self.text))

    def quote(self) -> Quote:
        return Quote(self.text.rstrip(":： "), self.citation)


def read_tree(source: Source) -> Node:
    root = Node("", Citation(source.name, 1), is_heading=True)
    trail = [(0.0, root)]
    text = _NUMBER_SIGN.sub("#", _CONTINUED_LIST.sub("1", source.text))
    for block in layout(clauses.as_list(_with_headings_marked(text))).blocks:
        words, _, is_struck = retired.read(block.text)
        if isinstance(block, Heading):
            node = Node(_NUMBERING.sub("", _plain(words)), Citation(source.name, block.line), is_heading=True)
        elif isinstance(block, Passage):
            cells = tuple((name, retired.read(cell)[0]) for name, cell in block.columns)
            node = _passage(replace(block, text=words, columns=cells), source.name)
            if is_unfilled(node.text):
                continue
        else:
            continue
        node.is_struck, rank = is_struck, _rank(block)
        while trail[-1][0] >= rank or _ends_before(*trail[-1], rank):
            trail.pop()
        trail[-1][1].children.append(node)
        trail.append((rank, node))
    return root


def is_unfilled(text: str) -> bool:
    """Tell whether the text is left over from a template, as `TBD` or `As a [user], I want to [action]` is."""
    blanks = sum(map(len, _BLANK.findall(text))) if "[" in text else 0
    is_stand_in = text.isascii() and (_UNFILLED.fullmatch(text[:200]) or _PROMPT.match(text) or _TAG.fullmatch(text))
    return 3 * blanks > len(text) or bool(is_stand_in)


def _passage(passage: Passage, path: str) -> Node:
    text = clauses.unnumbered(_plain(passage.text))
    if passage.label and not text.startswith(passage.label):
        text = f"{passage.label}: {text}"
    return Node(text, Citation(path, passage.line), marker=passage.marker, id=passage.id, columns=passage.columns)


def _plain(text: str) -> str:
    return _LEADING_MARKS.sub("", one_line(without_addresses(text)))


def _rank(block: Heading | Passage) -> float:
    if isinstance(block, Heading):
        return block.level
    if not block.depth:
        return _PARAGRAPH
    # Bullets that follow a numbered item belong to it, even where they are not indented.
    return _ITEM + block.depth + (0 if block.marker.isdecimal() else 0.5 if block.marker else 0.7)


def _ends_before(rank: float, node: Node, following: float) -> bool:
    if rank == _PARAGRAPH:
        is_caption = len(node.text) < 70 and node.text[-1] not in ".!?。" and not _PROPERTY.match(node.text)
        return not (is_caption or node.text.endswith((":", "：")))
    return rank == LABEL_LEVEL and following == _PARAGRAPH and bool(node.children and node.children[-1].marker)


def _with_headings_marked(text: str) -> str:
    """Mark the headings of plain text: lines in capitals, and short lines that stand apart. No line moves."""
    if _MARKED_HEADING.search(text) or len(_FIRST_LEVEL_HEADING.findall(text)) > 1 or text.count("\n") < 4:
        return text
    lines = [line.rstrip() for line in split_lines(text)]
    levels = list(map(_plain_level, lines, ["", *lines], [*lines[1:], ""]))
    # Where the sections have no numbers, a numbered heading stands within one.
    is_unnumbered = sum(level == 2 and line[0].isalpha() for level, line in zip(levels, lines, strict=True)) > 2
    return "\n".join(
        f"{'#' * (level + (is_unnumbered and level == 2 and line[0].isdecimal()))} {line}" if level else line
        for level, line in zip(levels, lines, strict=True)
    )


def _plain_level(line: str, before: str, after: str) -> int:
    if not (match := _PLAIN_HEADING.fullmatch(line)) or after.startswith(("==", "--")):
        return 0
    number, words = match[1] or "", match[2]
    is_named = not before and len(words.split()) <= 4 and not words[0].islower() and topic(words) is not None
    if "." in number:
        return 2 + number.count(".") if len(words.split()) <= 5 and not before else 0
    if number:
        is_section = is_named and (not after[:1].isdecimal() or after.startswith(f"{number}."))
        return 2 if is_section else 3 if words.isupper() else 0
    return 2 if is_named or (words.isupper() and len(words) > 4 and not before) else 0
