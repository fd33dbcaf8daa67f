"""Reads the lines behind a citation, to show them to the user."""

import os
from pathlib import Path

from groundrules.evidence.guard import read
from groundrules.model.evidence import Citation
from groundrules.system import git, git_history
from groundrules.system.errors import GroundrulesError
from groundrules.system.files import resolve_inside
from groundrules.text.encoding import skim, split_lines
from groundrules.text.masking import masked

CONTEXT = 60

Excerpt = list[tuple[int | None, str]]


def excerpt(root: Path, citation: Citation) -> Excerpt:
    """Return numbered lines around the cited one, or unnumbered text for what is no file."""
    try:
        if citation.commits:
            return [(None, masked(line)) for line in git_history.summaries(root, citation.commits)]
        if citation.path == ".git":
            return [(None, subject) for _, subject, _ in git.recent_commits(root, CONTEXT)]
        if (real := resolve_inside(root, citation.path)) and os.path.isdir(real):
            return [(None, "A folder. Its presence is the evidence.")]
        return around(skim(read(root, citation.path)), citation.line)
    except GroundrulesError as error:
        return [(None, str(error))]


def around(text: str, line: int | None) -> Excerpt:
    lines = enumerate(split_lines(masked(text)), 1)
    return [(number, content[:500]) for number, content in lines if abs(number - (line or 1)) <= CONTEXT]
