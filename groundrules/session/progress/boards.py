"""Gathers where plans stand."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from groundrules.evidence.unchanged_plans import unchanged_plans
from groundrules.flows.progress import board
from groundrules.flows.progress.board import Board, Surroundings
from groundrules.model.drift import Drift
from groundrules.plans import gaps
from groundrules.plans.file import Stored
from groundrules.plans.waves import paths_of
from groundrules.session.plans import is_unfinished
from groundrules.session.progress.holders import Holders
from groundrules.session.progress.source_changes import source_changes

_AT_ONCE = 4
_OF_NO_CODE = ("sufficiency-", "verifiability-", "scope-")  # no change to the repository can break what these assume


def boards(root: Path, every: Sequence[Stored], with_finished: bool = False) -> list[Board]:
    """Give the board of each unfinished plan, and of each finished one whose request now asks for something else."""
    changed = source_changes(root, every)
    asking = {path for path, changes in changed.items() if any(change.now for change in changes)}
    files = [file for file in every if with_finished or is_unfinished(file) or file.path in asking]
    moved, broken, holders, found = drifts(root, files), _broken(root, files), Holders(root, files), []
    for file in files:
        drift, own = moved.get(file.path, Drift()), broken.get(file.path, {})
        around = Surroundings(
            drift,
            own,
            holders.handed_out(file),
            holders.of(file),
            [*changed.get(file.path, ()), *holders.replanned(file)],
        )
        found.append(board.board(file.path, file.plan, around))
    return found


def drifts(root: Path, files: Sequence[Stored]) -> dict[str, Drift]:
    """Find what has happened to the files of the slices that are not begun, for each plan where anything may have."""
    watched = {f.path: [path for p in f.plan.slices if not board.is_begun(p) for path in paths_of(p)] for f in files}
    unmoved = unchanged_plans(root, watched)
    if not (moved := [file for file in files if file.path not in unmoved and watched[file.path]]):
        return {}
    from groundrules.evidence.drift import drift

    with ThreadPoolExecutor(_AT_ONCE) as pool:
        return dict(pool.map(lambda f: (f.path, drift(root, f.path, f.plan.created_at, watched[f.path])), moved))


def _broken(root: Path, files: Sequence[Stored]) -> dict[str, dict[int, list[str]]]:
    if not (assuming := [file for file in files if any(map(_can_break, file.plan.open_assumptions))]):
        return {}
    from groundrules.session.progress.broken_assumptions import (
        broken_assumptions,  # it needs the gate and the code index, which most plans do not
    )

    return broken_assumptions(root, assuming)


def _can_break(assumption: str) -> bool:
    return not gaps.read([assumption]) and not assumption.startswith(_OF_NO_CODE)
