"""Reads what git's index and ignore rules say of particular files."""

import contextlib
import itertools
import os
import posixpath
from collections.abc import Collection, Iterator
from pathlib import Path

from groundrules.system.git import GitError, is_worktree, run, search


def shared_files(root: Path) -> set[str]:
    """Return the files that git tracks and does not ignore. Outside a repository there are none."""
    with contextlib.suppress(GitError):
        if is_worktree(root):
            return _listed(root) - _listed(root, "-ci", "--exclude-standard")
    return set()


def ignored(root: Path, paths: Collection[str]) -> set[str]:
    """Return those of the `paths` that git ignores, by whatever rule. They need not exist; a folder's ends in a slash.

    A path that passes through a link counts as that link. What is tracked or in a checked-out submodule is not ignored.
    """
    names = {
        path: next((s for s in _steps(path) if os.path.islink(f"{root}/{s}")), path)
        for path in paths
        if "\0" not in path
    }
    # With its index, git would search all of it for each path, matched or not, and refuse one in a submodule.
    asked = "".join(f"./{name}\0" for name in set(names.values()))
    if not (listed := asked and search(root, "check-ignore", "--no-index", "-z", "--stdin", stdin=asked)):
        return set()
    matched = {name.removeprefix("./") for name in listed.split("\0") if name}
    # The index has a submodule as one entry.
    entries = {next((s for s in _steps(name) if os.path.lexists(f"{root}/{s}/.git")), name) for name in matched}
    tracked = _listed(root, "--", *(f":(literal){entry}" for entry in entries)) if entries else set()
    untracked = {name for name in matched if tracked.isdisjoint(_steps(name))}
    return {path for path, name in names.items() if name in untracked}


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


def _steps(path: str) -> Iterator[str]:
    """Yield each folder on the way to the path, and then the path."""
    return itertools.accumulate(path.rstrip("/").split("/"), posixpath.join)


def _listed(root: Path, *options: str) -> set[str]:
    return set(filter(None, run(root, "ls-files", "-z", *options).split("\0")))
