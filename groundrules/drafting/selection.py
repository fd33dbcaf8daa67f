"""Chooses the files of a repository that an agent may read."""

import os
import posixpath
import re
import stat
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from groundrules.drafting.copier import HEAD_BYTES, is_text
from groundrules.evidence.guard import is_secret, read_heads
from groundrules.system.git_index import shared_files
from groundrules.text.display import counted, one_line
from groundrules.text.patterns import lazy

MAX_FILES = 10_000
MAX_BYTES = 60_000_000
MAX_FILE_BYTES = 1_000_000

_LISTED_FOLDERS = 20
# In any case, since a file system may ignore it. Only a forged index holds the names of the first line.
_CONFIGURATION = lazy(
    r"""/(?: \.\. | \.git |
    | \.(?:agents?|amazonq|amp|augment|claude|cline|codex|continue|copilot|crush|cursor|devin|factory|gemini|goose|junie
        |kiro|opencode|pi|qwen|roo|vscode|windsurf|zed)(?:ignore|hints|modes|rules(?:-[^/]*)?|-plugin|\.json)?
    | \.aider[^/]* | \.rules | \.mcp\.json | (?:opencode|crush)\.jsonc?
    | (?:agents?|claude|crush|gemini|qwen)(?:\.local|\.override)?\.md
    | \.github/(?:agents|chatmodes|hooks|instructions|lsp\.json|prompts|skills|extensions|(?:copilot|mcp)[^/]*)
    )(?:/|\Z)""",
    re.VERBOSE | re.IGNORECASE,
)


class File(NamedTuple):
    path: str
    size: int
    changed: int  # with the size, it tells whether a copy is still current


class Selection(NamedTuple):
    root: Path
    files: list[File]
    note: str = ""  # says what was left out of a large repository


def is_configuration(path: str) -> bool:
    """Tell whether some coding agent would take the file as its settings or its instructions."""
    return bool(_CONFIGURATION.search(f"/{path}"))


def select(root: Path, wanted: Sequence[str]) -> Selection:
    """Choose all that may be read, or of a large repository the root's own files and the packages around `wanted`."""
    paths = sorted(shared_files(root))
    files = list(islice(_readable(root, paths), MAX_FILES + 1))
    if len(files) <= MAX_FILES and _size(files) > MAX_BYTES:
        files = list(_texts(root, files))  # pictures alone do not make it large
    if len(files) <= MAX_FILES and _size(files) <= MAX_BYTES:
        return Selection(root, files)
    files, room = [], MAX_BYTES
    for file in _readable(root, dict.fromkeys(_best_first(paths, wanted))):
        room -= file.size
        if room < 0 or len(files) == MAX_FILES:
            break
        files.append(file)
    return Selection(root, files, _note(paths, files))


def _size(files: Iterable[File]) -> int:
    return sum(file.size for file in files)


def _readable(root: Path, paths: Iterable[str]) -> Iterator[File]:
    for path in paths:
        if is_configuration(path) or is_secret(path):
            continue
        try:
            status = os.lstat(f"{root}/{path}")
        except OSError:  # deleted, or not checked out
            continue
        if stat.S_ISREG(status.st_mode) and status.st_size <= MAX_FILE_BYTES:
            yield File(path, status.st_size, status.st_ctime_ns)


def _texts(root: Path, files: Sequence[File]) -> Iterator[File]:
    texts = {path for path, head in read_heads(root, (file.path for file in files), HEAD_BYTES) if is_text(head)}
    return (file for file in files if file.path in texts)


def _best_first(paths: list[str], wanted: Sequence[str]) -> Iterator[str]:
    """Yield the wanted files, the root's own, their neighbours, and then each one's package from the inside out."""
    from groundrules.evidence.ecosystems import ecosystems

    children: dict[str, list[str]] = {}
    for path in paths:
        children.setdefault(path.rpartition("/")[0], []).append(path)
    manifest = re.compile("|".join(ecosystem.manifests for ecosystem in ecosystems()))
    folders = dict.fromkeys(path.rpartition("/")[0] for path in wanted) or {"": None}
    yield from (path for path in wanted if path in children.get(path.rpartition("/")[0], ()))
    for folder in ("", *folders):
        yield from children.get(folder, ())
    around: dict[str, None] = {}
    for folder in folders:
        while folder and not any(manifest.fullmatch(posixpath.basename(path)) for path in children.get(folder, ())):
            around[folder], folder = None, folder.rpartition("/")[0]
        around[folder] = None
    for folder in sorted(around, key=lambda folder: not folder):  # the root, where it is the package, comes last
        below = paths[bisect_left(paths, f"{folder}/") : bisect_left(paths, f"{folder}0")] if folder else paths
        yield from sorted(below, key=lambda path: path.count("/"))


def _note(paths: Sequence[str], files: Sequence[File]) -> str:
    missing = set(paths) - {file.path for file in files}
    folders = Counter("/".join(path.split("/")[:-1][:2]) or "." for path in sorted(missing))
    rows = (f"- {one_line(name)}/: {counted(count, 'file')}\n" for name, count in folders.most_common(_LISTED_FOLDERS))
    return (
        f"This note is no part of the repository, which is too large to copy whole: {counted(len(missing), 'file')} of"
        f" {len(paths):,} were left out.\nA file that is missing here may still exist. Most were left out of:\n\n"
    ) + "".join(rows)
