"""What the index keeps of one file."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from groundrules.evidence.guard import MAX_FILE_BYTES, read_heads
from groundrules.evidence.search import symbols, words
from groundrules.evidence.search.kinds import Kind, kind_of, says_generated

# A stem goes into one column by how often it occurs: once, 2-3 times, 4-7 times and so on.
BANDS = 8
DATA_BYTES = 100_000

FLAG = re.compile(rb"--[A-Za-z][\w-]*")
_CI = re.compile(r"\.github/workflows/|\.circleci/|\.buildkite/|\.travis|azure-pipelines|Jenkinsfile")


class Entry(NamedTuple):
    path: str
    kind: Kind
    length: int
    bands: list[str]
    names: str  # each identifier and flag as it is spelled, between spaces
    defined: str
    defined_at: str
    defined_stems: str
    path_stems: str


def read_entries(root: Path, paths: Sequence[str]) -> Iterator[Entry]:
    kinds = {path: kind_of(path) for path in paths}
    for path, data in contents(root, [path for path in paths if kinds[path] is not Kind.OPAQUE]):
        kind = kinds.pop(path)
        if says_generated(data):
            kind = Kind.BORROWED
        yield _entry(path, kind, data[:DATA_BYTES] if kind in (Kind.CONFIG, Kind.FIXTURE) else data)
    for path, kind in kinds.items():
        yield _entry(path, kind if kind is Kind.SOURCE else Kind.OPAQUE, b"")


def contents(root: Path, paths: Sequence[str]) -> Iterator[tuple[str, bytes]]:
    """Secrets, links and binary files are left out."""
    return ((path, data) for path, data in read_heads(root, paths, MAX_FILE_BYTES) if b"\0" not in data[:8000])


def _entry(path: str, kind: Kind, data: bytes) -> Entry:
    names = Counter(words.spaced(data).split())
    counts: dict[str, int] = {}
    for stems, count in zip(map(words.stems, names), names.values(), strict=True):
        for stem in stems:
            counts[stem] = counts.get(stem, 0) + count
    bands: list[list[str]] = [[] for _ in range(32)]
    for stem, count in counts.items():
        bands[count.bit_length() - 1].append(stem)
    bands[BANDS - 1 :] = [[stem for band in bands[BANDS - 1 :] for stem in band]]
    defined = list(symbols.definitions(path, data))
    flags = b" ".join(set(FLAG.findall(data))).decode()
    return Entry(
        path,
        kind,
        sum(counts.values()),
        [" ".join(band) for band in bands],
        f" {' '.join(names)} {flags} ",
        " ".join([name for name, _ in defined]),
        " ".join([str(line) for _, line in defined]),
        " ".join(set(words.all_stems(name for name, _ in defined))),
        " ".join(words.all_stems(words.identifiers(path))) + " ci" * bool(_CI.match(path)),
    )
