"""Writing a file so that a reader sees all of the old bytes or all of the new."""

import contextlib
import os
import stat
from pathlib import Path


def write_atomically(path: Path, data: bytes, mode: int | None = None) -> None:
    """Replace `path`, keeping its mode and owner. `mode` is for a new file; by default the umask decides."""
    old = path.stat() if os.path.lexists(path) and not path.is_symlink() else None
    if old:
        mode = stat.S_IMODE(old.st_mode)
    scratch = scratch_path(path, os.getpid())
    scratch.unlink(missing_ok=True)
    try:
        with open(scratch, "xb", opener=lambda name, flags: os.open(name, flags, mode or 0o666)) as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if old and hasattr(os, "chown"):
            with contextlib.suppress(PermissionError):
                os.chown(scratch, old.st_uid, old.st_gid)
        if mode is not None:
            scratch.chmod(mode)
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)


def link_atomically(path: Path, target: str) -> None:
    scratch = scratch_path(path, os.getpid())
    scratch.unlink(missing_ok=True)
    try:
        scratch.symlink_to(target)
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)


def scratch_path(path: Path, process: int) -> Path:
    return path.with_name(f".{path.name}.groundrules-{process}")


def resolve_inside(root: Path, path: str) -> Path | None:
    """Where `path` really is, links followed; None if that is outside `root`, or in its `.git`."""
    real = Path(os.path.realpath(root / path))
    return real if real.is_relative_to(root) and ".git" not in real.relative_to(root).parts else None
