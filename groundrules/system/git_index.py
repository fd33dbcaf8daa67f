"""Reads what git's index and ignore rules say of particular files."""

import contextlib
import os
from collections.abc import Collection
from pathlib import Path

from groundrules.system.git import GitError, is_worktree, run


def shared_files(root: Path) -> set[str]:
    """Return the files that git tracks and does not ignore. Outside a repository there are none."""
    with contextlib.suppress(GitError):
        if is_worktree(root):
            return _listed(root) - _listed(root, "-ci", "--exclude-standard")
    return set()


def ignored(root: Path, paths: Collection[str]) -> set[str]:
    """Return those of the existing `paths` that `git add` would refuse."""
    with contextlib.suppress(GitError):
        if paths and is_worktree(root):
            return _listed(root, "-oi", "--exclude-standard", "--", *(f":(literal){path}" for path in paths))
    return set()


def not_checked_out(root: Path, paths: Collection[str]) -> list[str]:
    """Return the files at or below `paths` that the repository has and a sparse checkout leaves out."""
    is_whole = os.path.isdir(root / ".git") and not os.path.exists(root / ".git/info/sparse-checkout")
    with contextlib.suppress(GitError):
        if paths and is_worktree(root) and not is_whole:
            entries = _listed(root, "-t", "--", *(f":(literal){path}" for path in paths))
            return sorted(e[2:] for e in entries if e.startswith("S ") and not os.path.lexists(root / e[2:]))
    return []


def is_unmerged(root: Path, path: str) -> bool:
    """Tell whether a merge has left the file in conflict."""
    with contextlib.suppress(GitError):
        return is_worktree(root) and bool(_listed(root, "-u", "--", f":(literal){path}"))
    return False


def _listed(root: Path, *options: str) -> set[str]:
    return set(filter(None, run(root, "ls-files", "-z", *options).split("\0")))
