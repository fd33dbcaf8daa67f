"""Warns of what later releases of wipnote ask of a plan, whatever shape the fields have."""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import Any

from groundrules.model.plan import Fault
from groundrules.plans import classes
from groundrules.plans.shape import Section, as_text, first_line, quoted
from groundrules.plans.waves import path_of
from groundrules.text.display import listing

MAX_WORDS = {"what": 56, "why": 48, "tests": 53, "done_when": 77}

_ROW_KEYS = {"data-model": ("name", "type"), "tabs": ("label", "body")}
_WAIVER = re.compile(r"^[ \t]*blocks_waiver:[ \t]*\S", re.MULTILINE)
# The context keeps `href="#add"` and `&#160;` from counting as colours.
_COLOUR = re.compile(
    r"(?:[:,(]\s?|\s|(?:color|fill|stroke)=.)#(?:[0-9a-f]{3,4}){1,2}\b|\b(?:rgb|hsl)a?\(", re.IGNORECASE
)
_NOT_SOURCE = {"", ".md", ".rst", ".txt", ".adoc", ".json", ".yaml", ".yml", ".toml", ".ini", ".cfg", ".csv", ".lock"}


def warnings(root: Section) -> Iterator[Fault]:
    meta = root.section("meta")
    is_v4 = meta.text("schema_version") == "v4"
    if is_v4:
        design = root.section("design")
        if not design.raw.get("research"):
            yield from design.fault("research", "a v4 plan needs research", "List sources: url, claim and accessed.")
        yield from _sources(design)
    for section in root.items("slices"):
        yield from _lengths(section, meta)
        yield from _blocks(section, meta)
        if is_v4 and classes.class_of(section) != "trivial":
            yield from _research(section)
            if meta.text("status") in ("draft", "review"):
                yield from _adopt_or_build(section)


def _lengths(section: Section, meta: Section) -> Iterator[Fault]:
    for name, limit in MAX_WORDS.items():
        text = " ".join(section.items(name)) if name == "done_when" else section.text(name)
        words = len(text.split())
        if words > limit and not (name == "what" and meta.text("status") == "finalized"):
            fix = "Move the detail to decisions_notes, or split the slice."
            yield from section.fault(name, f"has {words} words, more than {limit}", fix)


def _blocks(section: Section, meta: Section) -> Iterator[Fault]:
    blocks = section.raw.get("blocks")
    if not blocks and classes.needs_notes(section, meta) and not _WAIVER.search(section.text("decisions_notes")):
        fix = "Add a file-tree block, or a line `blocks_waiver: <reason>` to decisions_notes."
        yield from section.fault("blocks", "a slice that needs notes also needs a block", fix)
    if blocks and not isinstance(blocks, list):
        yield from section.fault("blocks", "must be a list", "Start each block with `- type:`.")
    for block in _entries(section, "blocks"):
        yield from _block(block)


def _block(block: Section) -> Iterator[Fault]:
    kind, fields = _text(block.raw, "type"), block.raw.get("fields")
    if not kind:
        yield from block.fault("type", "is required", "Use file-tree, diagram, data-model, tabs or wireframe.")
    if kind in ("file-tree", "diagram") and not _listed(block.raw.get("entries")):
        yield from block.fault("entries", f"a {kind} block needs entries", "List them, or remove the block.")
    if kind == "data-model" and not _text(fields, "name"):
        yield from block.fault("fields", "a data-model block needs a name", "Add `fields: {name: ...}`.")
    if keys := _ROW_KEYS.get(kind):
        rows = _listed(block.raw.get("rows"))
        if not rows or not all(_text(row, key) for row in rows for key in keys):
            yield from block.fault("rows", f"a {kind} block needs rows", f"Give every row {listing(list(keys))}.")
    if kind == "wireframe" and not _text(fields, "html"):
        yield from block.fault("fields", "a wireframe block needs html", "Add `fields: {html: ...}`.")
    elif kind == "wireframe" and _COLOUR.search(_text(fields, "html")):
        yield from block.fault("fields", "a wireframe holds a literal colour", "Use a CSS variable in its place.")


def _research(section: Section) -> Iterator[Fault]:
    if not section.raw.get("research") and not _text(section.raw, "research_waiver"):
        fix = "List its sources, or give the reason for none in research_waiver."
        yield from section.fault("research", "a v4 slice that is not trivial needs research", fix)
    yield from _sources(section)


def _sources(section: Section) -> Iterator[Fault]:
    for source in _entries(section, "research"):
        if not _text(source.raw, "url").startswith(("http://", "https://")):
            yield from source.fault("url", "must start with http:// or https://", "Give the source's address.")


def _adopt_or_build(section: Section) -> Iterator[Fault]:
    added = (path_of(entry) for entry in section.items("files") if "(new)" in entry.lower())
    source = next((path for path in added if PurePosixPath(path).suffix.lower() not in _NOT_SOURCE), None)
    choice = section.raw.get("adopt_vs_build")
    decision = _text(choice, "decision")
    adopts = decision == "adopt" and _text(choice, "package")
    builds = decision == "build" and isinstance(choice, dict) and _listed(choice.get("rejected"))
    if source and not adopts and not builds:
        fix = "Give `decision: adopt` with a package, or `decision: build` with what was rejected."
        yield from section.fault("adopt_vs_build", f"a v4 slice that adds {quoted(source)} needs this decision", fix)


def _entries(section: Section, name: str) -> Iterator[Section]:
    for index, item in enumerate(_listed(section.raw.get(name))):
        line = first_line(item) or section.line_at(name)
        yield Section(f"{section.path_to(name)}[{index}]", line, item if isinstance(item, dict) else {})


def _listed(value: Any) -> list[Any]:
    return [item for item in value if item is not None] if isinstance(value, list | tuple) else []


def _text(mapping: Any, key: str) -> str:
    return (as_text(mapping.get(key)) or "").strip() if isinstance(mapping, dict) else ""
