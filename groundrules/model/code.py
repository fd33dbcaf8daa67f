"""Defines what the source code can tell about a piece of work."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from groundrules.model.evidence import Citation


class Related(NamedTuple):
    path: str
    line: int
    why: str
    score: float = 0.0  # from 0 to 1, where the best match has 1
    is_sure: bool = False  # the text gives its path, outside any pasted output, or calls for a change to it
    tied_to: str = ""  # the other file that `why` speaks of

    @property
    def citation(self) -> Citation:
        return Citation(self.path, self.line)


class StoreOrEntryPoint(NamedTuple):
    """A place where the project keeps data, or where its behaviour is set off."""

    key: str  # short and stable: it is stored as an answer
    label: str
    citation: Citation
    paths: tuple[str, ...] = ()  # the files and folders that belong to it


class Search(Protocol):
    """The worktree as it was when the search was opened. The same call gives the same result."""

    @property
    def files(self) -> Sequence[str]: ...

    def about(self, text: str, limit: int = 10) -> list[Related]:
        """Return the files that work on `text` would change, best first."""

    def likely(self, text: str, hidden: frozenset[str]) -> list[Related]:
        """Return those files and the ones tied to them, each with the likelihood that it changes as its score.

        The hidden files play no part: a ticket in the repository would be its own best match.
        """

    def users(self, name: str, home: str) -> list[Related]:
        """Find every other file that uses the name which `home` defines. `home` is empty where it is not known."""

    def importers(self, path: str) -> list[Related]:
        """Find every file that imports this one, or spells out its path."""

    def tests_of(self, paths: Sequence[str], limit: int = 4) -> list[Related]:
        """Return the test files that cover `paths`, best first."""

    def definitions(self, name: str) -> list[Citation]:
        """Find where a function, class, type or constant of exactly this name is defined."""

    def mentions(self, name: str, limit: int = 3) -> list[Citation]:
        """Find where exactly this identifier or flag occurs."""
