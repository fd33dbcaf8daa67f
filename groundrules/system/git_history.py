"""Reads what commits did to particular files, and what those files held."""

import hashlib
import io
import os
from pathlib import Path
from typing import NamedTuple

from groundrules.system.git import WITH_SUBMODULES, GitError, ObjectFormat, head, log, run

_MOVES = ("-z", "-M", "--name-status", "--diff-filter=DR", WITH_SUBMODULES)


class Touch(NamedTuple):
    """Holds a commit, with the files that it moved and edited."""

    id: str
    time: int
    subject: str
    moves: dict[str, str]  # old path → new path, or nothing for a deletion
    edits: list[str]


class Revision(NamedTuple):
    """Holds a commit, with one file's lines before and after it."""

    id: str
    time: int
    before: list[str]
    after: list[str]


class Commit(NamedTuple):
    """Holds a commit, with all that it did."""

    id: str
    author: str
    subject: str
    added: list[str]
    edited: list[str]
    moves: dict[str, str]  # old path → new path, or nothing for a deletion


def is_shallow(root: Path) -> bool:
    return run(root, "rev-parse", "--is-shallow-repository").strip() == "true"


def parents(root: Path, commit: str) -> list[str]:
    """List the commit's parents. The oldest commit of a shallow clone has none."""
    return run(root, "rev-parse", f"{commit}^@").split()


def touches(root: Path, paths: list[str], after: list[str], since: int = 0) -> list[Touch]:
    """List the commits to `paths`, newest first, that are not in the history of `after` nor older than `since`."""
    shape = ("-z", "--no-merges", "--topo-order", "--full-diff", "--name-status", "--format=%x00/%H %ct %s")
    limits = ["HEAD", *(f"^{commit}" for commit in after)]
    if since > 0:
        limits.insert(0, f"--max-age={since}")
    listing = _log(root, "-M", "-M100%", *shape, *limits, "--", *(f":(literal){path}" for path in paths))
    found = []
    for entry in listing.split("\0/")[1:]:
        heading, _, files = entry.partition("\0")
        commit, time, subject = heading.split(" ", 2)
        _, edits, moves = _changes(files)
        found.append(Touch(commit, int(time), subject, moves, edits))
    return found


def removals(root: Path, paths: list[str]) -> dict[str, str]:
    """Map each file that was deleted or moved to the last commit that did so, the latest first.

    With `paths`, only the files at or below them are listed.
    """
    shape = ("-z", "--no-renames", "--diff-filter=D", "--name-only", "--format=%x00/%H", "--ignore-missing")
    found: dict[str, str] = {}
    for entry in log(root, *shape, "HEAD", "--", *(f":(literal){path}" for path in paths)).split("\0/")[1:]:
        commit, _, files = entry.partition("\0")
        for path in filter(None, files.removeprefix("\n").split("\0")):
            found.setdefault(path, commit)
    return found


def moves(root: Path, commit: str) -> dict[str, str]:
    """Map the old path of each file that the commit moved to its new one, which is empty for a deletion."""
    return _changes(run(root, "diff-tree", "-r", "--no-commit-id", *_MOVES, commit))[2]


def staged_moves(root: Path) -> dict[str, str]:
    """Give the `moves` of what is staged."""
    return _changes(run(root, "diff-index", "--cached", *_MOVES, "HEAD", "--"))[2] if head(root) else {}


def latest_ids(root: Path, start: str, count: int) -> list[str]:
    """List the latest commits, newest first, without merges and without a project's first."""
    return run(root, "rev-list", f"-{count}", "--no-merges", "--min-parents=1", start, "--").split()


def commits(root: Path, ids: list[str]) -> list[Commit]:
    """Read the commits. No file's content is read, so the only moves found are those that changed nothing."""
    shape = ("-z", "-M100%", "--name-status", "--format=%x00/%H%n%an <%ae>%n%s", "--no-walk=unsorted", "--stdin")
    found = []
    for entry in (log(root, *shape, stdin="\n".join(ids) + "\n") if ids else "").split("\0/")[1:]:
        heading, _, files = entry.partition("\0")
        commit, author, subject = heading.split("\n", 2)
        found.append(Commit(commit, author, subject, *_changes(files)))
    return found


def summaries(root: Path, ids: list[str]) -> list[str]:
    """Describe each commit in a line: its short id, its date and its subject."""
    return log(root, "--no-walk=unsorted", "--date=short", "--format=%h %ad %s", "-s", *ids, "--").split("\n")


def revisions(root: Path, path: str, count: int) -> list[Revision]:
    """List the latest commits to a text file, newest first, across renames. A mere rename has no lines."""
    shape = (f"-{count}", "-p", "-U9999999", "--text")
    listing = _log(root, "--follow", "--no-follow", *shape, "--format=%x00/%H %ct", "HEAD", "--", f":(literal){path}")
    found = []
    for entry in f"\n{listing}".split("\n\0/")[1:]:
        commit, time = entry.partition("\n")[0].split()
        lines = entry.partition("\n@@")[2].split("\n")[1:]
        before, after = ([line[1:] for line in lines if line.startswith((" ", sign))] for sign in "-+")
        found.append(Revision(commit, int(time), before, after))
    return found


