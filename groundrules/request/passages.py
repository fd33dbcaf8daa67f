"""Takes a paragraph, list item or table row apart into its box, id, label and text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from groundrules.request import sections
from groundrules.request.code import Code
from groundrules.request.inline import one_line, unmarked
from groundrules.request.sections import Section
from groundrules.text.patterns import lazy

LABEL_LEVEL = 7  # below every Markdown heading
LONG_HEADING = 40  # characters from which a heading is kept as a sentence of its own

_BOX = lazy(r"(?:\[([ xX~-]?)\]|([☐☑☒]))\s++")
_ID = lazy(
    r"\[?((?:N?FR|SC|AC|A?B|REQ|US|R|T|F|G|NG|C|Q|D|TASK|CON)-?\d{1,4}(?:\.\d{1,2})?[a-z]?)\]?"
    r"(?:\s*+[:.)–—]\s++|\s++-\s++|\s++(?=[A-Z\[`]|\((?![A-Z]{1,2}\d))|$)"
)
_OUTLINE_NUMBER = lazy(r"(\d{1,2}(?:\.\d{1,2}){1,3}[a-z]?)\.?\s++")
_TAG = lazy(r"\[(P|US\d{1,3})\](?!:)\s*+")
_DATED = lazy(r"[A-Z][\w ]{1,20}: \d{4}-\d\d-\d\d")
_LABEL = lazy(r"([^\n:：`]{1,50}+)(?::(?:\s++|$)|：\s*+)")
_ID_SECTIONS = {
    **dict.fromkeys(["FR", "REQ"], Section.GOAL),
    **dict.fromkeys(["SC", "AC"], Section.CRITERION),
    **dict.fromkeys(["NFR", "AB", "CON"], Section.CONSTRAINT),
    "TASK": Section.STEP,
}
_SCENARIO_COLUMNS = ("given", "when", "then")


class Heading(NamedTuple):
    text: str
    line: int
    level: int
    section: Section | None = None  # what it means where its words alone do not tell
    is_topic: bool = False


@dataclass(frozen=True)
class Passage:
    text: str  # without markup, but with its line breaks
    line: int
    depth: int = 0  # how many lists it stands in; a row counts as an item
    marker: str = ""  # the bullet or number that opens an item; `|` for a row
    is_ticked: bool | None = None  # None without a box
    id: str = ""
    story: str = ""  # the number in a `[US1]` tag
    is_parallel: bool = False
    label: str = ""
    section: Section | None = None  # what its own label or id makes it
    columns: tuple[tuple[str, str], ...] = ()  # of a row: each header with its cell, but for the id


Element = Heading | Passage | Code


def split_label(text: str) -> tuple[str, str]:
    """Split `Goal: export` into its label and its text. A label that names no section is part of the text."""
    match = _LABEL.match(text)
    return (match[1].strip(), text[match.end() :]) if match and _is_label(match[1]) else ("", text)


def _is_label(words: str) -> bool:
    return sections.named(words) is not None and not any(map(str.isdecimal, words.partition("(")[2]))


def from_text(text: str, line: int, depth: int, marker: str) -> Passage:
    box = _BOX.match(text)
    text = unmarked(text[box.end() :] if box else text).strip()
    identifier = _ID.match(text) or (_OUTLINE_NUMBER.match(text) if box else None)
    if identifier and identifier.end() == len(text):
        identifier = None
    text = text[identifier.end() :] if identifier else text
    tags: list[str] = []
    while len(tags) < 9 and (tag := _TAG.match(text)):
        tags.append(tag[1])
        text = text[tag.end() :]
    label, rest = split_label(text)
    name = identifier[1] if identifier else ""
    section = sections.named(label) if label else Section.ASIDE if _DATED.match(text) else _section_of(name)
    # "Version: 3.1" means nothing without its label.
    keeps_label = section in (Section.ASIDE, Section.ORDER) or not rest
    return Passage(
        text if keeps_label else rest,
        line + (0 if keeps_label else text.count("\n") - rest.count("\n")),
        depth,
        marker,
        is_ticked=(box[1] or box[2]) in ("x", "X", "☑", "☒") if box else None,
        id=name,
        story=next((tag[2:] for tag in tags if tag != "P"), ""),
        is_parallel="P" in tags,
        label=label,
        section=section,
    )


def from_row(header: tuple[str, ...], cells: tuple[str, ...], line: int) -> Iterator[Passage]:
    """Yield the row as one passage, then one passage under it for each column of criteria or dependencies."""
    columns = [(one_line(unmarked(name)), one_line(unmarked(cell))) for name, cell in zip(header, cells, strict=False)]
    columns = [(name, cell) for name, cell in columns if cell.strip("-–— ")]
    has_id = len(columns) > 1 and (_ID.fullmatch(columns[0][1]) or columns[0][1].isdecimal())
    identifier = columns.pop(0)[1] if has_id else ""
    if any(name.lower() == "then" for name, _ in columns):
        text = ", ".join(f"{name} {cell}" if name.lower() in _SCENARIO_COLUMNS else cell for name, cell in columns)
        yield Passage(text, line, 1, "|", id=identifier, section=_section_of(identifier) or Section.CRITERION)
        return
    own, under = [cell for _, cell in columns[:1]], []
    for name, cell in columns[1:]:
        section = sections.suggested(name)
        if section in (Section.CRITERION, Section.ORDER) or name.lower().startswith("done"):
            text = f"{name}: {cell}" if section is Section.ORDER else cell
            under.append(Passage(text, line, 2, "|", label=name, section=section or Section.CRITERION))
        else:
            own.append(f"{name}: {cell}" if name and not is_wordy(cell) else cell)
    yield Passage(" — ".join(own), line, 1, "|", id=identifier, section=_section_of(identifier), columns=tuple(columns))
    yield from under


def is_wordy(cell: str) -> bool:
    """Tell a cell of three words or more from a value. Chinese and Japanese have about two characters to a word."""
    return len(cell.split()) + len(re.findall(r"[\u3040-\u9fff]", cell)) // 2 >= 3


def _section_of(identifier: str) -> Section | None:
    if re.fullmatch(r"T\d{3}[a-z]?", identifier):
        return Section.STEP
    return _ID_SECTIONS.get(identifier.rstrip("-.0123456789abcdefgh"))
