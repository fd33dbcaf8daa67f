"""Finds out how a plan's request stood when the plan was made: by its fingerprint, or else by git."""

import contextlib
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path

from groundrules.evidence import guard
from groundrules.model.request import Source
from groundrules.plans import fingerprint, passages
from groundrules.plans.file import Stored
from groundrules.plans.fingerprint import Entry
from groundrules.session import plan_sources
from groundrules.system import git, git_changes, git_work
from groundrules.system.errors import GroundrulesError

_COMMITS = 30


def of(root: Path, file: Stored, present: Mapping[str, Source]) -> tuple[dict[str, Entry], dict[str, str]]:
    """Give the fingerprint's entries, and the words of the passages that have left the `present` sources since."""
    if file.plan.fingerprint:
        entries, texts = fingerprint.read(file.plan), dict[str, str]()
        for name in present.keys() & entries.keys():
            gone = {key[1:] for key in entries[name].keys} - {each.mark for each in passages.of_source(present[name])}
            texts |= (found := passages.recovered(gone, file.data)) | _texts_in_git(root, name, gone - found.keys())
        return entries, texts
    is_same = plan_sources.is_as_gated(file, present.values())
    earlier = {name: present[name] if is_same else _as_first_planned(root, file, name) for name in present}
    own = {name: passages.of_source(found) for name, found in earlier.items() if found}
    return (
        {name: Entry(fingerprint.UNWATCHED, passages.keys(found)) for name, found in own.items()},
        {each.mark: each.text for found in own.values() for each in found},
    )


def _texts_in_git(root: Path, name: str, marks: Collection[str]) -> dict[str, str]:
    found: dict[str, str] = {}
    for version in _versions(root, name) if marks else ():
        found |= {each.mark: each.text for each in passages.of_source(version) if each.mark in marks}
        if len(found) == len(marks):
            break
    return found


def _as_first_planned(root: Path, file: Stored, name: str) -> Source | None:
    """Find the version that the gate saw, or else the one that was committed with the plan."""
    if seen := next((each for each in _versions(root, name) if plan_sources.is_as_gated(file, [each])), None):
        return seen
    with contextlib.suppress(git.GitError):
        if git.is_worktree(root):
            return _at(root, git_changes.first_commit_of(root, file.path) or "HEAD", name)
    return None


def _versions(root: Path, name: str) -> Iterator[Source]:
    """Yield a source as git has it, newest first."""
    with contextlib.suppress(git.GitError):
        paths = [f":(literal){path}" for path in plan_sources.paths_of(name) if guard.inside(root, path)]
        is_known = paths and git.is_worktree(root)
        for commit in git.run(root, "rev-list", f"-{_COMMITS}", "HEAD", "--", *paths).split() if is_known else ():
            yield from filter(None, [_at(root, commit, name)])


def _at(root: Path, commit: str, name: str) -> Source | None:
    def read(path: str) -> bytes | None:
        return None if guard.is_secret(path) else git_work.content_at(root, commit, path)

    with contextlib.suppress(GroundrulesError):
        return plan_sources.source(read, name)
    return None
