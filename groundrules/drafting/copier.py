"""Copies text files with their secrets masked. As a program, it takes a share of a large copy, so it imports little."""

import contextlib
import os
import sys
from collections.abc import Callable, Collection, Iterable
from pathlib import Path

from groundrules.drafting import clean_files
from groundrules.evidence.guard import read_heads
from groundrules.text.encoding import encoding_of, skim
from groundrules.text.masking import masked

HEAD_BYTES = 8000  # as many as git reads to tell text from binary

_WHOLE = -1


def is_text(data: bytes) -> bool:
    return b"\0" not in data[:HEAD_BYTES] or encoding_of(data) == "utf-16"


def copy_files(
    root: Path, folder: Path, paths: Iterable[str], known: Collection[str], check: Callable[[], None] = lambda: None
) -> set[str]:
    """Copy those of the files that are text, and give the digests of those without a secret.

    A file whose digest is `known` needs no masking. `check` is called before each file, and stops the work by raising.
    """
    made, clean = {""}, set()
    for path, data in read_heads(root, paths, _WHOLE):
        check()
        if is_text(data):
            if (parent := path.rpartition("/")[0]) not in made:
                os.makedirs(f"{folder}/{parent}", exist_ok=True)
                made.add(parent)
            safe = data if (digest := clean_files.digest(data)) in known else _without_secrets(data)
            write(f"{folder}/{path}", safe)
            if safe == data:
                clean.add(digest)
    return clean


def write(path: str, data: bytes) -> None:
    """Create a file that can only be read."""
    with contextlib.suppress(FileExistsError):  # two names may be one, where the file system ignores case
        file = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o400)
        try:
            while data:
                data = data[os.write(file, data) :]
        finally:
            os.close(file)


def _without_secrets(data: bytes) -> bytes:
    text = skim(data) if encoding_of(data) in ("utf-16", "utf-32") else data.decode(errors="surrogateescape")
    return masked(text).encode(errors="surrogateescape")


if __name__ == "__main__":
    _root, _folder = map(Path, sys.argv[1:])
    print(*copy_files(_root, _folder, os.fsdecode(sys.stdin.buffer.read()).split("\0"), clean_files.load(_root)))
