"""Reads one phase back from the planning files, which a person may have edited, as a request to plan."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field

from groundrules.flows.start.roadmap.files import PROJECT, ROADMAP
from groundrules.flows.start.roadmap.wording import one_line, template, with_our_headings
from groundrules.system.errors import FileError
from groundrules.text.markdown import Block, blocks, inert, outline
from groundrules.text.patterns import lazy
from groundrules.text.words import distinct, folded

_PHASE = lazy(r"\W{0,4}phase (\d{1,6})(?!\.?\d)\**+\s*+(?:[:.–—-]\**+\s*+)?(.*)", re.IGNORECASE)
_FIELD = lazy(r"\*\*([^*:]{1,40})(?:\*\*:|:\*\*)\s*+(.*)|(goal|requirements|success criteria|plans):\s*+(.*)", re.I)
_BOX = lazy(r"^\[[ xX~-]\]\s*")
_REQUIREMENT = lazy(r"\**R(\d{1,6})\**\s*[:.)–—-]\**+\s*+(.*)")
_CITED = lazy(r"\bR(\d{1,6})(?: ?(?:[-–—]|to|\.\.) ?R?(\d{1,6}))?\b", re.IGNORECASE)
_NOT_LIMITS = ("risks", "assets")
# Rows on how the kickoff went, which decide nothing about the work.
_PROCEDURAL = lazy(r"(?:inferred|imported from user|pivot)\b", re.IGNORECASE)


@dataclass
class _Details:
    name: str
    line: int
    fields: dict[str, list[str]] = field(default_factory=dict)  # by label, in small letters
    lines: dict[str, int] = field(default_factory=dict)

    def said(self, key: str) -> list[str]:
        return [text for text in self.fields.get(template("roadmap")["labels"][key].lower(), []) if text]


def phase_request(project_md: str, roadmap_md: str, number: int) -> str:
    phases = _phases(roadmap_md)
    if number not in phases:
        there = ", ".join(f"{each} ({details.name})" for each, details in phases.items())
        raise FileError(
            ROADMAP, None, f"there is no phase {number}; " + (f"it has {there}" if there else "it has none")
        )
    details, project = phases[number], blocks(with_our_headings(project_md))
    labels = template("project")["labels"]
    not_limits = tuple(f"**{labels[key]}**" for key in _NOT_LIMITS)
    about = [*_under(project, "description"), *_under(project, "value")]
    problems = [match[2] for text in about if (match := _FIELD.fullmatch(text)) and match[1] == labels["problem"]]
    value, description = ([t for t in _under(project, key) if not _FIELD.match(t)] for key in ("value", "description"))
    # Quoted, since a value such as "Make lending easy" would be read as a step.
    purpose = [*(template("request")["value"].format(text=text.rstrip(".")) for text in value), *description]
    sections = {
        "problem": [*problems, *purpose[:1]],
        "goals": _requirements(project, details) or details.said("goal"),
        "criteria": details.said("criteria"),
        "constraints": [text for text in _under(project, "constraints") if not text.startswith(not_limits)],
        "out_of_scope": _under(project, "out_of_scope"),
        "decisions": _decisions(project),
    }
    parts = [f"# {details.name}"]
    for key, texts in sections.items():
        lines = [inert(_without_bold(text)) for text in distinct(texts)]
        body = "\n\n".join(lines) if key == "problem" else "\n".join(f"- {line}" for line in lines)
        parts += [f"## {template('request')[key]}", body] if body else []
    return unicodedata.normalize("NFC", "\n\n".join(parts) + "\n")


def _without_bold(text: str) -> str:
    return f"{match[1]}: {match[2]}" if (match := _FIELD.fullmatch(text)) and match[1] else text


def _phases(roadmap_md: str) -> dict[int, _Details]:
    found: dict[int, _Details] = {}
    current, level, label = None, 0, ""
    for block in blocks(roadmap_md):
        if block.kind == "heading":
            if title := _PHASE.fullmatch(one_line(block.text)):
                current, level, label = _Details(title[2] or title[0], block.line), block.level, ""
                found.setdefault(int(title[1]), current)
            elif block.level <= level:
                current = None
            else:
                label = folded(block.text)
        elif current and block.kind == "text":
            label = _read_fields(block, current, label)
    return found


def _read_fields(block: Block, details: _Details, label: str) -> str:
    """Read a block's fields into `details`, and return the label that the next block stands under."""
    for offset, line in enumerate(map(str.strip, block.text.split("\n"))):
        if match := _FIELD.fullmatch(line):
            label = (match[1] or match[3]).lower()
            details.lines[label] = block.line + offset
            details.fields.setdefault(label, []).append(match[2] or match[4] or "")
        elif offset:
            details.fields[label][-1] = f"{details.fields[label][-1]} {line}".strip()
        else:
            details.fields.setdefault(label, []).append(_BOX.sub("", line))
    return label


def _blocks_under(project: Sequence[Block], key: str) -> list[Block]:
    heading = folded(template("project")["headings"][key].lstrip("# "))
    return [block for block in project if block.kind == "text" and heading in map(folded, block.headings[-2:])]


def _under(project: Sequence[Block], key: str) -> list[str]:
    footer = template("project")["updated"].partition("{")[0]
    texts = (_BOX.sub("", one_line(block.text)) for block in _blocks_under(project, key))
    return [text for text in texts if text and not text.startswith(footer)]


def _requirements(project: Sequence[Block], details: _Details) -> list[str]:
    """Return those that the phase cites, except any that was moved out of scope."""
    dropped = set(_blocks_under(project, "out_of_scope"))
    known: dict[int, str] = {}
    for block in project:
        if block.kind == "text" and (match := _REQUIREMENT.fullmatch(_BOX.sub("", one_line(block.text)))):
            known.setdefault(int(match[1]), "" if block in dropped else match[2])
    found = []
    for first, last in _CITED.findall(" ".join(details.said("requirements"))):
        if int(first) not in known:
            line = details.lines.get("requirements", details.line)
            raise FileError(ROADMAP, line, f"R{first} is not among the requirements in {PROJECT}")
        found += (
            [text for each, text in known.items() if int(first) <= each <= int(last)] if last else [known[int(first)]]
        )
    return [text for text in found if text]


def _decisions(project: Sequence[Block]) -> list[str]:
    influences = _under(project, "architecture")
    said, preferences = folded(" ".join(influences)), set(map(folded, template("preferences")))
    rows = [
        node.cells
        for block in _blocks_under(project, "decisions")
        for node in outline(block.text)
        if node.kind == "row"
    ]
    found = []
    for cells in rows:
        subject, outcome = cells[0], cells[-1]
        is_procedural = folded(subject) in preferences or any(map(_PROCEDURAL.match, cells))
        if outcome and not is_procedural and folded(outcome) not in said:
            found.append(f"{subject}: {outcome}")
    # The parser would take a leading "Architecture:" for a heading, and drop it.
    return [re.sub(r"^\**([^:*]{1,40})\**: (.+?)\.?$", r"\2 (\1)", text) for text in (*influences, *found)]
