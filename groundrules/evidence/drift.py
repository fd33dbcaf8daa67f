"""Finds what has happened to a plan's files since it was written."""

import os
import posixpath
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from itertools import repeat
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from groundrules.evidence import guard
from groundrules.evidence.plan_age import Written, written
from groundrules.evidence.search import symbols
from groundrules.evidence.shared_history import SharedHistory
from groundrules.model.drift import Commit, Drift, Fate, Shift
from groundrules.system import git, git_changes, git_history
from groundrules.system.errors import FileError
from groundrules.text.patterns import lazy

_MAX_HOPS = 4
_MAX_COMPARED = 200  # untracked files, in search of one that was moved without telling git
_SHORT_ID = 7
_COMMENT = lazy(r"^[ \t]*(?://|#(?!define)|/?\*|-- ).*", re.MULTILINE)
_IDENTIFIER = lazy(r"[A-Za-z_]\w{2,}", re.ASCII)


class Watched(NamedTuple):
    """Holds a plan, and its paths. All are from the root, and may be folders."""

    plan_path: str | None
    created_at: str
    paths: Sequence[str]


def drift(root: Path, plan_path: str | None, created_at: str, paths: Sequence[str]) -> Drift:
    return drifts(root, [Watched(plan_path, created_at, paths)])[0]


def drifts(root: Path, plans: Sequence[Watched]) -> list[Drift]:
    """Compare each plan's paths with how they were when it was written."""
    root = root.resolve()
    names = [{path: name for path in plan.paths if (name := guard.inside(root, path))} for plan in plans]
    wanted = [(plan, sorted(set(own.values()))) for plan, own in zip(plans, names, strict=True) if own]
    compared: Iterator[Drift]
    try:
        compared = iter(_compared(root, wanted) if wanted else ())
    except git.GitError as error:
        compared = repeat(Drift(unchecked=(f"the history could not be read: {error}",)))
    found = []
    for plan, own in zip(plans, names, strict=True):
        each = next(compared) if own else Drift()
        outside = ["files outside the repository were not looked at"] if len(own) < len(set(plan.paths)) else []
        shifts = {path: each.shifts[name] for path, name in own.items() if name in each.shifts}
        found.append(Drift(shifts, each.since, (*outside, *each.unchecked)))
    return found


def _compared(root: Path, plans: Sequence[tuple[Watched, list[str]]]) -> list[Drift]:
    if not git.is_worktree(root) or not git.head(root):
        return [Drift(unchecked=("there is no git history to compare the files with",))] * len(plans)
    starts = written(root, [(guard.inside(root, plan.plan_path or ""), plan.created_at) for plan, _ in plans])
    dated = [(start, paths) for start, (_, paths) in zip(starts, plans, strict=True)]
    shared, is_shallow, found = SharedHistory(root, dated), git_history.is_shallow(root), []
    for start, paths in dated:
        unchecked = []
        if start is None:
            unchecked.append("nothing says when the plan was written, so only uncommitted removals were looked for")
        elif is_shallow and not shared.parents(start):
            unchecked.append("the clone is shallow, so older changes may be missed")
        found.append(Drift(_History(root, start, shared).shifts(paths), _spoken(start) if start else "", (*unchecked,)))
    return found


