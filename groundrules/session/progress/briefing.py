"""Has the gate check that a plan is ready to build, and makes the brief of one of its slices."""

import contextlib
from dataclasses import replace
from pathlib import Path

from groundrules.flows.gate import gate_input
from groundrules.flows.progress.board import Board, BoardInputs, Row, board
from groundrules.flows.progress.brief import brief
from groundrules.model.drift import Drift
from groundrules.model.plan import FINISHED, Slice
from groundrules.model.request import Source
from groundrules.plans import own_keys
from groundrules.plans.file import Stored, stored
from groundrules.plans.waves import paths_of
from groundrules.session.corrected import corrected_evidence
from groundrules.session.gate.gate import Gate
from groundrules.session.gate.gatekeeper import Gatekeeper
from groundrules.session.progress.boards import drifts
from groundrules.session.progress.holders import Holders
from groundrules.session.progress.marks import Marks
from groundrules.session.progress.source_changes import source_changes
from groundrules.system import git_history
from groundrules.system.errors import GroundrulesError
from groundrules.text.display import visible

_DROPPED = "The plan's open_assumptions are gone from its file, as after a save by wipnote."
_REVISIONS = 20


class Briefing:
    def __init__(self, root: Path, file: Stored) -> None:
        file, self._lost = _with_dropped_assumptions(root, file)
        paths = [path for piece in file.plan.slices for path in paths_of(piece)]
        self._root, self._file, self._evidence = root, file, corrected_evidence(root, paths)
        self.warnings = [*map(str, self._evidence.problems), *self._lost]
        self._gate = Gate(root, self._evidence, self.warnings)
        self._holders = Holders(root, [file])
        changes = [*source_changes(root, [file]).get(file.path, ()), *self._holders.replanned(file)]
        self._around = BoardInputs(drifts(root, [file])[file.path], source_changes=changes)
        self.board = self._board()
        # The gate would take the work on a slice for other work, since the plan does not say that it has begun.
        slices = (replace(r.slice, execution_status=r.state) if r.has_work else r.slice for r in self.board.rows)
        own = gate_input.of_plan_file(replace(file.plan, slices=tuple(slices)), Source(file.path, file.text), "act")
        self.keeper = Gatekeeper(self._gate, own, file.path)

    def take(self, num: int | None = None) -> Row | None:
        """Take this slice or else the next one for this worktree, unless another has it."""
        with self._holders.locked():
            self.board = self._board()
            row = self.board.next if num is None else next(row for row in self.board.rows if row.slice.num == num)
            if row and not row.is_elsewhere and row.state not in FINISHED:
                self._holders.take(self._file, row.slice.num)
        return row

    def _board(self) -> Board:
        file, holders = self._file, self._holders
        around = replace(self._around, handed_out=holders.handed_out(file), holders=holders.of(file))
        return board(file.path, file.plan, around)

    def brief(self, piece: Slice) -> str:
        gate_result, tree = self.keeper.gate_result, self._gate.context_for("").tree
        answered = [
            f"{resolution.question} {resolution.said}"
            for resolution in gate_result.resolutions
            if resolution.id not in self.keeper.gate_input.resolved
        ]
        assumed = [*gate_result.assumptions, *answered, *self._lost]
        drift = self.keeper.drift or Drift()
        changes = [change for change in self._around.source_changes if piece.num in change.slices]
        text = brief(self._file.path, self._file.plan, piece, self._evidence, tree, drift, assumed, changes)
        return visible(text)  # it is pasted into terminals, from the clipboard too


def _with_dropped_assumptions(root: Path, file: Stored) -> tuple[Stored, list[str]]:
    """Where our keys and their copy are both gone, take the assumptions from git, or say that they are lost."""
    if own_keys.of(file.data):
        return file, []
    with contextlib.suppress(GroundrulesError):
        for revision in git_history.revisions(root, file.path, _REVISIONS):
            if own_keys.of((earlier := stored(file.path, "\n".join(revision.after).encode(errors="replace"))).data):
                kept = tuple(map(str, earlier.plan.open_assumptions))
                told = [f"{_DROPPED} They are taken from commit {revision.id[:7]}."] if kept else []
                return replace(file, plan=replace(file.plan, open_assumptions=kept)), told
    is_ours = Marks(root, file).start() is not None
    return file, [f"{_DROPPED} Nothing here may be taken as confirmed."] if is_ours else []
