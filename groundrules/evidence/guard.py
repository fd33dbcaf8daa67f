"""Opening a repository's file, unless it may hold a secret, lies outside, or is too large."""

import contextlib
import os
import re
import stat
from collections.abc import Iterable, Iterator
from pathlib import Path

from groundrules.system.errors import FileError
from groundrules.system.files import resolve_inside

MAX_FILE_BYTES = 2_000_000

_SECRET = re.compile(
    r"(^|/)(\.env(rc|[.-][^/]*)?|[^/]*\.(env|pem|key|p12|pfx|jks|keystore|kdbx|tfvars|tfstate)|id_(rsa|dsa|ecdsa|ed25519)"
    r"|\.(npmrc|pypirc|netrc|pgpass|htpasswd|git-credentials|dev\.vars)|\.?(secrets?|credentials?)(\.[^/]*)?"
    r"|\.(ssh|aws|gnupg|secrets)/.*)$",
    re.IGNORECASE,
)


def is_secret(path: str) -> bool:
    return bool(_SECRET.search(path))


def read(root: Path, path: str, limit: int = MAX_FILE_BYTES + 1) -> bytes:
    """Raises `FileError` for a file that must not or cannot be opened."""
    real = resolve_inside(root, path)
    if real is None:
        raise FileError(path, None, "a link that leads outside the repository")
    if is_secret(path) or is_secret(real.relative_to(root).as_posix()):
        raise FileError(path, None, "may hold secrets, so it is never opened")
    if not os.path.exists(real):
        raise FileError(path, None, "a broken link")
    if not os.path.isfile(real):
        raise FileError(path, None, "not a regular file")
    try:
        with real.open("rb") as file:
            data = file.read(limit)
    except OSError as error:
        raise FileError(path, None, f"cannot be read: {error.strerror}") from None
    if len(data) > MAX_FILE_BYTES:
        raise FileError(path, None, f"larger than {MAX_FILE_BYTES // 1_000_000} MB")
    return data


def _is_plain(root: Path, folder: str, known: dict[str, bool]) -> bool:
    """No step of the way from the root is a link."""
    if folder and folder not in known:
        known[folder] = _is_plain(root, folder.rpartition("/")[0], known) and not os.path.islink(f"{root}/{folder}")
    return known.get(folder, True)


def read_heads(root: Path, paths: Iterable[str], size: int) -> Iterator[tuple[str, bytes]]:
    """The first bytes of many files, under the same rules as `read`. Links, and what cannot be read, are left out."""
    plain_folders: dict[str, bool] = {}
    for path in paths:
        folder, full = path.rpartition("/")[0], f"{root}/{path}"
        with contextlib.suppress(OSError):
            if _is_plain(root, folder, plain_folders) and not is_secret(path) and stat.S_ISREG(os.lstat(full).st_mode):
                with open(full, "rb", buffering=0) as file:
                    yield path, file.read(size)
