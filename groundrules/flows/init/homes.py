"""Finds the user's own section on the subject of each of ours, and the place in it for new lines."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from groundrules.model.document import Section
from groundrules.system.resources import packaged
from groundrules.text import markdown, outline
from groundrules.text.encoding import split_lines


class Home(NamedTuple):
    after: int  # the line that new ones follow, from 0
    bullet: str  # of the section's list


def find(text: str, ours: Collection[int], sections: Sequence[Section]) -> dict[str, Home]:
    """Return the homes by the slot of our heading. `ours` holds the numbers of the lines that we wrote."""
    outer = outline.parts(text)
    title = outer[0] if outer and outer[0].level == 1 and outer[0].children else None
    parts = [part for part in outline.every(outer) if part.start not in ours and part is not title]
    # A heading further down is about its own part of the project, as "Commands" under "Frontend" is.
    top = {part.start for part in (*outer, *(child for each in outer if each.level == 1 for child in each.children))}
    homes: dict[str, Home | None] = {}
    for section in sections:
        same = [part for part in parts if part.heading.casefold() == section.heading.text.lstrip("# ").casefold()]
        alike = [part for part in parts if is_about(part.heading, section.heading.slot.removeprefix("heading."))]
        found = [part for part in (*same, *alike) if part.start in top]
        found += (part for part in (*same, *alike) if _is_general(part, outer))
        if section.lines and found:
            homes[section.heading.slot] = _home(text, found[0])
    return {slot: home for slot, home in homes.items() if home}


def is_about(heading: str, key: str) -> bool:
    """Tell whether a heading is on the subject of our section with this key."""
    pattern = packaged("banks", "init.yaml")["subjects"].get(key)
    return bool(pattern and re.fullmatch(pattern, re.sub(r"^[\W\d]+|\(.*\)|\W+$", "", heading[:200].lower()).strip()))


def _is_general(part: outline.Part, outer: list[outline.Part]) -> bool:
    """Tell whether the headings above a subsection leave it about the whole project."""
    above = (each for each in outline.every(outer) if each.level > 1 and each.start < part.start < each.end)
    return all(
        re.search("(?i)develop|overview|architecture|project|contribut|reference", each.heading) for each in above
    )


def _home(text: str, part: outline.Part) -> Home | None:
    """Place new lines at the end of the section's own text, or at its start where the end would change their sense."""
    managed, lines = outline.managed_lines(text), split_lines(text)
    blocks = [b for b in markdown.blocks(text) if b.lines.start in part.body and b.lines.start not in managed]
    blocks = [block for block in blocks if block.text.strip() and not block.text.lstrip().startswith("<!--")]
    bullet = next((b.marker for b in reversed(blocks) if b.depth == 1 and b.marker in ("-", "*", "+")), "-")
    if part.end == len(lines) and outline.closer(text):
        return None
    lead = next((block for block in reversed(blocks) if not block.listed), None)
    # After "Never:", a line would be read as one more thing that is never done.
    if not blocks or (lead and lead.kind == "text" and lead.text.rstrip().endswith((":", "**", "__"))):
        return Home(part.body.start - 1, bullet)
    return Home(max(n for n in blocks[-1].lines if n < len(lines) and lines[n].strip()), bullet)
