"""Tells which paths git ignores, by whatever rule. They need not exist."""

import ast
import os
from collections.abc import Iterable
from pathlib import PurePosixPath

from groundrules.evidence import listing
from groundrules.evidence.repository import Repository
from groundrules.system import git
from groundrules.system.files import resolve_inside


def ignored(repository: Repository, paths: Iterable[str]) -> frozenset[str]:
    """Return the paths that git ignores.

    A path also counts if it passes through an ignored link, or leads to an ignored place.
    """
    names = {path: _names(repository, path) for path in paths}
    # What git lists is not ignored, and it refuses a question about the inside of a submodule.
    unlisted = {
        name
        for each in names.values()
        for name in each
        if not any(map(repository.has, (name, *map(str, PurePosixPath(name).parents))))
    }
    # Git searches its whole index for each path, so only those that a rule matches are looked up there.
    found = _ask_git(repository, sorted(_ask_git(repository, sorted(unlisted), "--no-index")))
    return frozenset(path for path, each in names.items() if each & found)


def _names(repository: Repository, path: str) -> set[str]:
    """Return the path as far as its first link, and the place where it ends."""
    steps = map(str, reversed(PurePosixPath(path).parents[:-1]))
    first = next((step for step in steps if os.path.islink(repository.root / step)), path)
    real = resolve_inside(repository.root, path)
    return {first, real.relative_to(repository.root).as_posix()} if real else {first}


def _ask_git(repository: Repository, paths: list[str], *options: str) -> set[str]:
    if repository.has_git and paths:
        try:
            command = ("-c", "core.quotePath=true", "check-ignore", *options)
            listed = git.run(repository.root, *command, *(f"./{path}" for path in paths))
            return {_unquoted(line).removeprefix("./") for line in listed.split("\n")}
        except git.GitError as error:
            if not str(error):
                return set()  # it fails without a word when it ignores none of them
    return listing.ignored(repository.root, paths)


def _unquoted(line: str) -> str:
    return os.fsdecode(ast.literal_eval(f"b{line}")) if line.startswith('"') else line
