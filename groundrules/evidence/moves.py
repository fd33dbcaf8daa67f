"""Asks git which files are gone, and where they have moved to."""

import functools
import os
import posixpath
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable
from itertools import islice
from pathlib import Path

from groundrules.system import git, git_history

MAX_HOPS = 4
MAX_COMMITS = 20  # searched for renames in one hop; what older ones moved counts as removed
FEW_PATHS = 25  # git lists every removal sooner than it matches more paths than these
LONG_HISTORY = 5  # commits

_STAGED = ""  # in the place of a commit


class Moves:
    """Walks the history at most twice: for the paths that it is first asked about, and then for all.

    A history that cannot be read has no moves. The scan names the cause.
    """

    def __init__(self, root: Path) -> None:
        self._root, self._is_readable = root, git.is_worktree(root)
        self._asked: set[str] = set()
        self._has_all = False
        self._removed: dict[str, str] = {}  # each file with the last commit that took it away, the latest first
        self._sorted: list[str] = []
        self._renames = functools.cache(self._read_renames)

    def look_up(self, paths: Iterable[str]) -> None:
        """Read what became of these files and folders. Asking for all that matter at once saves the second walk."""
        if wanted := set(paths) - self._asked:
            self._read([] if self._asked or len(wanted) > FEW_PATHS else sorted(wanted))

    def _read(self, paths: list[str]) -> None:
        """Read the removals at or below the paths. Without paths, read all."""
        if self._has_all or not self._is_readable:
            return
        self._has_all = not paths
        try:
            committed = git_history.removals(self._root, paths)
        except git.GitError:
            self._is_readable = False
            return
        staged = dict.fromkeys(self._renames(_STAGED), _STAGED)
        self._removed = staged | committed | staged
        self._sorted = sorted(self._removed)
        self._asked.update(paths, committed)

    @functools.cached_property
    def is_whole(self) -> bool:
        """Whether the history is long enough to show that a path was never here."""
        try:
            latest = git_history.latest_ids(self._root, "HEAD", LONG_HISTORY) if self._is_readable else []
            return len(latest) == LONG_HISTORY and not git_history.is_shallow(self._root)
        except git.GitError:
            return False

    def removed(self, path: str) -> list[str]:
        """List the files at or below the path that git saw go."""
        self.look_up([path])
        below = self._sorted[bisect_left(self._sorted, f"{path}/") : bisect_left(self._sorted, f"{path}0")]
        return [path, *below] if path in self._removed else below

    def all_removed(self) -> list[str]:
        """List every file that git saw go."""
        self._read([])
        return self._sorted

    def follow(self, paths: Iterable[str]) -> dict[str, str]:
        """Map each of these files that git saw go to where it is now, or to nothing."""
        found = {path: path for path in paths}
        for _ in range(MAX_HOPS):
            steps = self._steps({at for at in found.values() if at and not self._exists(at)})
            found = {path: steps.get(at, at) for path, at in found.items()}
        return {path: at if self._exists(at) else "" for path, at in found.items() if path in self._removed}

    def destination(self, path: str) -> str:
        """Return where a file is now, or where most of a folder's last files are."""
        gone = set(self.removed(path))
        last = next((commit for old, commit in self._removed.items() if old in gone), None)
        rests = [
            (old.removeprefix(path), new)
            for old, new in self.follow(old for old in sorted(gone) if self._removed[old] == last).items()
        ]
        places = Counter(new.removesuffix(rest) if new.endswith(rest) else "" for rest, new in rests)
        place = max(places, key=places.__getitem__, default="")
        is_scattered = 2 * places[place] <= sum(bool(new) for _, new in rests)
        # One file of many that was put among others is no move of the folder.
        is_stray = places[place] == 1 < len(gone) and any(islice((self._root / place).glob("*"), 1, 2))
        return "" if is_scattered or is_stray else place

    def _steps(self, gone: set[str]) -> dict[str, str]:
        self.look_up(gone)
        known = {path: commit for path, commit in self._removed.items() if path in gone} if gone else {}
        read = list(dict.fromkeys(known.values()))[:MAX_COMMITS]
        steps = {path: self._renames(commit).get(path, "") for path, commit in known.items() if commit in read}
        return dict.fromkeys(gone, "") | {old: self._nearest(old, new) for old, new in steps.items()}

    def _nearest(self, old: str, new: str) -> str:
        """Prefer the file that has the new name in the old folder. Git may take an archived copy for the move."""
        beside = posixpath.join(posixpath.dirname(old), posixpath.basename(new))
        is_new_suffix = posixpath.splitext(beside)[0] == posixpath.splitext(old)[0]
        return beside if is_new_suffix and self._exists(beside) else new

    def _exists(self, path: str) -> bool:
        return bool(path) and os.path.lexists(self._root / path)

    def _read_renames(self, commit: str) -> dict[str, str]:
        try:
            return git_history.moves(self._root, commit) if commit else git_history.staged_moves(self._root)
        except git.GitError:  # a partial clone lacks a file
            return {}
