"""Makes the index's entry for one file."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise
from pathlib import Path
from typing import NamedTuple

from groundrules.evidence.guard import MAX_FILE_BYTES, read_heads
from groundrules.evidence.kinds import Kind, is_ci, kind_of, says_generated
from groundrules.evidence.search import symbols, words
from groundrules.text.encoding import encode, encoding_of, skim

# A stem goes into one column by how often it occurs: once, 2-3 times, 4-7 times and so on.
BANDS = 8
DATA_BYTES = 100_000
OPENING_NAMES = 100

FLAG = re.compile(rb"--[A-Za-z][\w-]*")


class IndexedFile(NamedTuple):
    path: str
    kind: Kind
    length: int
    bands: list[str]
    names: str  # each identifier and flag as it is spelled, between spaces
    defined: str
    defined_at: str
    defined_stems: str
    path_stems: str


def read_entries(root: Path, paths: Sequence[str]) -> Iterator[IndexedFile]:
    kinds = {path: kind_of(path) for path in paths}
    for path, data in contents(root, [path for path in paths if kinds[path] is not Kind.OPAQUE]):
        kind = kinds.pop(path)
        if says_generated(data):
            kind = Kind.BORROWED
        yield _entry(path, kind, data[:DATA_BYTES] if kind in (Kind.CONFIG, Kind.FIXTURE) else data)
    for path, kind in kinds.items():
        yield _entry(path, kind if kind is Kind.SOURCE else Kind.OPAQUE, b"")


def contents(root: Path, paths: Sequence[str]) -> Iterator[tuple[str, bytes]]:
    """Read the files. Secrets, links and binary files are left out."""
    for path, data in read_heads(root, paths, MAX_FILE_BYTES):
        narrow = encode(skim(data)) if encoding_of(data) == "utf-16" else data
        if b"\0" not in narrow[:8000]:
            yield path, narrow


def _entry(path: str, kind: Kind, data: bytes) -> IndexedFile:
    names = Counter(words.spaced(data).split())
    # What is seldom the answer is ranked by its opening alone, though all of its names can be looked up.
    counts = _stem_counts(dict(islice(names.items(), OPENING_NAMES)) if kind >= Kind.FIXTURE else names)
    defined = list(symbols.definitions(path, data))
    flags = b" ".join(dict.fromkeys(FLAG.findall(data))).decode()
    return IndexedFile(
        path,
        kind,
        sum(counts.values()),
        _bands(counts),
        f" {' '.join(names)} {flags} ",
        " ".join([name for name, _ in defined]),
        " ".join([str(line) for _, line in defined]),
        " ".join(dict.fromkeys(words.all_stems(name for name, _ in defined))),
        " ".join(words.all_stems(words.identifiers(path))) + (" ci" if is_ci(path) else ""),
    )


def _stem_counts(names: dict[str, int]) -> dict[str, int]:
    counts: dict[str, int] = {}
    for stems, count in zip(map(words.stems, names), names.values(), strict=True):
        for stem in stems:
            counts[stem] = counts[stem] + count if stem in counts else count
    return counts


def _bands(counts: dict[str, int]) -> list[str]:
    stems = sorted(counts, key=counts.__getitem__)
    starts = [bisect_left(stems, 2**band, key=counts.__getitem__) for band in range(BANDS)]
    return [" ".join(stems[start:end]) for start, end in pairwise([*starts, len(stems)])]
