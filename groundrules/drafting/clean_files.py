"""Remembers the digests of the files in which the masker found nothing, since masking is most of a copy's cost."""

import contextlib
import functools
import hashlib
from collections.abc import Iterable
from pathlib import Path

from groundrules.system.state import StateDirectory, text_of
from groundrules.text import masking

_FILE = "clean-files.json"


def digest(data: bytes) -> str:
    return hashlib.blake2b(data, digest_size=16, key=_masker()).hexdigest()


def load(root: Path) -> set[str]:
    return StateDirectory.of(root).salvage(_FILE, lambda data: set(map(text_of, data["digests"]))) or set()


def save(root: Path, digests: Iterable[str]) -> None:
    with contextlib.suppress(OSError):  # the next copy is then as slow as this one
        StateDirectory.of(root).save(_FILE, {"digests": sorted(digests)})


@functools.cache
def _masker() -> bytes:
    """Hash the code beside the masker, so that a release which finds more secrets reads every file again."""
    files = sorted(Path(masking.__file__).parent.glob("*.py"))
    return hashlib.blake2b(b"".join(file.read_bytes() for file in files)).digest()
