"""Reads the fields of a reply, in which anything may be missing or of the wrong type."""

from typing import Any

from groundrules.model.draft import Rejected
from groundrules.text.display import visible

MAX_ENTRIES = 300

_WIDTH = 1500


def plain(text: str) -> str:
    """Put text on one line, masked and with control characters spelled out, since it may end up in a file."""
    line = visible(" ".join(text.split()))
    return line if len(line) <= _WIDTH else f"{line[:_WIDTH]}…"


class Entry:
    """One object of a reply. A value that cannot be used reads as absent, and is added to `rejected`."""

    def __init__(self, data: dict[str, Any], name: str, rejected: list[Rejected]) -> None:
        self.data, self.name, self.rejected = data, name, rejected

    def reject(self, subject: str, why: str) -> None:
        self.rejected.append(Rejected(plain(subject), plain(why)))

    def text(self, key: str) -> str:
        return plain(self._value(key, str) or "")

    def texts(self, key: str) -> list[str]:
        return list(dict.fromkeys(filter(None, map(plain, self._items(key, str)))))

    def numbers(self, key: str) -> list[int]:
        return list(dict.fromkeys(self._items(key, int)))

    def entry(self, key: str) -> "Entry | None":
        return Entry(data, self._path(key), self.rejected) if (data := self._value(key, dict)) else None

    def entries(self, key: str) -> list["Entry"]:
        """Give a list's objects. One of the wrong type is left empty, so that the others keep their places."""
        found = []
        for place, item in enumerate(self._items(key, object), 1):
            found.append(Entry(item if isinstance(item, dict) else {}, f"{self._path(key)} {place}", self.rejected))
        return found

    def _path(self, key: str) -> str:
        return f"{self.name}, {key}" if self.name else key

    def _value(self, key: str, kind: type) -> Any:
        if (value := self.data.get(key)) is None or isinstance(value, kind):
            return value
        self.reject(self._path(key), "in the wrong shape")
        return None

    def _items(self, key: str, kind: type) -> list[Any]:
        items = self._value(key, list) or []
        if len(items) > MAX_ENTRIES:
            self.reject(self._path(key), f"more than {MAX_ENTRIES} entries")
        fitting = [item for item in items[:MAX_ENTRIES] if isinstance(item, kind)]
        if len(fitting) < len(items[:MAX_ENTRIES]):
            self.reject(self._path(key), "in the wrong shape")
        return fitting
