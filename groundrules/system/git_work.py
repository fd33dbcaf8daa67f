"""Reads who made which commits, and what a file held at each."""

import os
from pathlib import Path
from typing import NamedTuple

from groundrules.system.git import GitError, log, run
from groundrules.system.git_history import contents


class Commit(NamedTuple):
    id: str
    author: str
    email: str
    message: str
    paths: frozenset[str]


def commits_since(root: Path, base: str) -> list[Commit]:
    """List the commits after `base` that are no merges, newest first."""
    shape = ("-z", "--topo-order", "--no-merges", "--no-renames", "--name-only", "--format=%x00/%H%n%an%n%ae%n%B")
    found = []
    for entry in log(root, *shape, f"{base}..HEAD", "--").split("\0/")[1:]:
        heading, _, files = entry.partition("\0")
        commit, author, email, message = heading.split("\n", 3)
        found.append(Commit(commit, author, email, message, frozenset(files.removeprefix("\n").split("\0")) - {""}))
    return found


def commits_up_to(root: Path, base: str, tips: list[str]) -> set[str]:
    """Return the commits after `base` that lead up to any of `tips`, and those themselves."""
    return set(run(root, "rev-list", "--ignore-missing", *tips, f"^{base}", "--").split()) if tips else set()


def commits_writing(root: Path, base: str, path: str, pattern: str) -> list[str]:
    """List the commits after `base` that added or removed a line of the file that matches the pattern."""
    shape = ("--full-history", "--no-patch", "--format=%H", f"-G{pattern}")
    return log(root, *shape, f"{base}..HEAD", "--", f":(literal){path}").split()


def made_here(root: Path) -> set[str]:
    """Return the commits that were made in this worktree, as far as its reflog goes back."""
    entries = log(root, "--walk-reflogs", "--no-patch", "--format=%H %gs", "HEAD", "--").split("\n")
    return {commit for commit, _, what in (entry.partition(" ") for entry in entries) if what.startswith("commit")}


def own_identity(root: Path) -> set[str]:
    """Return the names and addresses under which the user commits here, in lower case."""
    settings = (run(root, "config", "--default=", key) for key in ("user.name", "user.email"))
    variables = (os.environ.get(f"GIT_AUTHOR_{part}", "") for part in ("NAME", "EMAIL"))
    return {value.strip().lower() for value in (*settings, *variables)} - {""}


def content_at(root: Path, commit: str, path: str) -> bytes | None:
    """Return the file as the commit has it, or None if it has none."""
    try:
        return contents(root, [f"{commit}:{path}"])[0]
    except GitError:  # a partial clone lacks it
        return None


def files_with(root: Path, pattern: str, commit: str = "") -> list[str]:
    """List the text files that match an extended regular expression, in the commit or else in the worktree."""
    try:
        listing = run(root, "grep", "-zlIE", "--no-textconv", "-e", pattern, commit or "--untracked", "--")
    except GitError:
        return []  # also how git says that there is none
    return [name.removeprefix(f"{commit}:") if commit else name for name in listing.split("\0") if name]
