"""Reads the single edits to a file since a commit, and tells code from comments in them."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from groundrules.evidence import guard
from groundrules.evidence.kinds import Kind, kind_of
from groundrules.model.work import FileWork
from groundrules.session.progress.changed_files import Changed
from groundrules.system import git_changes, git_history, git_work
from groundrules.system.errors import FileError
from groundrules.system.git_work import Commit
from groundrules.text.comments import code_of

MAX_READ = 100  # files; once there is work, any further one counts as work unread
_MAX_EDITS = 20  # of one file, the latest
_END_OF_A_BRIEF = re.compile(rb"## When you have finished(?:\s|\\n)+Run `groundrules done ")


class Edit(NamedTuple):
    commit: Commit | None  # None while it is not committed
    work: FileWork
    is_code: bool  # more than comments, blank lines or the mode changed


class Edits:
    def __init__(self, root: Path, changed: Changed) -> None:
        self._first = changed.first
        self._root, self.uncommitted = root, git_changes.changed_since(root, "HEAD")
        self.commits: dict[str, list[Commit]] = defaultdict(list)
        for commit in git_work.commits_since(root, changed.base):
            for path in commit.paths:
                self.commits[path].append(commit)

    def of(self, path: str, commits: Sequence[Commit]) -> Iterator[Edit]:
        """Yield the edit that is not committed, and those of `commits`. Raise `FileError` for a file not to be read."""
        now = current(self._root, path)
        if path in self.uncommitted:
            yield _edit(path, None, git_work.content_at(self._root, "HEAD", path), now)
        for commit in islice(commits, _MAX_EDITS):
            before, after = git_history.contents(self._root, [f"{commit.id}^:{path}", f"{commit.id}:{path}"])
            if before is not None or commit.id != self._first:
                yield _edit(path, commit, before, after)


def current(root: Path, path: str) -> bytes | None:
    """Read a file of the worktree. Raise `FileError` for a link, and for one that is secret or too large."""
    if (root / path).is_symlink() or guard.is_secret(path):
        raise FileError(path, None, "is not read")
    return guard.read(root, path) if (root / path).exists() else None


def creation(root: Path, path: str) -> Edit:
    """Read a file as the edit that made it. Raise `FileError` for a file not to be read."""
    return _edit(path, None, None, current(root, path))


def is_brief(content: bytes | None) -> bool:
    """Tell whether a file holds a brief that was saved."""
    return bool(_END_OF_A_BRIEF.search(content or b""))


def _edit(path: str, commit: Commit | None, before: bytes | None, after: bytes | None) -> Edit:
    old, new = code_of(path, before), code_of(path, after)
    work = FileWork(before, after, frozenset(new).difference(old), frozenset(old).difference(new))
    # An empty marker such as `py.typed` does its job by being there.
    is_marker = (before is None) != (after is None) and kind_of(path) is Kind.CONFIG
    return Edit(commit, work, old != new or (is_marker and not (before or after)))
