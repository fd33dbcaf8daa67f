"""Gathers where plans stand."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from groundrules.evidence.stillness import still
from groundrules.flows.progress import board
from groundrules.flows.progress.board import Board
from groundrules.model.drift import Drift
from groundrules.plans import gaps
from groundrules.plans.file import Stored
from groundrules.session.progress.marks import Marks

_AT_ONCE = 4
_OF_NO_CODE = ("sufficiency-", "verifiability-", "scope-")  # no change to the repository can belie what these assume


def boards(root: Path, files: Sequence[Stored]) -> list[Board]:
    watched = {file.path: _watched(file) for file in files}
    unmoved = still(root, watched)
    moved = [file for file in files if file.path not in unmoved and watched[file.path]]
    drifts = dict(zip((file.path for file in moved), _drifts(root, moved), strict=True)) if moved else {}
    assuming = [file for file in files if any(map(_can_be_belied, file.plan.open_assumptions))]
    broken = {}
    if assuming:
        from groundrules.session.progress.broken_assumptions import (
            broken_assumptions,  # it needs the gate and the code index, which most plans do not
        )

        broken = broken_assumptions(root, assuming)
    return [
        board.board(f.path, f.plan, drifts.get(f.path, Drift()), broken.get(f.path, {}), Marks(root, f).handed_out())
        for f in files
    ]


def _watched(file: Stored) -> list[str]:
    return [path for piece in file.plan.slices if not board.is_begun(piece) for path in board.paths(piece)]


def _drifts(root: Path, files: Sequence[Stored]) -> list[Drift]:
    from groundrules.evidence.drift import drift

    with ThreadPoolExecutor(_AT_ONCE) as pool:
        return list(pool.map(lambda file: drift(root, file.path, file.plan.created_at, _watched(file)), files))


def _can_be_belied(assumption: str) -> bool:
    return not gaps.read([assumption]) and not assumption.startswith(_OF_NO_CODE)
