"""Gives the companions of a repository's current commit, and saves them and the commits that were read."""

import contextlib
import json
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from groundrules import __version__
from groundrules.evidence.companions.changes import Digest, changes, digest
from groundrules.model.companion import Companion
from groundrules.system import git, git_history
from groundrules.system.state import VERSION as FORMAT
from groundrules.system.state import StateDirectory, text_of

VERSION = f"{__version__}/2"  # raise it after changing how companions are found
MAX_COMMITS = 1500
MIN_COMMITS = 8  # fewer show no habit
COMPANIONS, COMMITS = "companions.json", "companion-commits.json"

T = TypeVar("T")

_CANNOT_TELL = "Cannot tell what changes together"


class History(NamedTuple):
    companions: tuple[Companion, ...] = ()
    gap: str = ""  # why there is no telling, as a sentence


def read(root: Path, commit: str = "") -> History:
    """Read the history up to the commit, or else up to HEAD."""
    try:
        if not git.is_worktree(root):
            return History()
        if git_history.is_shallow(root):
            return History(gap=f"{_CANNOT_TELL} in a shallow clone. `git fetch --unshallow` gets the history.")
        return History(_companions(root, head) if (head := commit or git.head(root)) else ())
    except git.GitError as error:
        return History(gap=f"{_CANNOT_TELL}, because the history cannot be read: {error}")


def _companions(root: Path, head: str) -> tuple[Companion, ...]:
    state, key = StateDirectory.of(root), f"{VERSION} {head}"
    if (saved := _load(state, COMPANIONS, key, _companion)) is not None:
        return tuple(saved)
    known = {each.id: each for each in _load(state, COMMITS, VERSION, _digest) or ()}
    if len(ids := git_history.latest_ids(root, head, MAX_COMMITS)) < MIN_COMMITS:
        return ()
    from groundrules.evidence.companions.mining import mine  # a warm start does not pay for it

    known |= {each.id: digest(each) for each in git_history.commits(root, [id_ for id_ in ids if id_ not in known])}
    digests = [known[id_] for id_ in ids]
    found = mine(changes(digests))
    with contextlib.suppress(OSError):
        # `save` would indent, which is slow for so many rows.
        state.save_bytes(COMMITS, json.dumps({"version": FORMAT, "key": VERSION, "rows": digests}).encode())
        # Which files are generated depends on the worktree, so that field is not saved.
        state.save(COMPANIONS, {"key": key, "rows": [each[:-1] for each in found]})
    return tuple(found)


def _load(state: StateDirectory, name: str, key: str, parse: Callable[[list[Any]], T]) -> list[T] | None:
    return state.salvage(name, lambda data: [*map(parse, data["rows"])] if text_of(data["key"]) == key else None)


def _companion(row: list[Any]) -> Companion:
    on, when, also, held, of, commits, both_ways, is_notable, is_firm, variants = row
    also, commits, variants = (tuple(map(text_of, texts)) for texts in (also, commits, variants))
    return Companion(on, text_of(when), also, int(held), int(of), commits, both_ways, is_notable, is_firm, variants)


def _digest(row: list[Any]) -> Digest:
    id_, added, edited, moves = row
    moves = {old: text_of(new) for old, new in moves.items()}
    return Digest(text_of(id_), [*map(text_of, added)], [*map(text_of, edited)], moves)
