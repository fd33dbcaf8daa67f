"""Finds what a file's text refers to, as loosely as people write it."""

import functools
import os
import posixpath
import re
from collections.abc import Iterator
from itertools import accumulate

from groundrules.evidence.check.mentions import Page
from groundrules.evidence.moves import Moves
from groundrules.evidence.place import Place
from groundrules.evidence.repository import Repository
from groundrules.text.patterns import lazy

NEVER_EXISTED = "The history has never had it."
FIXTURES = lazy("fixtures?/|testdata/")


class Lookup:
    def __init__(self, repository: Repository) -> None:
        self.repository, self.moves = repository, Moves(repository.root)

    def places(self, page: Page, path: str) -> list[str]:
        """Return where a path may be meant from, likeliest first. None if it leaves the repository."""
        beside = posixpath.dirname(page.path)
        bases = (".",) if path.startswith("/") else (beside if ".." in path else page.folder, beside, ".")
        places = [posixpath.normpath(posixpath.join(base, path.lstrip("/"))) for base in bases]
        inside = [place for place in dict.fromkeys(places) if not place.startswith("..")]
        return inside if places[0] in inside else []

    def exists(self, path: str) -> bool:
        """Tell whether the path is there. What a submodule or a sparse checkout may be hiding counts as there."""
        return os.path.lexists(f"{self.repository.root}/{path}") or self.may_be_hidden(path)

    def may_be_hidden(self, path: str) -> bool:
        """Tell whether the path leads into a submodule, also by a link, or out of a sparse checkout."""
        root = self.repository.root
        path = self.repository.real_name(path) if self.repository.has(".gitmodules") else path  # it is slow
        folders = accumulate(path.split("/")[:-1], posixpath.join)
        in_submodule = any(self.repository.has(folder) and os.path.isdir(f"{root}/{folder}") for folder in folders)
        left_out = self.repository.not_checked_out
        return in_submodule or bool(left_out and not left_out.isdisjoint([path, *self.repository.under(path)[:1]]))

    def once_existed(self, path: str) -> bool:
        return bool(self.moves.removed(path)) or path in self.repository.files

    def never_existed(self, path: str) -> bool:
        """Tell whether a history that is long enough to show it has never had the path."""
        return not self.once_existed(path) and self.moves.is_whole

    def destination(self, path: str) -> str:
        """Return where a path that is gone went, also if it was moved without telling git."""
        return self.moves.destination(path) or (self.namesake(path) if path in self.repository.files else "")

    def namesake(self, path: str) -> str:
        """Return the only file of that name. If git saw the path deleted, that file must be below its folder."""
        found = [*filter(self.repository.has, self._by_name.get(posixpath.basename(path), ()))]
        if len(found) != 1 or "/" not in found[0]:
            return ""
        return found[0] if found[0].startswith(f"{posixpath.dirname(path)}/") or not self.moves.removed(path) else ""

    def ends_a_path(self, path: str) -> bool:
        """Tell whether some file's path ends so.

        Files are often named from a folder that the text has set, or without their suffix.
        """
        tail = "/" + path.strip("/")
        if tail.endswith(".js") and f"{tail[:-3]}.ts" in self._all_paths:
            return True  # TypeScript is imported by the name of its output
        is_deleted = f"\n{tail}\n" in self._all_paths and not self.exists(tail[1:])  # still in git's index
        return not is_deleted and any(tail + end in self._all_paths for end in ("/" if path.endswith("/") else "\n/."))

    def completed(self, page: Page, path: str) -> str:
        """Return the whole path of a diagram's entry, since a diagram may start below the root."""
        parent = posixpath.dirname(path)
        if not parent:
            return next(iter(self.places(page, path)), path)
        if self.exists(f"{page.folder}/{parent}"):
            return posixpath.normpath(f"{page.folder}/{path}")
        above = [] if self.exists(parent) else re.findall(rf"(?m)^/(.*/){re.escape(parent)}/", self._all_paths)
        return next((folder for folder in above if not FIXTURES.search(folder)), "") + path

    def named(self, pattern: str) -> list[str]:
        """Return the files, at any depth, whose name matches. Test fixtures are other projects."""
        paths = (path for name in filter(re.compile(pattern).fullmatch, self._by_name) for path in self._by_name[name])
        return [path for path in paths if not FIXTURES.search(path)]

    def texts(self, pattern: str) -> list[str]:
        return [self.repository.text(path) for path in self.named(pattern)]

    def workflows(self) -> Iterator[str]:
        return map(self.repository.text, self.repository.under(".github/workflows"))

    def mentions(self, pattern: str, words: str) -> bool:
        """Tell whether a file whose name matches holds the words, or may do so because it cannot be read."""
        return any(words in text for text in self.texts(pattern)) or not self.has_read(pattern)

    def has_read(self, pattern: str) -> bool:
        return all(map(Place(self.repository, ".", ()).was_read, self.named(pattern)))

    @functools.cached_property
    def _all_paths(self) -> str:
        return "\n/" + "\n/".join(self.repository.files) + "\n"

    @functools.cached_property
    def _by_name(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for path in self.repository.files:
            found.setdefault(path.rpartition("/")[2], []).append(path)
        return found
