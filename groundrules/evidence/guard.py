"""Opens a repository's file, unless it may hold a secret, lies outside, or is too large."""

import contextlib
import os
import posixpath
import re
import stat
from collections.abc import Iterable, Iterator
from pathlib import Path, PurePosixPath

from groundrules.system.errors import FileError
from groundrules.system.files import resolve_inside
from groundrules.text.patterns import lazy

MAX_FILE_BYTES = 2_000_000

_SECRET = lazy(
    r"(^|/)(\.env(rc|[.-][^/]*)?|[^/]*\.(env|pem|key|p12|pfx|jks|keystore|kdbx|tfvars|tfstate)|id_(rsa|dsa|ecdsa|ed25519)"
    r"|[^/]*\.(ppk|tfstate\.backup)|_netrc|kubeconfig|\.kube/config|\.docker/config\.json"
    r"|\.(npmrc|pypirc|netrc|pgpass|htpasswd|git-credentials|dev\.vars)|\.?(secrets?|credentials?)(\.[^/]*)?"
    r"|\.(ssh|aws|gnupg|secrets)/.*)$",
    re.IGNORECASE | re.DOTALL,
)


def is_secret(path: str) -> bool:
    return bool(_SECRET.search(path))


def read(root: Path, path: str, limit: int = MAX_FILE_BYTES + 1) -> bytes:
    """Read a file. Raise `FileError` for one that must not or cannot be opened."""
    real = resolve_inside(root, path)
    if real is None:
        raise FileError(path, None, "a link that leads outside the repository")
    if is_secret(path) or is_secret(real.relative_to(root).as_posix()):
        raise FileError(path, None, "a file that may hold secrets, so it is never opened")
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


def inside(root: Path, path: str) -> str:
    """Return the path as git spells it, or nothing if it leaves the repository, also by a link."""
    try:
        name = PurePosixPath(posixpath.normpath(root.as_posix() + "/" + path if path[:1] != "/" else path))
        name = name.relative_to(root.as_posix())
        os.fsencode(name)
    except ValueError:
        return ""
    is_linked = any(os.path.islink(root / folder) for folder in reversed(name.parents))
    return "" if is_linked or "\0" in path or name.parts[:1] in ((), (".git",)) else str(name)


def check_argument(root: Path, name: str) -> None:
    """Vet a file that the user named. Inside the repository, its author chose what stands behind that name."""
    given = Path(name).absolute()
    start = next((folder for folder in reversed(given.parents) if os.path.realpath(folder) == str(root)), None)
    path = posixpath.normpath(given.relative_to(start).as_posix()) if start and root.name else ".."
    if path.partition("/")[0] == ".." or os.path.isdir(given):
        return
    if os.path.realpath(given) != str(root / path):
        real = resolve_inside(root, str(given))
        if real is None or is_secret(real.relative_to(root).as_posix()):
            raise FileError(name, None, f"a link to {os.path.realpath(given)}; name that file if it is to be read")
    if os.path.exists(given) and not os.path.isfile(given):
        raise FileError(name, None, "not a regular file; a pipe can be given as -")


def _is_plain(root: Path, folder: str, known: dict[str, bool]) -> bool:
    """Tell whether no step of the path from the root is a link."""
    if folder and folder not in known:
        known[folder] = _is_plain(root, folder.rpartition("/")[0], known) and not os.path.islink(f"{root}/{folder}")
    return known.get(folder, True)


def read_heads(root: Path, paths: Iterable[str], size: int) -> Iterator[tuple[str, bytes]]:
    """Yield the first bytes of many files, under the rules of `read`. Links and unreadable files are left out."""
    plain_folders: dict[str, bool] = {}
    for path in paths:
        folder, full = path.rpartition("/")[0], f"{root}/{path}"
        with contextlib.suppress(OSError):
            if _is_plain(root, folder, plain_folders) and not is_secret(path) and stat.S_ISREG(os.lstat(full).st_mode):
                with open(full, "rb", buffering=0) as file:
                    yield path, file.read(size)
