"""Reads a plan's request as it stands now, wherever its files have moved."""

import contextlib
import os
import re
from collections.abc import Callable, Collection, Sequence
from pathlib import Path

from groundrules.evidence import guard
from groundrules.evidence.moves import Moves
from groundrules.flows.progress.roadmap import ROADMAP
from groundrules.model.request import Source
from groundrules.plans import fingerprint
from groundrules.plans.file import Stored
from groundrules.plans.fingerprint import ANSWER, UNWATCHED, Entry
from groundrules.system import git, git_history
from groundrules.system.errors import GroundrulesError
from groundrules.system.state import StateDirectory
from groundrules.text.encoding import decode, skim
from groundrules.text.masking import masked

PROJECT = ".planning/PROJECT.md"

_IMPORTED = r"\| *Imported from user-provided specification *\| *([^|\n]+?) *\|"  # a row that `start` writes
_MAX_UNTRACKED = 200

Reader = Callable[[str], bytes | None]


def on_disk(root: Path) -> Reader:
    return lambda path: guard.read(root, path) if os.path.lexists(root / path) else None


def watched(file: Stored, read: Reader | None = None) -> dict[str, str]:
    """Give the digest of each source that can be read again.

    A plan of the first release has only names. With `read`, those include the document behind its roadmap.
    """
    entries, plan = fingerprint.read(file.plan), file.plan
    if not plan.fingerprint:
        phase = [fingerprint.phase_name(plan.phase), *(documents(read) if read else ())] if plan.phase else []
        return dict.fromkeys([*phase, *plan.source], "")
    return {name: e.digest for name, e in entries.items() if e.digest != UNWATCHED and not name.startswith(ANSWER)}


def phase_of(name: str) -> str:
    return match[1] if (match := re.fullmatch(r"phase (\d+(?:\.\d+)*)", name)) else ""


def paths_of(name: str) -> list[str]:
    return [PROJECT, ROADMAP] if phase_of(name) else [name]


def digest(read: Reader, name: str, prepared: Callable[[str], str] = masked) -> str:
    """Hash a source without parsing it. Only the hash of a masked text may be stored."""
    texts = [prepared(skim(read(path) or b"")) for path in paths_of(name)]
    return fingerprint.phase_digest(texts[0], texts[1], phase_of(name)) if texts[1:] else fingerprint.digest(texts[0])


def source(read: Reader, name: str) -> Source | None:
    """Read a file or a phase as `plan` does. Give None if it is not there."""
    if (content := read(paths_of(name)[-1])) is None:
        return None
    if not phase_of(name):
        from groundrules.request import sources

        return Source(name, masked(sources.source(content, name).text))
    from groundrules.flows.start.roadmap import request  # other plans do without the kickoff

    def text(path: str) -> str:
        return masked(decode(read(path) or b"", path))

    number = phase_of(name)
    return Source(
        name, request.phase_request(text(PROJECT), text(ROADMAP), int(number) if number.isdecimal() else number, text)
    )


def documents(read: Reader) -> list[str]:
    """Name the document that the roadmap was made from, if it is in the repository."""
    found = []
    with contextlib.suppress(GroundrulesError):
        names = re.findall(_IMPORTED, skim(read(PROJECT) or b""))
        found = [name for name in names if read(name) is not None]
    return found


def is_as_gated(file: Stored, found: Collection[Source]) -> bool:
    """Tell whether these are the texts that the gate saw, whose hash is the name of its report."""
    return file.plan.readiness_report == fingerprint.request_id(each.text for each in found)


def is_wording_of(found: Source, earlier: Entry, is_named: bool = False) -> bool:
    """Tell whether a text has most of the earlier one's passages, or under the same name a quarter and some work.

    Two tickets from one template share much, but neither a title nor a step.
    """
    from groundrules.plans import passages

    marks = {each.mark for each in passages.of_source(found)}
    shared = [key[0] for key in earlier.keys if key[1:] in marks]
    work = {passages.STEP, passages.GOAL}
    if not {*work, passages.TITLE}.isdisjoint(shared):
        return 2 * len(shared) > len(earlier.keys) or (is_named and 4 * len(shared) >= len(earlier.keys))
    return work.isdisjoint(key[0] for key in earlier.keys) and 2 * len(shared) > len(earlier.keys)


def moved(root: Path, files: Sequence[Stored]) -> dict[str, dict[str, str]]:
    """Say by plan where each of its files that is gone went. A deleted one maps to nothing.

    One that this worktree never had, as git ignores it, is left out.
    """
    missing = {
        file.path: [n for n in watched(file) if guard.inside(root, n) and not os.path.lexists(root / paths_of(n)[-1])]
        for file in files
    }
    every, untracked = sorted({paths_of(name)[-1] for names in missing.values() for name in names}), []
    moves: dict[str, str] = {}
    with contextlib.suppress(git.GitError):
        if every and git.is_worktree(root):
            untracked = git_history.untracked_files(root)[:_MAX_UNTRACKED]
            moves = dict.fromkeys(git_history.indexed_blobs(root, every), "") | Moves(root).follow(every)
    found: dict[str, dict[str, str]] = {file.path: {} for file in files}
    for file in (file for file in files if missing[file.path]):
        entries = fingerprint.read(file.plan)
        was_here = entries and os.path.isdir(StateDirectory.of(root).path / "reports" / file.plan.readiness_report)
        for name in (name for name in missing[file.path] if was_here or paths_of(name)[-1] in moves):
            alike = (path for path in untracked if name in entries and _is_copy(root, path, name, entries[name]))
            found[file.path][name] = moves.get(name) or next(alike, "")
    return found


def _is_copy(root: Path, path: str, name: str, earlier: Entry) -> bool:
    with contextlib.suppress(GroundrulesError):
        found = source(on_disk(root), path) if Path(path).suffix == Path(name).suffix else None
        return found is not None and is_wording_of(found, earlier)
    return False
