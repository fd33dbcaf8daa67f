"""Finds the files that usually change with those of a branch, and that it has left untouched."""

import os
from collections.abc import Iterator
from typing import NamedTuple

from groundrules.evidence.companions import facts, history
from groundrules.evidence.repository import Repository
from groundrules.model.instructions import Finding
from groundrules.system import git, git_changes
from groundrules.system.errors import UsageError
from groundrules.text.display import listing

_USUAL_BASES = ("origin/HEAD", "origin/main", "origin/master", "main", "master", "HEAD")


class Untouched(NamedTuple):
    changed: str
    untouched: tuple[str, ...]
    held: int  # the commits that changed them together
    of: int

    @property
    def note(self) -> Finding:
        names = listing([*self.untouched])
        message = f"This change leaves out {names}, which changed with it in {self.held} of {self.of} commits."
        return Finding(self.changed, 1, "untouched-companion", names, message, is_advice=True)


def since(repository: Repository, base: str) -> tuple[list[Untouched], str]:
    """Compare the worktree with where it left `base`. Also return why there is no telling, if there is none."""
    root = repository.root
    if not (git.is_worktree(root) and git.head(root)):
        raise UsageError("--changes needs a git history")
    target = os.environ.get("GITHUB_BASE_REF")
    names = [base] if base else [*([f"origin/{target}"] if target else []), *_USUAL_BASES]
    fork = next(filter(None, (git_changes.fork_point(root, name) for name in names)), "")
    # The branch's own commits are left out of the counts, or each miss would weaken its rule.
    known = history.read(root, fork)
    if known.gap:
        return [], known.gap
    if not fork:
        raise UsageError(f"--changes {base}: no such commit or branch shares a history with HEAD")
    changed = git_changes.changed_since(root, fork)
    added = changed - git_changes.files_at(root, fork)
    return list(_untouched(repository, known, sorted(changed - added), sorted(added))), ""


def _untouched(
    repository: Repository, known: history.History, edited: list[str], added: list[str]
) -> Iterator[Untouched]:
    told = set[str]()
    for rule in facts.sifted(repository, known.companions, ()):
        causes = (path for path in (*edited, *added) if rule.is_met_by(path, path in added) and repository.has(path))
        missed = tuple(path for path in rule.missed(edited, added) if path not in told)
        if missed and (cause := next(causes, "")):
            told.update(missed)
            yield Untouched(cause, missed, rule.held, rule.of)
