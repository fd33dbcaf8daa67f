"""Reads one phase back from the planning files, which a person may have edited."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from groundrules.flows.start.roadmap.files import PROJECT, ROADMAP
from groundrules.flows.start.roadmap.wording import one_line, template
from groundrules.model.kickoff import Requirement
from groundrules.system.errors import FileError
from groundrules.text.markdown import Block, blocks, outline
from groundrules.text.patterns import lazy
from groundrules.text.words import folded

_PHASE = lazy(r"\W{0,4}phase 0*(\d{1,6}(?:\.\d{1,6})*)(?!\.?\d)\**+\s*+(?:[:.–—-]\**+\s*+)?(.*)", re.IGNORECASE)
_FIELD = lazy(
    r"(?i)\*\*([^*:]{1,40})(?:\*\*(?: \([^()]{0,40}\))?:|:\*\*)\s*+(.*)"
    r"|(goal|requirements|success criteria|plans):\s*+(.*)"
)
_BOX = lazy(r"^\[[ xX~-]\]\s*")
_REQUIREMENT = lazy(r"\**R(\d{1,6})\**\s*[:.)–—-]\**+\s*+(.*)")
_CITED = lazy(r"\bR(\d{1,6})(?: ?(?:[-–—]|to|\.\.) ?R?(\d{1,6}))?\b", re.IGNORECASE)
_AREA = lazy(r"\*\*(.+)\*\*")
# Rows on how the kickoff went, which decide nothing about the work.
_PROCEDURAL = lazy(r"(?:inferred|imported from user|pivot)\b", re.IGNORECASE)


@dataclass
class Details:
    name: str
    line: int
    fields: dict[str, list[tuple[int, str]]] = field(default_factory=dict)  # depth and text, by label in small letters
    lines: dict[str, int] = field(default_factory=dict)

    def said(self, key: str) -> list[str]:
        return [text for _, text in self.entries(key)]

    def entries(self, key: str) -> list[tuple[int, str]]:
        return [entry for entry in self.fields.get(template("roadmap")["labels"][key].lower(), []) if entry[1]]


def phase(roadmap_md: str, number: int | str) -> Details:
    phases = _phases(roadmap_md)
    if str(number) not in phases:
        there = ", ".join(f"{each} ({details.name})" for each, details in phases.items())
        raise FileError(
            ROADMAP, None, f"there is no phase {number}; " + (f"it has {there}" if there else "it has none")
        )
    return phases[str(number)]


def labelled(text: str) -> tuple[str, str]:
    """Split off a bold label, if the text has one."""
    return (match[1], match[2]) if (match := _FIELD.fullmatch(text)) and match[1] else ("", text)


def _phases(roadmap_md: str) -> dict[str, Details]:
    found: dict[str, Details] = {}
    current, level, label = None, 0, ""
    for block in blocks(roadmap_md):
        if block.kind == "heading":
            if title := _PHASE.fullmatch(one_line(block.text)):
                current, level, label = Details(title[2] or title[0], block.line), block.level, ""
                found.setdefault(title[1], current)
            elif block.level <= level:
                current = None
            else:
                label = folded(block.text)
        elif current and block.kind == "text":
            label = _read_fields(block, current, label)
    return found


def _read_fields(block: Block, details: Details, label: str) -> str:
    """Read a block's fields into `details`, and return the label that the next block stands under."""
    for offset, line in enumerate(map(str.strip, block.text.split("\n"))):
        if match := _FIELD.fullmatch(line):
            label = (match[1] or match[3]).lower()
            details.lines[label] = block.line + offset
            details.fields.setdefault(label, []).append((0, match[2] or match[4] or ""))
        elif offset:
            depth, start = details.fields[label].pop()
            details.fields[label].append((depth, f"{start} {line}".strip()))
        else:
            details.fields.setdefault(label, []).append((block.depth, _BOX.sub("", line)))
    return label


def _blocks_under(project: Sequence[Block], key: str) -> list[Block]:
    heading = folded(template("project")["headings"][key].lstrip("# "))
    return [block for block in project if block.kind == "text" and heading in map(folded, block.headings[-2:])]


def under(project: Sequence[Block], key: str) -> list[str]:
    footer = template("project")["updated"].partition("{")[0]
    texts = (_BOX.sub("", one_line(block.text)) for block in _blocks_under(project, key))
    return [text for text in texts if text and not text.startswith(footer)]


def requirements(project: Sequence[Block], details: Details) -> dict[int, Requirement]:
    """Return those that the phase cites, by number. One that was moved out of scope has no text."""
    dropped = set(_blocks_under(project, "out_of_scope"))
    known: dict[int, Requirement] = {}
    area = ""
    for block in project:
        text = _BOX.sub("", one_line(block.text))
        if block.depth < 2:
            area = match[1] if block.marker and (match := _AREA.fullmatch(text)) else ""
        if block.kind == "text" and (match := _REQUIREMENT.fullmatch(text)):
            known.setdefault(int(match[1]), Requirement("" if block in dropped else match[2], area=area))
    found: dict[int, Requirement] = {}
    for first, last in _CITED.findall(" ".join(details.said("requirements"))):
        if int(first) not in known:
            line = details.lines.get("requirements", details.line)
            raise FileError(ROADMAP, line, f"R{first} is not among the requirements in {PROJECT}")
        found |= {number: each for number, each in known.items() if int(first) <= number <= int(last or first)}
    return found


def criteria(details: Details) -> dict[int, list[str]]:
    """Return the success criteria by the number of their requirement, and the phase's own under 0."""
    found: dict[int, list[str]] = {}
    owner = 0
    for depth, text in details.entries("criteria"):
        match = _REQUIREMENT.fullmatch(text)
        owner = int(match[1]) if match else owner if depth > 1 else 0
        found.setdefault(owner, []).append(match[2] if match else text)
    return found


def rows(project: Sequence[Block]) -> list[tuple[str, ...]]:
    """Return the rows of the Key Decisions table."""
    tables = _blocks_under(project, "decisions")
    return [node.cells for block in tables for node in outline(block.text) if node.kind == "row"]


def decisions(project: Sequence[Block]) -> list[str]:
    influences = under(project, "architecture")
    said, preferences = folded(" ".join(influences)), set(map(folded, template("preferences")))
    found = []
    for cells in rows(project):
        subject, outcome = cells[0], cells[-1]
        is_procedural = folded(subject) in preferences or any(map(_PROCEDURAL.match, cells))
        if outcome and not is_procedural and folded(outcome) not in said:
            found.append(f"{subject}: {outcome}")
    # The parser would take a leading "Architecture:" for a heading, and drop it.
    return [re.sub(r"^\**([^:*]{1,40})\**: (.+?)\.?$", r"\2 (\1)", text) for text in (*influences, *found)]
