"""Turns commits into the changes that say something: people's own, small, and under today's file names."""

import functools
import posixpath
from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import NamedTuple

from groundrules.evidence import rules
from groundrules.system.git_history import Commit

MAX_FILES = 30  # a sweep over more says little about any of them


class Digest(NamedTuple):
    """Holds what counts of a commit, whatever comes after it. Of a bulk or routine commit only the moves count."""

    id: str
    added: list[str]
    edited: list[str]
    moves: dict[str, str]  # old path → new path, or nothing for a deletion


class Change(NamedTuple):
    id: str
    added: frozenset[str]
    edited: frozenset[str]


def digest(commit: Commit) -> Digest:
    moves = commit.moves | _edited_moves(commit)
    if len(commit.added) + len(commit.edited) + len(moves) > MAX_FILES or _is_routine(commit):
        return Digest(commit.id, [], [], moves)
    added = [path for path in commit.added if path not in moves.values()]
    return Digest(commit.id, _not_obvious(added), _not_obvious(commit.edited), moves)


def changes(digests: Iterable[Digest]) -> list[Change]:
    """Return the changes, newest first as the digests are. A file that is gone is in none of them."""
    today: dict[str, str] = {}  # an earlier path → the file's path now, or nothing if it is gone
    found = []
    for each in digests:
        added, edited = (frozenset(filter(None, map(today.get, paths, paths))) for paths in (each.added, each.edited))
        if added or edited:
            found.append(Change(each.id, added, edited))
        today |= {old: today.get(new, new) for old, new in each.moves.items()}
    return found


def _not_obvious(paths: list[str]) -> list[str]:
    return [path for path in paths if not _is_obvious(path)]


@functools.lru_cache(maxsize=4096)
def _is_obvious(path: str) -> bool:
    return bool(rules.matches("companions.obvious_file", f"/{path}"))


def _is_routine(commit: Commit) -> bool:
    return bool(
        rules.matches("companions.bot", commit.author)
        or rules.matches("companions.routine", commit.subject)
        or any(rules.matches("companions.version_file", path) for path in commit.edited if "version" in path.lower())
    )


def _edited_moves(commit: Commit) -> dict[str, str]:
    """Pair deleted files with added ones by their names, since comparing contents is slow and a clone may lack them."""
    gone, moves = [old for old, new in commit.moves.items() if not new], dict[str, str]()
    keys: tuple[Callable[[str], object], ...] = (
        posixpath.basename,
        lambda path: posixpath.splitext(path)[0],
        lambda path: (posixpath.dirname(path), posixpath.splitext(path)[1]),
    )
    for key in keys if gone and commit.added else ():
        alike: defaultdict[object, tuple[list[str], list[str]]] = defaultdict(lambda: ([], []))
        paired = {*moves, *moves.values()}
        for side, paths in enumerate((gone, commit.added)):
            for path in paths:
                if path not in paired:
                    alike[key(path)][side].append(path)
        moves |= {old[0]: new[0] for old, new in alike.values() if len(old) == len(new) == 1}
    return moves
