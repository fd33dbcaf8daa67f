"""Keeps the index: an SQLite full-text table of the files, brought up to date when it is opened."""

import copy
import math
import os
import sqlite3
import weakref
import zlib
from collections.abc import Collection, Sequence
from functools import cached_property, lru_cache
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from groundrules.evidence.kinds import subject_of
from groundrules.evidence.languages import languages
from groundrules.evidence.search.entries import BANDS
from groundrules.evidence.search.workers import read_batches
from groundrules.model.evidence import Citation
from groundrules.system.errors import UsageError

# Raise it whenever the schema changes, or what `entries` makes of a file. A change in banks/languages needs none.
VERSION = 5
WAIT_SECONDS = 120

_NO_FTS5 = "this Python's SQLite lacks FTS5, which the code search needs; install groundrules with another Python"
_BANDS = [f"band{number}" for number in range(BANDS)]
_COLUMNS = [*_BANDS, "names", "defined", "defined_at", "defined_stems", "path_stems"]
_SCHEMA = (
    "CREATE TABLE files (id INTEGER PRIMARY KEY AUTOINCREMENT, path, stamp, kind, length, subject)",
    f"""CREATE VIRTUAL TABLE texts USING fts5(
        {", ".join(_BANDS)}, names, defined, defined_at UNINDEXED, defined_stems, path_stems,
        detail=column, columnsize=0, tokenize="ascii tokenchars '_-'")""",
    "CREATE VIRTUAL TABLE postings USING fts5vocab(texts, instance)",
    f"PRAGMA user_version = {VERSION}",
)


class File(NamedTuple):
    path: str
    kind: int
    length: int
    subject: str


class Postings(NamedTuple):
    """The files that hold a term, by where they hold it."""

    bands: list[list[int]]
    names: list[int]
    defined: list[int]
    defined_stems: list[int]
    path_stems: list[int]


class Index:
    def __init__(self, location: Path | str, root: Path, paths: Sequence[str]) -> None:
        self.root = root
        self.files: dict[int, File] = {}
        self._whole: Index | None = None  # which closes the database when it goes
        self.database = sqlite3.connect(location, timeout=WAIT_SECONDS, isolation_level=None, check_same_thread=False)
        weakref.finalize(self, self.database.close)
        self.database.execute("PRAGMA synchronous = OFF")  # a damaged index is simply built again
        try:
            with self.database:
                self.database.execute("BEGIN IMMEDIATE")  # a second process waits here, then finds the work done
                self._create_tables()
                self._refresh(paths)
        except sqlite3.OperationalError as error:
            if str(error).startswith("no such module"):
                raise UsageError(_NO_FTS5) from None
            raise
        self._list_files()

    def without(self, paths: Collection[str]) -> "Index":
        """Return the same index, as if these files were not there."""
        other = copy.copy(self)
        other.files, other._whole = {n: file for n, file in self.files.items() if file.path not in paths}, self
        other.__dict__.pop("by_subject", None)
        other._list_files()
        return other

    def _list_files(self) -> None:
        self.postings = lru_cache(maxsize=512)(self._postings)
        self._known = {str(number): number for number in self.files}  # quicker than `int`, and shares the objects
        self.ids = {file.path: number for number, file in self.files.items()}
        self.average_length = sum(file.length for file in self.files.values()) / (len(self.files) or 1) or 1

    @cached_property
    def by_subject(self) -> dict[str, list[int]]:
        found: dict[str, list[int]] = {}
        for number, file in self.files.items():
            found.setdefault(file.subject, []).append(number)
        return found

    def rarity(self, holders: int) -> float:
        """Tell how much it says that a file is one of `holders` with some term."""
        return math.log((len(self.files) + 1) / (holders + 0.5))

    def _postings(self, term: str) -> Postings:
        found: dict[str, list[int]] = {column: [] for column in _COLUMNS}
        query = "SELECT col, group_concat(doc) FROM postings WHERE term = ? GROUP BY col"
        for column, numbers in self.database.execute(query, (term,)):
            # Another process may have added files since.
            found[column] = list(filter(None, map(self._known.get, numbers.split(","))))
        return Postings([found[band] for band in _BANDS], *(found[column] for column in Postings._fields[1:]))

    def definitions(self, name: str) -> list[Citation]:
        query = "SELECT rowid, defined, defined_at FROM texts WHERE defined MATCH ?"
        found = [
            (self.files[number].kind, self.files[number].path, int(line))
            for number, names, lines in self.database.execute(query, (_quoted(name),))
            if number in self.files
            for defined, line in zip(names.split(), lines.split(), strict=True)
            if defined == name
        ]
        return [Citation(path, line) for _, path, line in sorted(found)]

    def spelling(self, names: Sequence[str]) -> list[File]:
        """Return the files that hold all of `names`, in the same case; source first."""
        query = f"SELECT rowid FROM texts WHERE names MATCH ?{' AND instr(names, ?)' * len(names)}"
        rows = self.database.execute(query, (" ".join(map(_quoted, names)), *(f" {name} " for name in names)))
        return sorted((self.files[n] for (n,) in rows if n in self.files), key=lambda file: (file.kind, file.path))

    def _create_tables(self) -> None:
        (version,) = self.database.execute("PRAGMA user_version").fetchone()
        if version > VERSION:
            raise sqlite3.DatabaseError("the index was built by a later release")
        if version < VERSION:  # an earlier release's index is replaced without a word
            for name in ("postings", "texts", "files"):
                self.database.execute(f"DROP TABLE IF EXISTS {name}")
            for statement in _SCHEMA:
                self.database.execute(statement)

    def _refresh(self, paths: Sequence[str]) -> None:
        # The languages' files decide what is made of a file, so a change in them makes every file stale.
        checksum = zlib.crc32("".join(language.text for language in languages()).encode())
        stamps = {path: f"{stamp} {checksum}" for path in paths if (stamp := _stamp(f"{self.root}/{path}"))}
        stale = {}  # a changed file keeps its number, which another process may be using
        for number, name, stamp, kind, length, subject in self.database.execute("SELECT * FROM files"):
            if stamps.get(path := os.fsdecode(name)) == stamp:
                self.files[number] = File(path, kind, length, subject)
                del stamps[path]
            else:
                stale[path] = number
        self.database.executemany("DELETE FROM files WHERE id = ?", zip(stale.values()))
        self.database.executemany("DELETE FROM texts WHERE rowid = ?", zip(stale.values()))
        insert = f"INSERT INTO texts (rowid, {', '.join(_COLUMNS)}) VALUES (?{', ?' * len(_COLUMNS)})"
        for path, kind, length, bands, *columns in chain.from_iterable(read_batches(self.root, list(stamps))):
            file = File(path, int(kind), length, subject_of(path))
            row = (stale.get(path), os.fsencode(path), stamps[path], *file[1:])
            number = self.database.execute("INSERT INTO files VALUES (?, ?, ?, ?, ?, ?)", row).lastrowid or 0
            self.database.execute(insert, (number, *bands, *columns))
            self.files[number] = file


def _stamp(path: str) -> str:
    """Return a text that changes when the file does, or nothing for a file that is gone."""
    try:
        status = os.lstat(path)
    except OSError:
        return ""
    return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"


def _quoted(name: str) -> str:
    return f'"{name}"'
