"""Finds a repository's plans on disk."""

import datetime
import functools
import os
import re
import shlex
from collections.abc import Callable
from pathlib import Path

from groundrules.changes import disk
from groundrules.evidence.guard import is_secret, read_heads
from groundrules.evidence.listing import list_files
from groundrules.flows.progress import roadmap
from groundrules.flows.progress.roadmap import is_unfinished as is_unfinished
from groundrules.model.plan import Slice
from groundrules.plans.file import FOLDER, Stored, stored
from groundrules.system.errors import FileError, GroundrulesError, UsageError
from groundrules.system.files import resolve_inside
from groundrules.system.state import notices
from groundrules.text.display import listing, one_line
from groundrules.text.encoding import decode, skim

MAX_BYTES = 16 * 1024**2

_SUFFIXES = (".yaml", ".yml")
_NO_PLAN = re.compile(r"^\.wipnote/|(^|/)(tests?|testdata|fixtures?|examples?|templates?)/")
_SLICES = re.compile(r"^slices:", re.MULTILINE)
_MAX_OTHERS, _HEAD_BYTES = 200, 64_000


def inside(root: Path, path: Path, flag: str) -> str:
    """Resolve an argument from the root. Plans are kept in the repository, where a write can be undone."""
    real = resolve_inside(root, str(path.absolute()))
    if real is None:
        raise UsageError(f"{flag} {path}: a plan has to be inside the repository, {root}")
    if real.is_dir():
        raise UsageError(f"{flag} {path}: a folder; give the plan's file")
    return real.relative_to(root).as_posix()


def content(root: Path, path: str) -> bytes | None:
    real = disk.locate(root, path)
    if is_secret(path) or is_secret(real.relative_to(root).as_posix()):
        raise FileError(path, None, "may hold secrets, so it is never opened")
    if os.path.isfile(real) and os.lstat(real).st_size > MAX_BYTES:
        raise FileError(path, None, f"larger than {MAX_BYTES >> 20} MB")
    found = disk.read(root, path)
    if not (found is None or isinstance(found, bytes)):
        raise FileError(path, None, "a link; give the file that it leads to")
    return found


def reader(root: Path) -> Callable[[str], bytes | None]:
    """Make a reader that gives each file as it was when it was first asked for, which keeps a flow pure."""
    return functools.cache(functools.partial(content, root))


def today() -> str:
    return datetime.date.today().isoformat()


def named(root: Path, path: str) -> Stored:
    if (data := content(root, path)) is None:
        raise FileError(path, None, "no such plan")
    return parsed(path, data)


def parsed(path: str, data: bytes) -> Stored:
    if not (file := stored(path, data)).plan.slices and "meta" not in file.data:
        raise FileError(path, None, "not a slice plan")
    return file


def slice_of(file: Stored, num: int) -> Slice:
    found = [piece for piece in file.plan.slices if piece.num == num]
    if len(found) > 1:
        raise FileError(file.path, found[1].line, f"two slices have the num {num}; give each its own first")
    if not found:
        numbers = listing([str(piece.num) for piece in file.plan.slices]) or "none"
        raise FileError(file.path, None, f"has no slice {num}; it has {numbers}")
    return found[0]


def candidates(root: Path) -> list[str]:
    """List the usual folder, ignored by git or not, and other YAML with "plan" in its path and slices in it."""
    folder = resolve_inside(root, FOLDER)
    names = sorted(os.listdir(folder)) if folder and folder.is_dir() else ()
    others = [path for path in list_files(root, _SUFFIXES)[0] if "plan" in path.lower() and not _NO_PLAN.search(path)]
    found = (path for path, head in read_heads(root, others[:_MAX_OTHERS], _HEAD_BYTES) if _SLICES.search(skim(head)))
    return [*(f"{FOLDER}/{name}" for name in names if name.endswith(_SUFFIXES)), *found]


def shelf(root: Path) -> tuple[list[Stored], list[str]]:
    """Give the repository's plans, and what is wrong with each that cannot be read."""
    plans, problems = [], []
    for path in candidates(root):
        try:
            plans.append(named(root, path))
        except GroundrulesError as error:
            problems.append(str(error))
    return plans, problems


def phase_to_plan(root: Path) -> str:
    """Say which phase of the roadmap comes next, if there is one, and the command that takes it on."""
    try:
        text = decode(content(root, roadmap.ROADMAP) or b"", roadmap.ROADMAP)
    except GroundrulesError as error:
        notices.append(str(error))
        return ""
    if not (phase := text and roadmap.open_phase(text, shelf(root)[0])):
        return ""
    planned = (f"next --plan {shlex.quote(file.path)}" for file in phase.unfinished)
    return one_line(f"Next on the roadmap is {phase.name}: groundrules {next(planned, f'plan --phase {phase.number}')}")


def only_unfinished(root: Path, flag: str) -> Stored:
    every, problems = shelf(root)
    if not (found := [*filter(is_unfinished, every)]) and problems:
        raise UsageError(problems[0])
    if not found:
        raise UsageError(f"there is no unfinished plan here; name one with {flag}")
    if len(found) > 1:
        listed = "".join(f"\n  {one_line(file.path)}  {one_line(file.plan.title)}" for file in found)
        raise UsageError(f"there are {len(found)} unfinished plans; name one with {flag}:{listed}")
    return found[0]