def revisions_of(root: Path, paths: list[str]) -> dict[str, list[Revision]]:
    """List all commits to each of several text files, newest first. It does not look across renames."""
    shape = ("-z", "--raw", "--no-abbrev", "--no-renames", "--topo-order", "--format=%x00/%H %ct")
    edits: list[tuple[str, str, int, list[str]]] = []
    for entry in log(root, *shape, "HEAD", "--", *(f":(literal){path}" for path in paths)).split("\0/")[1:]:
        heading, *fields = entry.split("\0")
        commit, time = heading.split()
        files = zip(fields[::2], fields[1::2], strict=False)
        edits += ((path, commit, int(time), raw.split()[2:4]) for raw, path in files)
    blobs = list({blob for *_, own in edits for blob in own})
    texts = dict(zip(blobs, contents(root, blobs), strict=True))
    if missing := [blob for blob in blobs if texts[blob] is None and blob.strip("0")]:
        raise GitError(f"this clone lacks object {missing[0]}")
    found: dict[str, list[Revision]] = {path: [] for path in paths}
    for path, commit, seconds, own in edits:
        before, after = (os.fsdecode(texts[blob] or b"").splitlines() for blob in own)
        found.setdefault(path, []).append(Revision(commit, seconds, before, after))
    return found


def renamed_in(root: Path, ids: list[str]) -> set[str]:
    """Return the new paths of the files that these commits renamed."""
    shape = ("--no-walk", "-z", "--diff-filter=R", "--name-only", "--format=")
    return set(_log(root, "-M", "-M100%", *shape, *ids, "--").split("\0")) if ids else set()


def contents(root: Path, names: list[str]) -> list[bytes | None]:
    """Read files by their object id or as `commit:path`. One that is not there is None."""
    asked = "".join(name.replace("\n", " ") + "\n" for name in names)
    printed = io.BytesIO(os.fsencode(run(root, "cat-file", "--batch", stdin=asked, keeps_end=True) if names else ""))
    found: list[bytes | None] = []
    for _ in names:
        *_, kind, size = printed.readline().split()
        content = printed.read(int(size) + 1)[:-1] if size.isdigit() else None
        found.append(content if kind == b"blob" else None)
    return found


def parents_of_common_ancestor(root: Path, ids: list[str]) -> list[str]:
    try:
        return parents(root, run(root, "merge-base", "--octopus", *dict.fromkeys(ids))) if ids else []
    except GitError:  # they have none
        return []


def graph_since(root: Path, after: list[str]) -> dict[str, list[str]]:
    """Map each commit that is not in the history of `after` to its parents."""
    lines = run(root, "rev-list", "--parents", "HEAD", "--not", *after, "--").split("\n")
    return {commit: own for commit, *own in map(str.split, filter(None, lines))}


def indexed_blobs(root: Path, paths: list[str]) -> dict[str, str]:
    """Return the object id of each file of the index at or below `paths`."""
    entries = run(root, "ls-files", "-zst", "--", *(f":(literal){path}" for path in paths)).split("\0")
    # "S" marks a file that a sparse checkout leaves out.
    fields = (entry.partition("\t") for entry in entries if entry and entry[0] != "S")
    return {path: details.split()[2] for details, _, path in fields}


def blob_id(content: bytes, object_format: ObjectFormat) -> str:
    """Return the id that git has for a file of this content. `git.object_format` names a repository's format."""
    return hashlib.new(object_format, b"blob %d\0%b" % (len(content), content), usedforsecurity=False).hexdigest()


def untracked_files(root: Path) -> list[str]:
    return [name for name in run(root, "ls-files", "-zo", "--exclude-standard").split("\0") if name]


def _changes(listing: str) -> tuple[list[str], list[str], dict[str, str]]:
    """Split what `--name-status -z` lists into the added files, the edited ones, and the moved or deleted ones."""
    added: list[str] = []
    edited: list[str] = []
    moves = {}
    fields = filter(None, listing.removeprefix("\n").split("\0"))
    for status in fields:
        path = next(fields)
        if status[0] in "DR":
            moves[path] = next(fields) if status[0] == "R" else ""
        else:
            (added if status[0] == "A" else edited).append(path)
    return added, edited, moves


def _log(root: Path, thorough: str, modest: str, *arguments: str) -> str:
    """Run `git log`, falling back to the `modest` flag: finding renames needs contents that a partial clone lacks."""
    try:
        return log(root, thorough, *arguments)
    except GitError:
        return log(root, modest, *arguments)
