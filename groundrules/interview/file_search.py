"""Finds a repository's files by a few letters of their path, for a card's files."""

import heapq
import re
from bisect import bisect_left
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

NEW = "(new)"


class Offer(NamedTuple):
    path: str
    note: str = ""  # why it is likely, or `NEW`


class FileSearch:
    """Matches paths that hold the letters of each word of a query, in their order.

    Textual's matcher tries every way to place the letters, which is too slow here, and line mode does not load it.
    """

    def __init__(self, paths: Sequence[str]) -> None:
        self._paths = sorted(paths)

    def exists(self, path: str) -> bool:
        """Tell whether the path is one of the files, or a folder of some."""
        folder = f"{path.rstrip('/')}/"
        return self._first_from(path) == path or self._first_from(folder).startswith(folder)

    def offers(self, query: str, likely: Mapping[str, str], taken: Collection[str], limit: int) -> list[Offer]:
        """Offer the likely matches, then the best others, then the query itself as a new file.

        A whole path comes first, so that Enter never takes a look-alike for it: one that exists, or else a file name
        in a folder that does, unless it is part of another path.
        """
        query = query.strip().removeprefix("./")
        words = query.lower().split()
        best = heapq.nsmallest(limit + len(taken), _matching(self._paths, words), key=lambda path: _rank(path, words))
        found = [*_matching(likely, words), *best]
        if query:
            folder, _, name = query.rpartition("/")
            is_whole = "." in name and (not folder or self.exists(folder)) and not any(query in path for path in found)
            found = [query, *found] if is_whole or self._first_from(query) == query else [*found[: limit - 1], query]
        paths = [path for path in dict.fromkeys(found) if path not in taken or path == query][:limit]
        return [Offer(path, likely.get(path, "") if self.exists(path) else NEW) for path in paths]

    def _first_from(self, path: str) -> str:
        place = bisect_left(self._paths, path)
        return self._paths[place] if place < len(self._paths) else ""


def _matching(paths: Iterable[str], words: Sequence[str]) -> Iterable[str]:
    in_order = ("".join(f"[^{letter}]*+{letter}" for letter in map(re.escape, word)) for word in words)
    return filter(re.compile("".join(f"(?={pattern})" for pattern in in_order), re.IGNORECASE).match, paths)


def _rank(path: str, words: Sequence[str]) -> tuple[int, int]:
    """Put first the names that start with a word, then names and paths that hold it whole, and the short ones."""
    lowered = path.lower()
    name, distance = lowered[lowered.rfind("/") + 1 :], 0
    for word in words:
        distance += 4 if word not in lowered else 0 if name.startswith(word) else 1 if word in name else 2
    return distance, len(path)
