"""Takes a plan through the gate's act mode, and makes the brief of one of its slices."""

import contextlib
from dataclasses import replace
from pathlib import Path

from groundrules.evidence.scan import scan
from groundrules.flows.gate import gate_input
from groundrules.flows.progress.board import Board, board
from groundrules.flows.progress.brief import brief
from groundrules.model.drift import Drift
from groundrules.model.plan import Slice
from groundrules.model.request import Source
from groundrules.plans import own_keys
from groundrules.plans.file import Stored, stored
from groundrules.session.gate.gate import Gate
from groundrules.session.gate.gatekeeper import Gatekeeper
from groundrules.session.progress.marks import Marks
from groundrules.system import git_history
from groundrules.system.errors import GroundrulesError
from groundrules.text.display import visible

_DROPPED = "The plan's open_assumptions are gone from its file, as after a save by wipnote."
_REVISIONS = 20


class Briefing:
    def __init__(self, root: Path, file: Stored) -> None:
        file, self._lost = _with_dropped_assumptions(root, file)
        self._root, self._file, self._evidence = root, file, scan(root)
        self.warnings = [*map(str, self._evidence.problems), *self._lost]
        self._gate = Gate(root, self._evidence, self.warnings)
        own = gate_input.of_plan_file(file.plan, Source(file.path, file.text), "act")
        self.keeper = Gatekeeper(self._gate, own, file.path)

    @property
    def board(self) -> Board:
        file = self._file
        return board(file.path, file.plan, self.keeper.drift or Drift(), {}, Marks(self._root, file).handed_out())

    def hand_out(self, piece: Slice) -> str:
        Marks(self._root, self._file).mark_handed_out(piece)
        gate_result, tree = self.keeper.gate_result, self._gate.context_for("").tree
        answered = [
            f"{resolution.question} {resolution.said}"
            for resolution in gate_result.resolutions
            if resolution.id not in self.keeper.gate_input.resolved
        ]
        assumed = [*gate_result.assumptions, *answered, *self._lost]
        drift = self.keeper.drift or Drift()
        # It is pasted into terminals, from the clipboard too.
        return visible(brief(self._file.path, self._file.plan, piece, self._evidence, tree, drift, assumed))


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
