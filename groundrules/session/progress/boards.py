"""Gathers where plans stand."""

from collections.abc import Sequence
from pathlib import Path

from groundrules.evidence import drift
from groundrules.flows.progress import board
from groundrules.flows.progress.board import Board, BoardInputs
from groundrules.model.drift import Drift
from groundrules.plans import gaps
from groundrules.plans.file import Stored
from groundrules.plans.waves import paths_of
from groundrules.session.plans import is_unfinished
from groundrules.session.progress.holders import Holders
from groundrules.session.progress.source_changes import source_changes

_OF_NO_CODE = ("sufficiency-", "verifiability-", "scope-")  # no change to the repository can break what these assume


def boards(root: Path, every: Sequence[Stored], with_finished: bool = False) -> list[Board]:
    """Give the board of each unfinished plan, and of each finished one whose request now asks for something else."""
    changed = source_changes(root, every)
    asking = {path for path, changes in changed.items() if any(change.now for change in changes)}
    files = [file for file in every if with_finished or is_unfinished(file) or file.path in asking]
    moved, broken, holders, found = drifts(root, files), _broken(root, files), Holders(root, files), []
    for file in files:
        changes = [*changed.get(file.path, ()), *holders.replanned(file)]
        taken = holders.handed_out(file), holders.of(file)
        around = BoardInputs(moved[file.path], broken.get(file.path, {}), *taken, changes)
        found.append(board.board(file.path, file.plan, around))
    return found


def drifts(root: Path, files: Sequence[Stored]) -> dict[str, Drift]:
    """Find what has happened to the files of the slices that are not begun."""
    paths = ([path for piece in f.plan.slices if not board.is_begun(piece) for path in paths_of(piece)] for f in files)
    watched = [drift.Watched(file.path, file.plan.created_at, own) for file, own in zip(files, paths, strict=True)]
    return dict(zip((file.path for file in files), drift.drifts(root, watched), strict=True))


def _broken(root: Path, files: Sequence[Stored]) -> dict[str, dict[int, list[str]]]:
    if not (assuming := [file for file in files if any(map(_can_break, file.plan.open_assumptions))]):
        return {}
    from groundrules.session.progress.broken_assumptions import (
        broken_assumptions,  # it needs the gate and the code index, which most plans do not
    )

    return broken_assumptions(root, assuming)


def _can_break(assumption: str) -> bool:
    return not gaps.read([assumption]) and not assumption.startswith(_OF_NO_CODE)
