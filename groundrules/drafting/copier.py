"""Copies text files with their secrets masked. As a program, it takes a share of a large copy, so it imports little."""

import contextlib
import os
import sys
from collections.abc import Callable, Iterable
from pathlib import Path

from groundrules.evidence.guard import read_heads
from groundrules.text.encoding import encoding_of, skim
from groundrules.text.masking import masked

HEAD_BYTES = 8000  # as many as git reads to tell text from binary

_WHOLE = -1


def is_text(data: bytes) -> bool:
    return b"\0" not in data[:HEAD_BYTES] or encoding_of(data) == "utf-16"


def copy_files(root: Path, folder: Path, paths: Iterable[str], check: Callable[[], None] = lambda: None) -> None:
    """Copy those of the files that are text. `check` is called before each, and stops the work by raising."""
    made = {""}
    for path, data in read_heads(root, paths, _WHOLE):
        check()
        if is_text(data):
            if (parent := path.rpartition("/")[0]) not in made:
                os.makedirs(f"{folder}/{parent}", exist_ok=True)
                made.add(parent)
            write(f"{folder}/{path}", _without_secrets(data))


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
    copy_files(Path(sys.argv[1]), Path(sys.argv[2]), os.fsdecode(sys.stdin.buffer.read()).split("\0"))
