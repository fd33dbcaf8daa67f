"""Brings a team's order of sections into a file that we wrote before."""

import re
from collections.abc import Mapping, Sequence

from groundrules.flows.init import drafted
from groundrules.model.document import Section
from groundrules.system.resources import packaged
from groundrules.text.encoding import split_lines

ORDER = "order"  # in the record: the order is applied when it changes, so a user's own moves last


def wanted(sections: Sequence[Section]) -> str:
    """Return the team's order of sections, or nothing where it is our own."""
    keys = [section.heading.slot.removeprefix("heading.") for section in sections[1:]]
    keys = [key for key in keys if not key.startswith(drafted.PREFIX)]
    return "" if keys == list(packaged("templates", "agents.yaml")["sections"]) else " ".join(keys)


def rearranged(text: str, written: Mapping[str, str], sections: Sequence[Section]) -> str:
    """Reorder the sections that hold only our lines. One with a line of the user's stays where it is."""
    rank = {written.get(section.heading.slot): place for place, section in enumerate(sections[1:])}
    blocks, ours = re.split(r"(?m)^(?=##?[ \t])", text), {"", *written.values()}
    places = [
        place
        for place, lines in enumerate(map(split_lines, blocks))
        if lines and lines[0] in rank and ours.issuperset(lines)
    ]
    moved = sorted((blocks[place] for place in places), key=lambda block: rank[split_lines(block)[0]])
    for place, block in zip(places, moved, strict=True):
        blocks[place] = block.rstrip("\r\n") + blocks[place].removeprefix(blocks[place].rstrip("\r\n"))
    return "".join(blocks)
