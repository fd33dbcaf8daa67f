"""Writes a file so that a reader sees all of the old bytes or all of the new."""

import contextlib
import glob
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
        if old:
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
    return path.with_name(f"{_scratch_stem(path)}{process}")


def scratch_files(path: Path) -> list[Path]:
    """List the files that any process has left from an attempt to replace `path`."""
    pattern = glob.escape(str(path.with_name(_scratch_stem(path)))) + "[0-9]*"
    return [Path(name) for name in glob.glob(pattern) if name.rpartition("-")[2].isdecimal()]


def _scratch_stem(path: Path) -> str:
    return f".{path.name[:50]}.groundrules-"  # cut, since a name may be as long as the system allows


def resolve_inside(root: Path, path: str) -> Path | None:
    """Return where `path` really is, following links, or None if that is outside `root` or in its `.git`."""
    try:
        real = Path(os.path.realpath(root / path))
        parts = real.relative_to(root).parts
    except ValueError:  # also for a name that no file can have
        return None
    return None if ".git" in map(str.lower, parts) else real
