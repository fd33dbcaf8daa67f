"""Habits that the commit history shows."""

import re
from collections.abc import Iterator

from groundrules.evidence.repository import Repository
from groundrules.model.evidence import Citation, Fact, Field
from groundrules.system import git

SAMPLE = 200
ENOUGH = 5

_HISTORY = (Citation(".git"),)
_CONVENTIONAL = re.compile(
    r"(feat|fix|docs?|style|refactor|ref|perf|tests?|build|ci|chore|revert|release|deps)(\([^)]+\))?!?: "
)
_PULL_REQUEST = re.compile(r"^Merge pull request #|\(#\d+\)$|^Merged PR \d+|^Auto merge of #")


def detect(repository: Repository) -> Iterator[Fact]:
    if not repository.has_git:
        return
    try:
        commits = git.recent_commits(repository.root, SAMPLE)
    except git.GitError as error:
        repository.report(".git", None, f"the history cannot be read: {error}")
        return
    commits = [commit for commit in commits if not re.search(r"(?i)\bbot\b|renovate|github.actions", commit[0])]
    subjects = [subject for _, subject, _ in commits if not subject.startswith(("Merge ", "Revert ", "Auto merge"))]
    conventional = sum(bool(_CONVENTIONAL.match(subject)) for subject in subjects)
    if len(subjects) >= ENOUGH and conventional >= 0.7 * len(subjects):
        yield Fact(Field.COMMITS, "conventional", _HISTORY, f"{conventional} of the last {len(subjects)} commits")
    merged = sum(bool(_PULL_REQUEST.search(subject)) or "See merge request" in body for _, subject, body in commits)
    if merged >= 3 and merged >= 0.15 * len(commits):
        yield Fact(Field.HISTORY, "pull_requests", _HISTORY, f"{merged} of the last {len(commits)} commits")
