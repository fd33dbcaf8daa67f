"""Lists which files belong to a project: git's answer, or a walk that honours .gitignore where git cannot give one."""

import os
from collections.abc import Collection
from pathlib import Path, PurePosixPath
from typing import Any

from groundrules.evidence.guard import read
from groundrules.system import git
from groundrules.system.errors import FileError
from groundrules.text.encoding import decode, skim, split_lines

Listing = tuple[list[str], bool, str]

_OURS, _OUR_SKILL = ".groundrules/", "/skills/groundrules/SKILL.md"
_NEVER_SOURCE = {".git", ".hg", ".svn", ".venv", "venv", "node_modules", "__pycache__", ".tox", ".nox", ".groundrules"}


def list_files(root: Path, suffixes: tuple[str, ...] = ()) -> Listing:
    """Return the sorted paths, whether git gave them, and why it did not although it should have.

    With `suffixes`, only the paths that end so are listed.
    """
    if not git.is_worktree(root):
        return _walk(root, suffixes), False, ""
    try:
        files = git.list_files(root, suffixes)
    except git.GitError as error:
        return _walk(root, suffixes), False, f"{error}; reading the folder without git"
    ours = {p for p in files if "groundrules/" in p and (p.startswith(_OURS) or p.endswith(_OUR_SKILL))}
    kept = [p for p in files if "node_modules/" not in p and p not in ours]
    return sorted(dict.fromkeys(kept)), True, ""  # a file in a merge conflict is listed more than once


def covered_without_git(root: Path, paths: Collection[str]) -> set[str]:
    """Return which of `paths` a .gitignore covers, for where git cannot say. A folder's path ends in a slash."""
    if not paths:
        return set()
    from pathspec import GitIgnoreSpec

    found = set()
    for folder in {folder for path in paths if len(path) < 4096 for folder in PurePosixPath(path).parents}:
        try:
            spec = GitIgnoreSpec.from_lines(split_lines(decode(read(root, f"{folder}/.gitignore"), "")))
        except (FileError, ValueError):
            continue
        start = "" if folder == PurePosixPath() else f"{folder}/"
        found |= {path for path in paths if path.startswith(start) and spec.match_file(path.removeprefix(start))}
    return found


def _walk(root: Path, suffixes: tuple[str, ...]) -> list[str]:
    from pathspec import GitIgnoreSpec

    files: list[str] = []
    pending: list[tuple[str, list[tuple[int, Any]]]] = [("", [])]
    while pending:
        folder, rules = pending.pop()
        try:
            entries = {entry.name: entry for entry in os.scandir(root / folder)}
            if (ignore := entries.get(".gitignore")) and ignore.is_file(follow_symlinks=False):
                patterns = split_lines(skim(Path(ignore).read_bytes()))
                rules = [*rules, (len(folder), GitIgnoreSpec.from_lines(patterns))]
        except OSError:
            continue
        except ValueError:
            pass  # a pattern that git would not match with either
        for name, entry in entries.items():
            path = f"{folder}{name}/" if entry.is_dir(follow_symlinks=False) else folder + name
            if name in _NEVER_SOURCE or any(spec.match_file(path[start:]) for start, spec in rules):
                continue
            if path.endswith("/"):
                pending.append((path, rules))
            elif not path.endswith(_OUR_SKILL):
                files.append(path)
    return sorted(path for path in files if path.endswith(suffixes or ""))
