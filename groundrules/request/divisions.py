"""Chooses the request's parts among its divisions: its phases, stories, topics, steps or issues."""

import posixpath
import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from enum import IntEnum

from groundrules.model.evidence import Citation


class Rank(IntEnum):
    """Where one piece of work is divided in several ways, the lowest rank gives the parts."""

    TASK_FILE = 0
    PHASE = 1
    STORY = 2
    TOPIC = 3
    STEP = 4
    ISSUE = 5


@dataclass
class Division:
    key: str
    title: str
    citation: Citation
    rank: Rank
    outer: str = ""  # the key of the division that it stands in
    name: tuple[str, str] = ("", "")  # the author's noun and number: phase 2, story 1, f 0
    story: str = ""  # the number of the user story that it is, or delivers
    series: int = 0  # the line where its list or numbering starts; negative for prose
    is_sequenced: bool = False  # numbered, or introduced by "then"
    is_parallel: bool = False
    is_implied: bool = False


def story_in(title: str) -> str:
    match = re.search(r"\b(?:story |US-?)(\d{1,3})\b", title, re.IGNORECASE)
    return str(int(match[1])) if match else ""


def folder(citation: Citation) -> str:
    """Name the piece of work that a source describes. Files of one folder share one; each issue has its own."""
    return citation.path if "#" in citation.path else posixpath.dirname(citation.path)


def choose(divisions: list[Division]) -> tuple[list[Division], dict[str, str]]:
    """Return the divisions that become parts, and a map from each division's key to the key of its part."""
    by_folder = defaultdict(list)
    for division in divisions:
        by_folder[folder(division.citation)].append(division)
    chosen: list[Division] = []
    homes: dict[str, str] = {}
    for group in by_folder.values():
        ranks = [division.rank for division in group]
        # A lone phase or story divides nothing, if its steps do.
        best = min(set(ranks), key=lambda rank: (ranks.count(rank) < 2, rank))
        kept = [division for division in group if division.rank is best]
        lengths = Counter((each.citation.path, each.series) for each in kept)
        if best is Rank.PHASE and max(lengths.values()) > 1:
            kept = [each for each in kept if lengths[each.citation.path, each.series] > 1]
        by_story = {division.story: division.key for division in reversed(kept) if division.story}
        homes |= {each.key: by_story[each.story] for each in group if each.story in by_story}
        homes |= {division.key: division.key for division in kept}
        homes |= {each.key: homes[each.outer] for each in group if each.outer in homes and each.rank is not best}
        chosen += kept
    return chosen, homes
