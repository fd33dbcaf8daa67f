"""The lines behind a citation, for showing to the user."""

from pathlib import Path

from groundrules.evidence.guard import read
from groundrules.model.evidence import Citation
from groundrules.system import git
from groundrules.system.errors import GroundrulesError
from groundrules.system.text import decode, split_lines

CONTEXT = 60


def excerpt(root: Path, citation: Citation) -> list[tuple[int | None, str]]:
    """Numbered lines around the cited one, or unnumbered text for what is no file."""
    try:
        if citation.path == ".git":
            return [(None, subject) for _, subject, _ in git.recent_commits(root, CONTEXT)]
        if (root / citation.path).is_dir():
            return [(None, "A folder. Its presence is the evidence.")]
        lines = split_lines(decode(read(root, citation.path), citation.path))
    except GroundrulesError as error:
        return [(None, str(error))]
    middle = citation.line or 1
    return [(number, line[:500]) for number, line in enumerate(lines, 1) if abs(number - middle) <= CONTEXT]
