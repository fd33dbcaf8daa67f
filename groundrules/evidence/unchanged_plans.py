"""Finds the plans whose files cannot have changed, with a few calls to git however many plans there are."""

import math
import os
from collections.abc import Mapping, Sequence
from pathlib import Path

from groundrules.evidence.guard import inside, read
from groundrules.system import git, git_changes, git_history
from groundrules.system.errors import FileError

_COMMITS = 1000
_PATHS = 4000  # beyond this the command line would be too long


def unchanged_plans(root: Path, files: Mapping[str, Sequence[str]]) -> set[str]:
    """Return the plans, of those that `files` maps to their paths, that are surely unchanged. The others may be too."""
    named = dict.fromkeys(path for own in files.values() for path in own)
    every = [path for path in named if inside(root, path) == path.removesuffix("/")]
    watched = set(every)
    if not git.is_worktree(root) or len(every) > _PATHS:
        return set()
    try:
        commits = git_changes.commits_to(root, [*files, *every], _COMMITS)
        blobs = git_changes.committed_blobs(root, [*files, *every])
        if is_shallow := git_history.is_shallow(root):
            commits = commits[:-1]  # the oldest may only seem to bring its files in
    except git.GitError:
        return set()
    oldest = {path: age for age, paths in enumerate(commits) for path in paths}
    newest = {path: age for age, paths in reversed(list(enumerate(commits))) for path in paths}
    object_format = git.object_format(root)
    clean = {path for path in every if blobs.get(path) == _blob(root, path, object_format)}
    # A file that git has never seen and that is not there is one that the slice will create.
    not_created = {path for path in every if path not in newest and not os.path.lexists(root / path)}

    def is_unchanged(plan: str, path: str) -> bool:
        if path not in watched:
            return False
        if plan in oldest:
            return path in not_created or (path in clean and newest.get(path, _COMMITS) >= oldest[plan])
        return not is_shallow and (path in not_created or _saved(root, path) <= _saved(root, plan))

    is_whole = len(commits) < _COMMITS - 1
    return {plan for plan, own in files.items() if is_whole and all(is_unchanged(plan, path) for path in own)}


def _saved(root: Path, path: str) -> float:
    return os.lstat(root / path).st_mtime if os.path.lexists(root / path) else math.inf


def _blob(root: Path, path: str, object_format: git.ObjectFormat) -> str:
    try:
        return git_history.blob_id(read(root, path), object_format)
    except FileError:
        return ""
