"""Lists a repository's worktrees, and what its other branches have done to some files."""

import os
from pathlib import Path
from typing import NamedTuple

from groundrules.system.git import log, run


class Worktree(NamedTuple):
    root: Path
    branch: str = ""  # empty where HEAD is detached
    is_main: bool = True


def worktrees(root: Path) -> list[Worktree]:
    """List the worktrees that still exist. The first is the main one, or the repository itself if that is bare."""
    found: list[Worktree] = []
    for entry in run(root, "worktree", "list", "--porcelain").split("\n\n"):
        fields = {key: value for key, _, value in (line.partition(" ") for line in entry.split("\n"))}
        if os.path.isdir(fields.get("worktree", "")):
            branch = fields.get("branch", "").removeprefix("refs/heads/")
            found.append(Worktree(Path(fields["worktree"]).resolve(), branch, not found))
    return found


def unmerged_edits(root: Path, paths: list[str]) -> set[tuple[str, str]]:
    """Give each branch and path where the branch has changed the file in a commit that HEAD lacks."""
    shape = ("-z", "--no-renames", "--name-only", "--full-history", "--source", "--format=%x00/%S")
    limits = ("--ignore-missing", "--branches", "--not", "HEAD", "--", *(f":(literal){path}" for path in paths))
    entries = (entry.partition("\0") for entry in log(root, *shape, *limits).split("\0/")[1:])
    return {
        (branch.removeprefix("refs/heads/"), path)
        for branch, _, files in entries
        for path in files.removeprefix("\n").split("\0")
        if path
    }
