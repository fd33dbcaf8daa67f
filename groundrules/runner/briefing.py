"""Takes a plan through the gate's act mode, and makes the brief of one of its slices."""

from pathlib import Path

from groundrules.evidence.scan import scan
from groundrules.flows.gate import matter
from groundrules.flows.plan.subject import Stored
from groundrules.flows.progress.board import Board, board
from groundrules.flows.progress.brief import brief
from groundrules.model.drift import Drift
from groundrules.model.plan import Slice
from groundrules.model.request import Source
from groundrules.runner.gate import Gate
from groundrules.runner.gatekeeper import Gatekeeper
from groundrules.runner.marks import Marks
from groundrules.system.text import visible


class Briefing:
    def __init__(self, root: Path, file: Stored) -> None:
        self._root, self._file, self._evidence = root, file, scan(root)
        self.warnings = [*map(str, self._evidence.problems)]
        self._gate = Gate(root, self._evidence, self.warnings)
        own = matter.of_plan_file(file.plan, Source(file.path, file.text), "act")
        self.keeper = Gatekeeper(self._gate, own, file.path)

    @property
    def board(self) -> Board:
        file = self._file
        return board(file.path, file.plan, self.keeper.drift or Drift(), {}, Marks(self._root, file).handed_out())

    def hand_out(self, piece: Slice) -> str:
        Marks(self._root, self._file).mark_handed_out(piece)
        standing, tree = self.keeper.standing, self._gate.ground_for("").tree
        answered = [
            f"{ruling.question} {ruling.said}"
            for ruling in standing.rulings
            if ruling.id not in self.keeper.matter.resolved
        ]
        assumed = [*standing.assumptions, *answered]
        drift = self.keeper.drift or Drift()
        # It is pasted into terminals, from the clipboard too.
        return visible(brief(self._file.path, self._file.plan, piece, self._evidence, tree, drift, assumed))
