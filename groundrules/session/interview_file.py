"""Reads and saves the file of an unfinished interview, which two instances may have open at once."""

import os
from pathlib import Path
from typing import Any

from groundrules.session.unfinished import Unfinished
from groundrules.system.state import StateDirectory, notices

_TYPED = ("answers", "pending", "edits")


class InterviewFile:
    """Saves only what this instance changed. Where both changed one answer, the other's is kept aside."""

    def __init__(self, state: StateDirectory, name: str) -> None:
        self._state, self._name = state, name
        self._base = Unfinished().dump()  # as this instance last had it

    def resume(self) -> Unfinished:
        found = self._load()
        self._base = found.dump()
        return found

    def save(self, unfinished: Unfinished) -> None:
        mine = unfinished.dump()
        if unfinished.holds_work or os.path.lexists(self._state.path / self._name):
            with self._state.locked():
                self._merge(mine, self._load().dump())
        self._base = mine

    def bring_back(self, earlier: Unfinished) -> None:
        """Add the answers of an interview that had ended. Where there are newer ones, the earlier are kept aside."""
        with self._state.locked():
            now, then = self._load().dump(), earlier.dump()
            if clashes := [n for part in _TYPED for n, value in then[part].items() if now[part].get(n, value) != value]:
                self._state.save(self._name, then)
                kept = self._state.keep_copy(self._name)
                notices.append(f"you have answered {', '.join(clashes)} again since; the earlier answer is in {kept}")
            self._state.save(self._name, then | {part: then[part] | now[part] for part in _TYPED})

    def set_aside(self) -> Path:
        self._base = Unfinished().dump()
        return self._state.set_aside(self._name)

    def keep_copy(self) -> Path:
        return self._state.keep_copy(self._name)

    def _load(self) -> Unfinished:
        return self._state.salvage(self._name, Unfinished.parse) or Unfinished()

    def _merge(self, mine: dict[str, Any], theirs: dict[str, Any]) -> None:
        merged, clashes = mine | {"extra": mine["extra"].copy()}, set()
        merged["extra"] += (name for name in theirs["extra"] if name not in (*mine["extra"], *self._base["extra"]))
        for part in _TYPED:
            base, own, other = self._base[part], mine[part], theirs[part]
            changed = {name: value for name, value in own.items() if value != base.get(name)}
            news = {name: value for name, value in other.items() if value != base.get(name)}
            # What the other took out of `pending`, it has entered.
            still = {name: value for name, value in own.items() if part != "pending" or name in other}
            merged[part] = still | news | changed
            clashes |= {name for name in changed.keys() & news.keys() if changed[name] != news[name]}
        if clashes:
            kept = self._state.keep_copy(self._name)
            notices.append(f"another groundrules answered {', '.join(sorted(clashes))} too; its answer is in {kept}")
        if any(merged[part] for part in _TYPED):
            self._state.save(self._name, merged)
        else:
            self._state.remove(self._name)
