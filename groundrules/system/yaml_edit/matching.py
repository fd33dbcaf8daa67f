"""Works out which loaded value stands for which wanted one."""

import re
from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Sequence
from typing import Any, NamedTuple

from groundrules.system.yaml import Scalar, line_of
from groundrules.system.yaml_edit.outline import Node

_ALIKE = 0.5
_ALIKE_DESPITE_NAMES = 0.85


class Step(NamedTuple):
    """Holds one entry of the revised collection. `source` is its index among the old ones, or None if it is new."""

    source: int | None
    key: str | None
    old: Any
    new: Any


def same(loaded: Any, wanted: Any) -> bool:
    if isinstance(wanted, dict):
        return (
            isinstance(loaded, dict)
            and len(loaded) == len(wanted)
            and all(str(key) in loaded and same(loaded[str(key)], value) for key, value in wanted.items())
        )
    if isinstance(wanted, list | tuple):
        return isinstance(loaded, list) and len(loaded) == len(wanted) and all(map(same, loaded, wanted))
    if wanted is None or isinstance(wanted, str):
        return bool(loaded == wanted)
    spelled = str(wanted)
    return isinstance(loaded, Scalar) and loaded.bare and loaded in (spelled, spelled.lower(), spelled.upper())


def first_difference(loaded: Any, wanted: Any) -> int | None:
    """Return the line of the innermost key under which the two differ."""
    if isinstance(loaded, dict) and isinstance(wanted, dict):
        key = next((key for key in loaded if key not in wanted or not same(loaded[key], wanted[key])), None)
        return first_difference(loaded.get(key), wanted.get(key)) or line_of(key or next(iter(loaded), None))
    if isinstance(loaded, list) and isinstance(wanted, list | tuple):
        return next((first_difference(*pair) for pair in zip(loaded, wanted, strict=False) if not same(*pair)), None)
    return line_of(loaded)


def can_keep(node: Node, wanted: Any) -> bool:
    """Tell whether the collection can be edited entry by entry."""
    kinds = dict if node.kind == "mapping" else (list, tuple)
    return bool(node.entries) and isinstance(wanted, kinds) and bool(wanted)


def steps(node: Node, loaded: Any, wanted: Any) -> list[Step]:
    if node.kind == "mapping":
        return _mapping_steps([entry.key for entry in node.entries], loaded, {str(k): v for k, v in wanted.items()})
    sources = _Pairing(loaded, wanted).sources()
    return [Step(at, None, None if at is None else loaded[at], item) for at, item in zip(sources, wanted, strict=True)]


def _mapping_steps(keys: list[str | None], loaded: dict[str, Any], wanted: dict[str, Any]) -> list[Step]:
    written = set(keys)
    # Without its `<<` a mapping can lose an inherited key; the other inherited keys are then written out.
    inherits = all(key in wanted for key in loaded if key not in written)
    added: dict[str | None, list[Step]] = defaultdict(list)
    previous = "<<" if keys[0] == "<<" and inherits else None
    for name, value in wanted.items():
        if name in written:
            previous = name
        elif not (inherits and name in loaded and same(loaded[name], value)):
            added[previous].append(Step(None, name, None, value))
    found = added[None]
    for index, key in enumerate(keys):
        if key == "<<" and inherits:
            found += [Step(index, key, None, None), *added.pop(key, [])]
        elif key in wanted:
            found += [Step(index, key, loaded[key], wanted[key]), *added[key]]
    return found


class _Pairing:
    def __init__(self, old: Sequence[Any], new: Sequence[Any]) -> None:
        self._old, self._new = old, new
        self._sources: dict[int, int] = {}
        self._free = dict.fromkeys(range(len(old)))

    def sources(self) -> list[int | None]:
        self._by_equal_ends()
        self._by(lambda item: _name(item, "id"))
        self._by(_fingerprint)
        self._by(lambda item: _name(item, "num"))
        self._by_likeness()
        self._by_place()
        return [self._sources.get(index) for index in range(len(self._new))]

    def _pair(self, new: int, old: int) -> None:
        self._sources[new] = old
        del self._free[old]

    def _unpaired(self) -> list[int]:
        return [index for index in range(len(self._new)) if index not in self._sources]

    def _by_equal_ends(self) -> None:
        """Of several equal items, this finds the one that went."""
        old, new = range(len(self._old)), range(len(self._new))
        for pairs in (zip(new, old, strict=False), zip(reversed(new), reversed(old), strict=False)):
            for at, source in pairs:
                if at in self._sources or source not in self._free or not same(self._old[source], self._new[at]):
                    break
                self._pair(at, source)

    def _by(self, identity: Callable[[Any], Hashable]) -> None:
        owners: dict[Hashable, deque[int]] = defaultdict(deque)
        for source in self._free:
            owners[identity(self._old[source])].append(source)
        for at in self._unpaired():
            name = identity(self._new[at])
            if name is not None and owners[name] and not _differ_in("id", self._old[owners[name][0]], self._new[at]):
                self._pair(at, owners[name].popleft())

    def _by_likeness(self) -> None:
        old_words = {source: _words(self._old[source]) for source in self._free}
        scored = []
        for at in self._unpaired():
            words = _words(self._new[at])
            for source, others in old_words.items():
                shared = len(words & others)
                likeness = shared / (len(words) + len(others) - shared or 1)
                if likeness >= _ALIKE_DESPITE_NAMES or (likeness >= _ALIKE and not self._are_strangers(source, at)):
                    scored.append((-likeness, abs(at - source), at, source))
        for _, _, at, source in sorted(scored):
            if at not in self._sources and source in self._free:
                self._pair(at, source)

    def _by_place(self) -> None:
        for at in self._unpaired():
            before = self._sources.get(at - 1) if at else -1
            if before is not None and before + 1 in self._free and not self._are_strangers(before + 1, at):
                self._pair(at, before + 1)

    def _are_strangers(self, source: int, at: int) -> bool:
        return any(_differ_in(key, self._old[source], self._new[at]) for key in ("id", "num"))


def _name(item: Any, key: str) -> Hashable:
    return _fingerprint(item[key]) if isinstance(item, dict) and item.get(key) not in (None, "") else None


def _differ_in(key: str, old: Any, new: Any) -> bool:
    names = _name(old, key), _name(new, key)
    return None not in names and names[0] != names[1]


def _fingerprint(value: Any) -> Hashable:
    if isinstance(value, dict):
        return frozenset((str(key), _fingerprint(item)) for key, item in value.items())
    if isinstance(value, list | tuple):
        return tuple(map(_fingerprint, value))
    return value if isinstance(value, str) else str(value).lower()


def _words(value: Any) -> set[str]:
    if isinstance(value, dict | list | tuple):
        return set().union(*map(_words, value.values() if isinstance(value, dict) else value))
    return set(re.findall(r"\w+", str(value).lower()))
