"""Asks git where names are written now, and what the files held when the names were noted."""

import os
import re
from collections.abc import Iterable
from itertools import groupby
from pathlib import Path

from groundrules.system.git import GitError, log, run, search, without_filters

MAX_COMMITS = 3000  # of the main line


def files_with_words(root: Path, words: Iterable[str], skipped: Iterable[str], *options: str) -> dict[str, set[str]]:
    """Map each word that stands whole in a file to those files. `skipped` holds the globs of files not to open."""
    listing = _grep(root, words, "-o", *options, "--", *(f":(exclude){glob}" for glob in skipped))
    found: dict[str, set[str]] = {}
    for path, _, word in (line.rpartition("\0") for line in set(listing.split("\n")) if line):
        found.setdefault(word, set()).add(path)
    return found


def blobs_with_words(root: Path, words: Iterable[str], ids: list[str]) -> list[str]:
    """Return those of the objects in which one of the words stands whole."""
    return _grep(root, words, "-l", *ids, "--").split("\0")[:-1] if ids else []


def _grep(root: Path, words: Iterable[str], *arguments: str) -> str:
    pattern = f"\\b({_branching(sorted(set(words)))})\\b"
    options = ("-zI", "--no-textconv", "-f-", *arguments)
    try:
        return search(root, "grep", "-P", *options, stdin=pattern) or ""
    except GitError:  # -P is far faster, but git may be built without it
        return search(root, "grep", "-E", *options, stdin=pattern) or ""


def _branching(words: list[str]) -> str:
    """Return a pattern for sorted words that spells a shared start once. A plain list of them is ten times slower."""
    branches = []
    for _, group in groupby(words, key=lambda word: word[:1]):
        start = os.path.commonprefix(alike := list(group))  # noqa: RUF071 (these are no paths)
        rests = [word[len(start) :] for word in alike if word != start]
        branches.append(start + (f"({_branching(rests)}){'?' * (start in alike)}" if rests else ""))
    return "|".join(branches)


def additions(root: Path, paths: Iterable[str]) -> list[tuple[str, str]]:
    """List the recent commits to these files, newest first, each with the lines that it added."""
    shape = ("--first-parent", "-m", "-U0", "--no-renames", "--format=%x00%H", "--ignore-missing")
    listing = log(root, *shape, "HEAD", f"^HEAD~{MAX_COMMITS}", "--", *(f":(literal){path}" for path in paths))
    patches = (entry.partition("\n") for entry in listing.split("\0")[1:])
    return [(commit, "\n".join(re.findall(r"(?m)^\+(.*)", patch))) for commit, _, patch in patches]


def had(root: Path, commits: Iterable[str], places: Iterable[str], word: str) -> bool:
    """Tell whether one of the commits has the word in a file at these pathspecs. Without a word, any line will do."""
    whole = rf"(^|[^[:alnum:]_-]){re.escape(word)}($|[^[:alnum:]_-])"  # to -w, `build` is a word of `build-docs`
    options = ("-qE", "--no-textconv", "-e", word and whole)
    return search(root, "grep", *options, *commits, "--", *places) is not None


def replaced_blobs(root: Path, commit: str) -> dict[str, str]:
    """Map the object id of each file that HEAD has changed or lost since the commit to its path there.

    HEAD itself is compared with the worktree, which is slower.
    """
    compared = (*without_filters(root), "diff-index") if commit == "HEAD" else ("diff-tree", "-r", commit)
    shape = ("-z", "--no-renames", "--diff-filter=DM", "--ignore-submodules")
    fields = run(root, *compared, *shape, "HEAD", "--").split("\0")
    return {details.split()[2]: path for details, path in zip(fields[::2], fields[1::2], strict=False)}
