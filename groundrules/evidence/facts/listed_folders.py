"""Reads what the docs say of folders, in table rows, list items and tree lines that start with a path."""

import posixpath
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from groundrules.evidence import documents, rules
from groundrules.evidence.check import diagrams
from groundrules.evidence.facts.reading import local_guides
from groundrules.evidence.repository import Repository
from groundrules.model.evidence import Citation
from groundrules.text.markdown import Block, plain
from groundrules.text.patterns import lazy

MAX_PAGES = 4
MAX_ENTRIES = 200  # of one section

_NAME = r"`?(?:\./|/)?([\w@][\w@./-]*?)/?`?"
_ITEM = lazy(rf"{_NAME}(?::| [-–—]+|(?<=`)) +(?![a-z]+ `|and |or |[,(])(.+)")
_BRACKETED = lazy(rf"(?=`){_NAME} \(([^()]+)\)")
_ALONE = lazy(_NAME)
_COMMENT = lazy(r"^\s*(#+|//|<-+|←|→|[-–—]+)?\s*")


class Entry(NamedTuple):
    name: str
    words: str
    line: int


def descriptions(
    repository: Repository, folders: Sequence[str], by_name: Mapping[str, str]
) -> Iterator[tuple[str, str, Citation]]:
    """Yield each listed folder with its words. A list may start from one of `folders`, or use packages' names."""
    for path, blocks in _pages(repository):
        sections: dict[tuple[str, ...], list[Entry]] = {}
        for block in blocks:
            sections.setdefault((block.kind, *block.headings), []).extend(_entries(block))
        for entries in (entries[:MAX_ENTRIES] for entries in sections.values() if len(entries) > 1):
            for entry, folder in _resolved(repository, entries, folders, by_name):
                yield folder, entry.words, Citation(path, entry.line)


def _pages(repository: Repository) -> Iterator[tuple[str, list[Block]]]:
    """Yield the architecture docs whole, then the sections on layout of the README and the guides."""
    paths = [path for path, kind in local_guides(repository).items() if kind in ("architecture", "backend", "frontend")]
    pages = [page for path in paths for page in (repository.find(r"[^/]+\.mdx?", path[:-1]) or [path])]
    for path in [page for page in pages if repository.has(page)][:MAX_PAGES]:
        yield path, documents.blocks(repository, path)
    for path in filter(None, (documents.readme(repository), *documents.guides(repository))):
        blocks = documents.blocks(repository, path)
        yield path, [b for b in blocks if any(rules.matches("map.layout_heading", h) for h in b.headings[-2:])]


def _entries(block: Block) -> Iterator[Entry]:
    text = block.text.replace("**", "")  # `plain` leaves it around a code span
    lines = text.split("\n")
    if block.kind == "code":
        for number, name, path in diagrams.entries(block):
            words = _COMMENT.sub("", lines[number - block.line].partition(name)[2], 1)
            yield Entry(path, words.partition("│")[0], number)
    elif block.kind == "text" and block.marker:
        if item := _ITEM.fullmatch(words := plain(text[:1000])) or _BRACKETED.fullmatch(words):
            yield Entry(item[1], item[2], block.line)
    elif block.kind == "text" and len(lines) > 2 and re.fullmatch(r"[ :-]*\|[ |:-]+", lines[1]):
        header, _, *rows = (line[:1000].strip().strip("|").split("|") for line in lines)
        column = next((n for n, cell in enumerate(header) if n and rules.matches("map.describing_column", cell)), 0)
        for number, cells in enumerate(rows, block.line + 2):
            if 0 < column < len(cells) and (alone := _ALONE.fullmatch(plain(cells[0]))):
                yield Entry(alone[1], plain(cells[column]), number)


def _resolved(
    repository: Repository, entries: list[Entry], folders: Sequence[str], by_name: Mapping[str, str]
) -> list[tuple[Entry, str]]:
    """Pair entries with folders, from the start that finds most. A list that is mostly of other things gives none."""

    def found_from(start: str, skipped: int = 0) -> list[tuple[Entry, str]]:
        paths = (by_name.get(e.name) or posixpath.join(start, e.name.split("/", skipped)[-1]) for e in entries)
        return [
            (e, path)
            for e, path in zip(entries, paths, strict=True)
            if repository.children(path) or repository.has(path)
        ]

    # A tree often starts with the checkout's own folder.
    best = max(found_from(""), found_from("", 1), *map(found_from, folders), key=len)
    return [pair for pair in best if not repository.has(pair[1])] if len(best) >= max(2, len(entries) / 2) else []
