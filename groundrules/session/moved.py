"""Has the state folder follow a repository that was renamed or moved.

Nothing is written in the repository to recognise it by. Its files keep their times through a move, so those serve.
"""

import contextlib
import os
from pathlib import Path
from typing import Any, NamedTuple

from groundrules.system.state import StateDirectory, StateError, notices, text_of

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
        if (own := _place(state.path)) and own.is_like(times):
            return
        for file in sorted(state.path.parent.glob(f"*/{_FILE}")):
            place = _place(file.parent)
            if place and place.is_like(times) and not place.is_like(_times(Path(place.root))):
                if state.path.exists():
                    kept = StateDirectory(state.path.parent).set_aside(state.path.name)
                    notices.append(f"what was stored for an earlier folder of this name is kept in {kept}")
                file.parent.rename(state.path)
                return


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