class _History:
    def __init__(self, root: Path, start: Written | None, shared: SharedHistory) -> None:
        self._root, self._start, self._shared = root, start, shared

    def shifts(self, paths: list[str]) -> dict[str, Shift]:
        # The plan's own commit is read too: a file may have moved while the plan lay uncommitted.
        touches = self._shared.touches(self._start) if self._start else []
        gone = [path for path in paths if not self._has(path)]
        present = sorted(set(paths) - set(gone))
        return (self._departures(gone, touches) if gone else {}) | self._changes(present, touches)

    def _touches(self, paths: list[str]) -> list[git_history.Touch]:
        before = self._shared.parents(self._start)
        return git_history.touches(self._root, paths, before, int(self._start.earliest)) if self._start else []

    def _has(self, path: str) -> bool:
        return os.path.lexists(self._root / path)

    def _departures(self, gone: list[str], touches: list[git_history.Touch]) -> dict[str, Shift]:
        staged = self._shared.staged_moves
        moves: dict[str, str] = {}
        commits: dict[str, git_history.Touch] = {}
        wanted, asked = set(gone), set(gone)
        for hop in range(_MAX_HOPS):
            for touch in reversed(self._touches(sorted(wanted)) if hop else touches):
                own = {old: new for old, new in touch.moves.items() if wanted.intersection(_with_folders(old))}
                moves, commits = moves | own, commits | dict.fromkeys(own, touch)
            moves |= {old: new for old, new in staged.items() if wanted.intersection(_with_folders(old))}
            wanted = {new for new in moves.values() if new and not self._has(new)} - asked
            asked |= wanted
            if not wanted:
                break
        moves |= self._unstaged_moves(sorted(asked))
        below: dict[str, list[str]] = defaultdict(list)
        for old in moves:
            for place in _with_folders(old):
                below[place].append(old)
        found = {}
        for path in filter(below.__contains__, gone):
            destination = self._destination(path, below[path], moves)
            causes = tuple(dict.fromkeys(_commit(commits[old]) for old in below[path] if old in commits))
            found[path] = Shift(Fate.RENAMED if destination else Fate.REMOVED, causes, destination)
        return found

    def _destination(self, path: str, files: list[str], moves: dict[str, str]) -> str:
        """Find where a path went. For a folder, that is where most of its files went."""
        places: Counter[str] = Counter()
        for old in files:
            new, rest = old, old.removeprefix(path)
            for _ in range(_MAX_HOPS + 1):
                new = moves.get(new, "") if new and not self._has(new) else new
            places[new.removesuffix(rest) if new.endswith(rest) and self._has(new) else ""] += 1
        return places.most_common(1)[0][0]

    def _unstaged_moves(self, paths: list[str]) -> dict[str, str]:
        """Match each missing file that git still expects to the untracked one with its content, or else its name."""
        missing = {path: blob for path, blob in self._shared.indexed_blobs(paths).items() if not self._has(path)}
        if not missing:
            return {}
        suffixes = {PurePosixPath(path).suffix for path in missing}
        others = [p for p in git_history.untracked_files(self._root) if PurePosixPath(p).suffix in suffixes]
        object_format = git.object_format(self._root)
        by_content, by_name = defaultdict(list), defaultdict(list)
        for place, other in enumerate(others):
            by_name[posixpath.basename(other)].append(other)
            if place < _MAX_COMPARED and (content := self._content(other)):
                by_content[git_history.blob_id(content, object_format)].append(other)
        matches = {path: by_content[blob] or by_name[posixpath.basename(path)] for path, blob in missing.items()}
        return {path: found[0] if len(found) == 1 else "" for path, found in matches.items()}

    def _changes(self, paths: list[str], touches: list[git_history.Touch]) -> dict[str, Shift]:
        if not (start := self._start):
            return {}
        # Git counts whole seconds, and a file edited before the plan may be committed after it.
        newer = {path for path in paths if (self._root / path).lstat().st_mtime > start.time}
        commits: dict[str, list[Commit]] = defaultdict(list)
        base, wanted = start.commit or "HEAD", set(paths) if start.commit else newer
        for touch in touches:
            if touch.id != start.commit and (start.commit or touch.time >= int(start.time)):
                for path in wanted.intersection(p for edit in touch.edits for p in _with_folders(edit)):
                    commits[path].append(_commit(touch))
                    base = start.commit or f"{touch.id}^"
        found = {path: Shift(Fate.CHANGED, tuple(causes)) for path, causes in commits.items()}
        texts = {path: text for path in sorted(newer | set(commits)) if (text := self._content(path)) is not None}
        for path, old in self._shared.texts(base, list(texts)).items():
            if old.split() == (new := os.fsdecode(texts[path])).split():
                found.pop(path, None)
            else:
                lost = frozenset(_IDENTIFIER.findall(_COMMENT.sub("", old))).difference(_IDENTIFIER.findall(new))
                defined = (name for name, _ in symbols.definitions(path, os.fsencode(old))) if lost else ()
                gained = frozenset(_IDENTIFIER.findall(_COMMENT.sub("", new))).difference(_IDENTIFIER.findall(old))
                found[path] = Shift(Fate.CHANGED, tuple(commits[path]), "", lost, lost.intersection(defined), gained)
        only_seeming = git_changes.filtered(self._root, [path for path, shift in found.items() if not shift.commits])
        return {path: shift for path, shift in found.items() if path not in only_seeming}

    def _content(self, path: str) -> bytes | None:
        try:
            return None if (self._root / path).is_symlink() else guard.read(self._root, path)
        except FileError:
            return None


def _with_folders(path: str) -> list[str]:
    return [path, *(path[: slash.start()] for slash in re.finditer("/", path))]


def _commit(touch: git_history.Touch) -> Commit:
    return Commit(touch.id[:_SHORT_ID], touch.subject)


def _spoken(start: Written) -> str:
    return f"commit {start.commit[:_SHORT_ID]}" if start.commit else date.fromtimestamp(start.time).isoformat()
