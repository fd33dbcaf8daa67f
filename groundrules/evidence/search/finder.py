"""Answers questions about the code of one worktree. Nothing is read before the first question."""

import re
import sqlite3
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property, lru_cache
from itertools import islice
from pathlib import Path
from typing import TypeVar

from groundrules.evidence.listing import list_files
from groundrules.evidence.search import coverage, likelihood, usage, words
from groundrules.evidence.search.entries import FLAG, contents
from groundrules.evidence.search.history import History
from groundrules.evidence.search.index import Index
from groundrules.evidence.search.ranking import Ranker
from groundrules.model.code import Related, Search
from groundrules.model.evidence import Citation
from groundrules.system.state import StateDirectory, state_home

T = TypeVar("T")

INDEX_NAME = "search.sqlite"
MAX_FILES_READ = 200

_NO_DAMAGE = ("SQLITE_BUSY", "SQLITE_FULL", "SQLITE_READONLY", "SQLITE_CANTOPEN", "SQLITE_IOERR")


def open_search(root: Path) -> Search:
    return Finder(root)


class Finder:
    def __init__(self, root: Path) -> None:
        self._root = root
        self._ranker: Ranker | None = None
        self._remembered = lru_cache(maxsize=4096)(self._ask)

    @cached_property
    def files(self) -> Sequence[str]:
        return list_files(self._root)[0]

    def about(self, text: str, limit: int = 10) -> list[Related]:
        return list(self._remembered(Ranker.about, text, limit))

    def likely(self, text: str, hidden: frozenset[str]) -> list[Related]:
        return list(self._remembered(_likely, text, hidden))

    def users(self, name: str, home: str) -> list[Related]:
        return list(self._remembered(_users, name, home))

    def importers(self, path: str) -> list[Related]:
        return list(self._remembered(_importers, path))

    def tests_of(self, paths: Sequence[str], limit: int = 4) -> list[Related]:
        return list(self._remembered(_tests_of, tuple(paths), limit))

    def definitions(self, name: str) -> list[Citation]:
        return list(self._remembered(_definitions, name))

    def mentions(self, name: str, limit: int = 3) -> list[Citation]:
        return list(self._remembered(_mentions, name, limit))

    def _ask(self, question: Callable[..., T], *arguments: object) -> T:
        """Put a question to the index, and build it again if it turns out to be damaged, which any read may show."""
        state = StateDirectory.of(self._root)
        location = state.path / INDEX_NAME
        for _ in range(2):
            try:
                self._ranker = self._ranker or self._open(_prepared(location))
                return question(self._ranker, *arguments)
            except (sqlite3.DatabaseError, OSError) as error:
                self._ranker = None
                if isinstance(error, OSError) or getattr(error, "sqlite_errorname", "").startswith(_NO_DAMAGE):
                    break
                state.shelve(INDEX_NAME, f"{location} cannot be used ({error}) and is built again")
        self._ranker = self._open(":memory:")
        return question(self._ranker, *arguments)

    def _open(self, location: Path | str) -> Ranker:
        with ThreadPoolExecutor(1) as pool:  # git reads the history in its own process while we read the files
            history = pool.submit(History, self._root)
            return Ranker(Index(location, self._root, self.files), history.result())


def _prepared(location: Path) -> Path:
    state_home().mkdir(mode=0o700, parents=True, exist_ok=True)
    location.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    return location


def _likely(ranker: Ranker, text: str, hidden: frozenset[str]) -> list[Related]:
    return likelihood.likely(ranker.without(hidden), text)


def _users(ranker: Ranker, name: str, home: str) -> list[Related]:
    return list(usage.of_name(ranker.index, name, home))


def _importers(ranker: Ranker, path: str) -> list[Related]:
    return list(usage.of_file(ranker.index, path))


def _tests_of(ranker: Ranker, paths: Sequence[str], limit: int) -> list[Related]:
    return coverage.tests_of(ranker.index, paths)[:limit]


def _definitions(ranker: Ranker, name: str) -> list[Citation]:
    return ranker.index.definitions(name) if words.identifiers(name) == [name] else []


def _mentions(ranker: Ranker, name: str, limit: int) -> list[Citation]:
    """Return the first line in each file. Only the files that the index points to are opened, for the line's number."""
    pieces = [name] if FLAG.fullmatch(name.encode(errors="replace")) else words.identifiers(name)[:20]
    if not pieces:
        return []
    edge = rb"[\w-]" if name.startswith("-") else rb"\w"
    literal = re.escape(name.encode(errors="replace"))
    pattern = re.compile(rb"%b(?<!%b%b)(?!%b)" % (literal, edge, literal, edge))
    paths = [file.path for file in ranker.index.spelling(pieces)[:MAX_FILES_READ]]
    found = (
        Citation(path, data.count(b"\n", 0, match.start()) + 1)
        for path, data in contents(ranker.index.root, paths)
        if (match := pattern.search(data))
    )
    return list(islice(found, limit))
