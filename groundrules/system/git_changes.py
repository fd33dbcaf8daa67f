"""Finds what differs between commits and the worktree, without running any filter in the repository's config."""

import os
import re
import shutil
import tempfile
from pathlib import Path

from groundrules.system.git import WITH_SUBMODULES, GitError, log, run, without_filters


def changed_since(root: Path, commit: str) -> set[str]:
    """Return the files that differ from `commit`, whether committed or not, and tracked or not."""
    shape = ("-z", "--name-only", "--no-renames", "--no-ext-diff", "--no-textconv", WITH_SUBMODULES)
    options = (*without_filters(root), "-c", "core.splitIndex=false")  # a split index is saved inside .git
    refresh = ("-q", "--unmerged", "--ignore-submodules", "--really-refresh")  # also what `core.ignoreStat` hides
    index = root / run(root, "rev-parse", "--git-path", "index")
    try:
        # Git rewrites the index as it compares the worktree, so it is given a copy.
        with tempfile.TemporaryDirectory() as folder:
            copy = Path(folder, "index")
            if index.is_file():
                shutil.copy2(index, copy)  # with its time, by which git knows the entries that it cannot trust
            run(root, *options, "update-index", *refresh, index=copy)
            tracked = run(root, *options, "diff", *shape, commit, "--", index=copy)
    except OSError as error:
        raise GitError(f"git's index cannot be copied: {error.strerror}") from None
    return set(filter(None, f"{tracked}\0{run(root, 'ls-files', '-zo', '--exclude-standard')}".split("\0")))


def modified_in(root: Path, commit: str) -> set[str]:
    """Return the files that were there before the commit, and that it changed or removed."""
    shape = ("-r", "-z", "--name-only", "--no-commit-id", "--no-renames", "--diff-filter=MD", WITH_SUBMODULES)
    return set(filter(None, run(root, "diff-tree", *shape, commit).split("\0")))


def committed_between(root: Path, time: int, commit: str) -> set[str]:
    """Return the files of the commits from `time` up to `commit`, leaving out that one and a project's first."""
    shape = ("-z", "--name-only", "--no-renames", "--format=", "--min-parents=1", f"--max-age={time}")
    return set(filter(None, log(root, *shape, "--ignore-missing", f"{commit}^", "--").split("\0")))


def first_commit_of(root: Path, path: str) -> str:
    """Return the commit that last added the file, across renames, or nothing if it is not committed."""
    shape = ("--diff-filter=A", "-1", "--format=%H", "--no-patch", "HEAD", "--", f":(literal){path}")
    return log(root, "--follow", *shape).strip() or log(root, *shape).strip()


def first_commit(root: Path) -> str:
    return run(root, "rev-list", "--first-parent", "--max-parents=0", "HEAD", "--").strip()


def empty_tree(root: Path) -> str:
    """Return the id that stands for the project before its first commit."""
    return run(root, "hash-object", "-t", "tree", "--", os.devnull)


def filtered(root: Path, paths: list[str]) -> set[str]:
    """Return the paths that git stores in another form than the worktree has, as with LFS."""
    fields = run(root, "check-attr", "-z", "filter", "--", *paths).split("\0") if paths else []
    return {
        path for path, value in zip(fields[::3], fields[2::3], strict=False) if value not in ("unspecified", "unset")
    }


def last_commit_before(root: Path, time: int) -> str:
    return run(root, "rev-list", "-1", "--first-parent", f"--min-age={time}", "HEAD", "--").strip()


def is_ancestor(root: Path, commit: str) -> bool:
    if not re.fullmatch(r"[0-9a-f]{40,64}", commit):
        return False
    try:
        run(root, "merge-base", "--is-ancestor", commit, "HEAD")
    except GitError:
        return False
    return True


def fork_point(root: Path, name: str) -> str:
    """Return the latest commit that HEAD shares with a branch or a commit, or nothing if there is none."""
    try:
        return run(root, "merge-base", "--", name, "HEAD").strip()
    except GitError:
        return ""


def files_at(root: Path, commit: str) -> set[str]:
    return set(run(root, "ls-tree", "-rz", "--name-only", commit).split("\0"))


def commits_to(root: Path, paths: list[str], count: int) -> list[list[str]]:
    """List, for each of the latest commits to any of `paths`, newest first, the paths that it changed."""
    shape = ("-z", f"-{count}", "--topo-order", "--no-renames", "--name-only", "--format=%x00/")
    listing = log(root, *shape, "HEAD", "--", *(f":(literal){path}" for path in paths))
    entries = listing.split("\0/")[1:]
    return [[path.lstrip("\n") for path in entry.split("\0") if path.strip("\n")] for entry in entries]


def committed_blobs(root: Path, paths: list[str]) -> dict[str, str]:
    entries = run(root, "ls-tree", "-z", "HEAD", "--", *(f":(literal){path}" for path in paths)).split("\0")
    return {path: details.split()[2] for details, _, path in (entry.partition("\t") for entry in entries if entry)}
