"""Asks git where paths that are gone have moved to."""

import posixpath
from collections import Counter

from groundrules.evidence.repository import Repository
from groundrules.system import git, git_history

MAX_PATHS = 100
MAX_HOPS = 4
LONG_HISTORY = 50  # commits


class Moves:
    def __init__(self, repository: Repository, paths: list[str]) -> None:
        self._repository = repository
        self._renames: dict[str, str] = {}  # an empty destination for a deletion
        self.is_whole = False  # the history is long enough to show that a path was never here
        wanted = sorted(set(paths))[:MAX_PATHS]
        try:
            if wanted and repository.has_git:
                self._renames = git.staged_moves(repository.root)
                head = git.head(repository.root)
                is_long = (
                    bool(head) and len(git_history.latest_ids(repository.root, head, LONG_HISTORY)) == LONG_HISTORY
                )
                self.is_whole = is_long and len(set(paths)) <= MAX_PATHS and not git_history.is_shallow(repository.root)
            for _ in range(MAX_HOPS if repository.has_git else 0):
                found = git.past_moves(repository.root, wanted) if wanted else {}
                self._renames = found | self._renames
                moved = (
                    new for old, new in self._renames.items() if new and any(_is_within(old, path) for path in wanted)
                )
                wanted = [new for new in moved if not repository.has(new) and new not in self._renames][:MAX_PATHS]
        except git.GitError:
            self.is_whole = False  # a history that cannot be read is named by the scan, and only costs the fixes

    def once_existed(self, path: str) -> bool:
        return any(_is_within(old, path) for old in self._renames) or path in self._repository.files

    def destination(self, path: str) -> str:
        if final := self._follow(path):
            return final
        folders: Counter[str] = Counter()
        for old in (old for old in self._renames if old.startswith(f"{path}/")):
            rest, new = old.removeprefix(path), self._follow(old)
            folders[new.removesuffix(rest) if new.endswith(rest) else ""] += 1
        if folders:
            return folders.most_common(1)[0][0]
        is_unstaged = path in self._repository.files  # moved without telling git
        return self.namesake(path) if is_unstaged else ""

    def namesake(self, path: str) -> str:
        """Return the only file of that name, unless git saw the path deleted."""
        found = [*filter(self._repository.has, self._repository.ending_in(f"/{posixpath.basename(path)}"))]
        return found[0] if len(found) == 1 and path not in self._renames else ""

    def _follow(self, path: str) -> str:
        for _ in range(MAX_HOPS + 1):
            path = self._renames.get(path, "")
            if self._repository.has(path):
                return path
        return ""


def _is_within(path: str, place: str) -> bool:
    return path == place or path.startswith(f"{place}/")
