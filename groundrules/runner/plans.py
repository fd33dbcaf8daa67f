"""Finding a repository's plans on disk."""

import datetime
import functools
import os
from collections.abc import Callable
from pathlib import Path

from groundrules.changes import disk
from groundrules.evidence.guard import is_secret
from groundrules.flows.plan.subject import FOLDER, Stored, stored
from groundrules.model.plan import FINISHED
from groundrules.system.errors import FileError, GroundrulesError, UsageError
from groundrules.system.files import resolve_inside

MAX_BYTES = 20_000_000


def inside(root: Path, path: Path, flag: str) -> str:
    """Where an argument leads, from the root. Plans are kept in the repository, where a write can be undone."""
    real = resolve_inside(root, str(path.absolute()))
    if real is None:
        raise UsageError(f"{flag} {path}: a plan has to be inside the repository, {root}")
    if real.is_dir():
        raise UsageError(f"{flag} {path}: a folder; give the plan's file")
    return real.relative_to(root).as_posix()


def content(root: Path, path: str) -> bytes | None:
    if is_secret(path):
        raise FileError(path, None, "may hold secrets, so it is never opened")
    if os.path.isfile(root / path) and os.path.getsize(root / path) > MAX_BYTES:
        raise FileError(path, None, f"larger than {MAX_BYTES // 1_000_000} MB")
    found = disk.read(root, path)
    if not (found is None or isinstance(found, bytes)):
        raise FileError(path, None, "a link; give the file that it leads to")
    return found


def reader(root: Path) -> Callable[[str], bytes | None]:
    """Gives each file as it was when it was first asked for, which keeps a flow pure."""
    return functools.cache(functools.partial(content, root))


def today() -> str:
    return datetime.date.today().isoformat()


def shelf(root: Path) -> tuple[list[Stored], list[str]]:
    """The plans in the usual folder, and what is wrong with each file there that cannot be read."""
    plans, problems = [], []
    folder = resolve_inside(root, FOLDER)
    for name in sorted(os.listdir(folder)) if folder and folder.is_dir() else ():
        try:
            if name.endswith((".yaml", ".yml")) and (data := content(root, f"{FOLDER}/{name}")) is not None:
                plans.append(stored(f"{FOLDER}/{name}", data))
        except GroundrulesError as error:
            problems.append(str(error))
    return plans, problems


def is_unfinished(file: Stored) -> bool:
    return file.plan.status != "completed" and any(s.execution_status not in FINISHED for s in file.plan.slices)


def only_unfinished(root: Path, flag: str) -> Stored:
    found = [*filter(is_unfinished, shelf(root)[0])]
    if not found:
        raise UsageError(f"there is no unfinished plan in {FOLDER}/; name one with {flag}")
    if len(found) > 1:
        listed = "".join(f"\n  {file.path}  {file.plan.title}" for file in found)
        raise UsageError(f"there are {len(found)} unfinished plans; name one with {flag}:{listed}")
    return found[0]
