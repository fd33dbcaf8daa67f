"""Writes the requirements, the design and the whiteboard in documents/."""

from collections.abc import Mapping, Sequence
from typing import Any

from groundrules.flows.start.roadmap.wording import inline
from groundrules.flows.start.scaffolding import contents
from groundrules.flows.start.scaffolding.workspace import Scaffold, Workspace, left_alone
from groundrules.model.proposal import Change
from groundrules.system.errors import GroundrulesError
from groundrules.team.filling import Filled, Said
from groundrules.team.layout import Layout
from groundrules.text.encoding import decode, encode, split_lines

NAMES = ("requirements", "design", "whiteboard")
PATHS = tuple(f"documents/{name}.md" for name in NAMES)


def documents(workspace: Workspace, said: Said = ()) -> Scaffold:
    values, filled = (
        contents.values(workspace),
        Filled.for_project("documents", workspace.evidence, said, workspace.project),
    )
    changes, notes = [], []
    for name, path in zip(NAMES, PATHS, strict=True):
        layout = filled.words[name]
        try:
            before = workspace.read(path)
            old = decode(before or b"", path)
        except GroundrulesError as error:
            notes.append(left_alone(path, error))
            continue
        body = _sections(_arranged(layout["sections"], filled.layout(name)), values, filled.words["labels"])
        title = layout.get("title") or workspace.project.name.strip() or workspace.evidence.name
        lines = [f"# {inline(title)}", *body]
        if split_lines(old) == lines:
            continue
        if len(split_lines(old)) > int(layout["limit"]):
            notes.append(f"{path} has more than {layout['limit']} lines, and stays as it is.")
        elif not body:
            notes.append(f"{path} is not written: nothing is known that belongs in it.")
        else:
            newline = "\r\n" if "\r\n" in old else "\n"
            about = "would replace your text" if old.strip() else str(layout["about"])
            changes.append(
                Change(path, before, encode(newline.join(lines) + newline, before), about, ticked=not old.strip())
            )
    return Scaffold(tuple(changes), tuple(notes))


def _arranged(sections: Sequence[Mapping[str, Any]], layout: Layout) -> list[Mapping[str, Any]]:
    ours = {section["key"]: section for section in sections}
    found: list[Mapping[str, Any]] = []
    for key in layout.ordered(ours):
        section, theirs = ours.get(key, {"heading": "##"}), [line.text for line in layout.bullets(key)]
        found.append({**section, "heading": layout.heading(key, section["heading"]), "lines": theirs})
    return found


def _sections(
    sections: Sequence[Mapping[str, Any]], values: Mapping[str, list[str]], labels: Mapping[str, str]
) -> list[str]:
    lines = []
    for section in sections:
        bullets = section.get("bullets", {}).items()
        parts = (
            values.get(section.get("text", ""), []),
            [f"- {item}" for item in values.get(section.get("list", ""), [])],
            [line for label, name in bullets for line in contents.bullet(labels.get(label, label), values[name])]
            + section.get("lines", []),
            values.get(section.get("block", ""), []),
            _sections(section.get("sections", ()), values, labels)[1:],
        )
        if body := [line for part in parts if part for line in ("", *part)]:
            lines += ["", section["heading"], *body]
    return lines
