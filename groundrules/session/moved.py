"""Has the state folder follow a repository that was renamed or moved.

Nothing is written in the repository to recognise it by. Its files keep their times through a move, so those serve.
"""

import contextlib
import os
import shutil
import time
from pathlib import Path
from typing import Any, NamedTuple

from groundrules.changes import disk
from groundrules.changes.entry import JournalEntry
from groundrules.changes.journal import UNDO_FOLDER
from groundrules.system.errors import GroundrulesError
from groundrules.system.state import StateDirectory, StateError, text_of

_FILE = "place.json"
_MOST_FILES = 40


class _Place(NamedTuple):
    root: str
    times: list[str]

    def is_like(self, times: list[str]) -> bool:
        shared = set(self.times).intersection(times)
        return bool(shared) and len(shared) * 2 >= len(self.times)


def remember(root: Path) -> None:
    """Note where the repository is, if anything is stored for it."""
    state = StateDirectory.of(root)
    with contextlib.suppress(OSError):
        place = _Place(str(root), _times(root))
        if place.times and state.path.is_dir() and state.salvage(_FILE, _parse) != place:
            state.save(_FILE, place._asdict())


def follow(root: Path) -> None:
    """Take over what was stored for this repository at a place where it no longer is."""
    state, times = StateDirectory.of(root), _times(root)
    with contextlib.suppress(OSError):
        own = _place(state.path)
        if state.path.is_dir() and (own is None or own.is_like(times)):
            return
        others = (folder for folder in sorted(state.path.parent.iterdir()) if folder != state.path)
        if found := next((folder for folder in others if _has_moved(folder, root, times)), None):
            if own:
                StateDirectory(state.path.parent).set_aside(state.path.name)
            found.rename(state.path)
        elif own and any(each.startswith(".git ") for each in own.times) and any(state.path.glob(f"{UNDO_FOLDER}/*")):
            # This is a new clone. The earlier one may have been renamed, and may yet come for its undo data.
            earlier = state.path.with_name(f"{state.path.name}.kept-{time.time_ns()}")
            shutil.copytree(state.path, earlier, ignore=shutil.ignore_patterns("search*"))


def _has_moved(folder: Path, root: Path, times: list[str]) -> bool:
    """Tell whether a state folder's repository is now at `root`: by its files' times, or by holding its last write."""
    place = _place(folder)
    if place and place.is_like(times):
        return not place.is_like(_times(Path(place.root)))
    # Without a note of its place, the folder's own name tells whether it was one of this folder's neighbours.
    old = Path(place.root) if place else root.parent / folder.name.rpartition("-")[0]
    if os.path.lexists(old) or StateDirectory.of(old).path != folder:
        return False
    with contextlib.suppress(GroundrulesError):
        last = max(folder.glob(f"{UNDO_FOLDER}/*.json"), default=None)
        if entry := last and StateDirectory(last.parent).load(last.name, JournalEntry.parse):
            return all(disk.read(root, change.path) == change.after for change in entry.changes)
    return False


def _times(root: Path) -> list[str]:
    """List the time of a file that git writes only once; where there is none, those of the folder's own files."""
    with contextlib.suppress(OSError):
        return [f".git {os.stat(root / '.git' / 'description').st_mtime_ns}"]
    with contextlib.suppress(OSError):
        names = sorted(os.listdir(root))[:_MOST_FILES]
        return [f"{name} {os.lstat(root / name).st_mtime_ns}" for name in names]
    return []


def _place(folder: Path) -> _Place | None:
    with contextlib.suppress(StateError):
        return StateDirectory(folder).load(_FILE, _parse)
    return None


def _parse(data: dict[str, Any]) -> _Place:
    return _Place(text_of(data["root"]), [*map(text_of, data["times"])])
