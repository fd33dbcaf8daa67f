"""Finds the habits that the commit history shows."""

import re
from collections import Counter
from collections.abc import Iterator

from groundrules.evidence.repository import Repository
from groundrules.model.evidence import Citation, Fact, Field
from groundrules.system import git
from groundrules.text.patterns import lazy

ENOUGH = 5

_HISTORY = (Citation(".git"),)
_CONVENTIONAL = lazy(
    r"(feat|fix|docs?|style|refactor|ref|perf|tests?|build|ci|chore|revert|release|deps)(\([^)]+\))?!?: "
)
_STYLES = {"ticket": r"\[?[A-Z]{2,10}-\d+\b", "area": r"[\w./,-]+(, [\w./-]+)*: ", "bracket": r"\[[^\]]+\] "}
_MERGED_BRANCH = lazy(r"Merge pull request #\d+ from [^/]+/(\S+)|Merge branch '([^']+)' into '")
PULL_REQUEST = lazy(r"^Merge pull request #|\(#\d+\)$|^Merged PR \d+|^Auto merge of #")


def detect(repository: Repository) -> Iterator[Fact]:
    try:
        commits = repository.git_answers.commits.result()
    except git.GitError as error:
        repository.report(".git", None, f"the history cannot be read: {error}")
        return
    commits = [commit for commit in commits if not re.search(r"(?i)\bbot\b|renovate|github.actions", commit[0])]
    subjects = [subject for _, subject, _ in commits if not subject.startswith(("Merge ", "Revert ", "Auto merge"))]
    conventional = sum(bool(_CONVENTIONAL.match(subject)) for subject in subjects)
    if len(subjects) >= ENOUGH and conventional >= 0.7 * len(subjects):
        yield Fact(Field.COMMITS, "conventional", _HISTORY, f"{conventional} of the last {len(subjects)} commits")
    # Where many open with a kind of change, as in "Fix: ", the prefix is no area.
    elif len(subjects) >= ENOUGH and sum(bool(_CONVENTIONAL.match(s.lower())) for s in subjects) < 0.4 * len(subjects):
        for style, pattern in _STYLES.items():
            if (count := sum(bool(re.match(pattern, subject)) for subject in subjects)) >= 0.7 * len(subjects):
                yield Fact(Field.COMMITS, style, _HISTORY, f"{count} of the last {len(subjects)} commits")
                break
    signed = sum("Signed-off-by:" in body for _, subject, body in commits if not subject.startswith("Merge "))
    if len(subjects) >= ENOUGH and signed >= 0.8 * len(subjects):
        yield Fact(Field.REQUIRES, "sign_off", _HISTORY, f"{signed} of the last {len(subjects)} commits")
    yield from _branch_names([subject for _, subject, _ in commits])
    merged = sum(bool(PULL_REQUEST.search(subject)) or "See merge request" in body for _, subject, body in commits)
    if merged >= 3 and merged >= 0.15 * len(commits):
        yield Fact(Field.HISTORY, "pull_requests", _HISTORY, f"{merged} of the last {len(commits)} commits")


def _branch_names(subjects: list[str]) -> Iterator[Fact]:
    """Find how branches are named. Only merge commits remember a branch's name."""
    merges = filter(None, map(_MERGED_BRANCH.match, subjects))
    names = [
        name for merge in merges if not re.match("dependabot|renovate|release|changeset", name := merge[1] or merge[2])
    ]
    prefixes = Counter(
        match[0] for name in names if (match := re.match(r"(feat(ure)?|(bug|hot)?fix|bug|chore|docs|refactor)/", name))
    )
    if len(names) >= ENOUGH and prefixes.total() >= 0.7 * len(names):
        value = " ".join(sorted(f"{prefix}<topic>" for prefix, _ in prefixes.most_common(3)))
        yield Fact(Field.BRANCHES, value, _HISTORY, f"{prefixes.total()} of {len(names)} merged branches")
