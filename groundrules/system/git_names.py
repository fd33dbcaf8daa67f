"""Asks git where names are written now, and what the files held when the names were noted."""

import os
import re
from collections.abc import Iterable
from itertools import groupby
from pathlib import Path

from groundrules.system.git import GitError, log, run, without_filters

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
    for syntax in ("-P", "-E"):  # the first is far faster, but git may be built without it
        try:
            return run(root, "grep", syntax, "-zI", "--no-textconv", "-f-", *arguments, stdin=pattern)
        except GitError as error:
            if not str(error):
                break  # how git says that there is none
            if syntax == "-E":
                raise
    return ""


def _branching(words: list[str]) -> str:
    """Return a pattern for sorted words that spells a shared start once. A plain list of them is ten times slower."""
    branches = []
    for _, group in groupby(words, key=lambda word: word[:1]):
        start = os.path.commonprefix(alike := list(group))  # noqa: RUF071 (these are no paths)
        rests = [word[len(start) :] for word in alike if word != start]
        branches.append(start + (f"({_branching(rests)}){'?' * (start in alike)}" if rests else ""))
    return "|".join(branches)


def first_written(root: Path, paths: Iterable[str], words: set[str]) -> dict[str, str]:
    """Map each word to the oldest of the recent commits that wrote it into one of these files."""
    shape = ("--first-parent", "-m", "-U0", "--no-renames", "--format=%x00%H", "--ignore-missing")
    listing = log(root, *shape, "HEAD", f"^HEAD~{MAX_COMMITS}", "--", *(f":(literal){path}" for path in paths))
    found: dict[str, str] = {}
    for commit, _, patch in (entry.partition("\n") for entry in listing.split("\0")[1:]):
        added = " ".join(line for line in patch.split("\n") if line.startswith("+") and "`" in line)
        found |= dict.fromkeys(words.intersection(re.findall(r"\w+", added)), commit)
    return found


def replaced_blobs(root: Path, commit: str) -> dict[str, str]:
    """Map the object id of each file that HEAD has changed or lost since the commit to its path there.

    HEAD itself is compared with the worktree, which is slower.
    """
    compared = (*without_filters(root), "diff-index") if commit == "HEAD" else ("diff-tree", "-r", commit)
    fields = run(root, *compared, "-z", "--no-renames", "--diff-filter=DM", "--ignore-submodules", "HEAD", "--").split(
        "\0"
    )
    return {details.split()[2]: path for details, path in zip(fields[::2], fields[1::2], strict=False)}
