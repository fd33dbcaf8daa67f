"""Works out the state of each slice of a plan."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from groundrules.model.drift import Drift, Fate, Shift
from groundrules.model.plan import FINISHED, Plan, Slice
from groundrules.plans.gaps import stated
from groundrules.plans.waves import claims, path_of, waves
from groundrules.text.display import listing
from groundrules.text.words import headline

State = Literal["done", "superseded", "in_progress", "blocked", "stale", "ready"]


class Row(NamedTuple):
    slice: Slice
    state: State  # one that is stale would otherwise be ready
    blocked_by: tuple[int, ...] = ()
    stale: tuple[str, ...] = ()
    rivals: tuple[int, ...] = ()  # earlier slices that could start too, and share a file with it

    @property
    def reasons(self) -> list[str]:
        found = []
        if self.state == "blocked":
            marked = "its approval was refused" if self.slice.approval_status == "rejected" else "marked so in the plan"
            found.append(f"waits for {listing([*map(str, self.blocked_by)])}" if self.blocked_by else marked)
        if self.rivals:
            found.append(f"shares a file with {listing([*map(str, self.rivals)])}, so not side by side")
        return [*found, *(f"stale: {reason}" for reason in self.stale)]


@dataclass(frozen=True)
class Board:
    path: str
    plan: Plan
    rows: tuple[Row, ...]
    unchecked: tuple[str, ...] = ()

    @property
    def finished(self) -> int:
        return sum(row.state in FINISHED for row in self.rows)

    @property
    def ready(self) -> list[Slice]:
        return [row.slice for row in self.rows if row.state in ("ready", "stale")]

    @property
    def groups(self) -> dict[str, list[Row]]:
        """Group the rows by wave, followed by those that can never be ready and those that are finished."""
        by_num = {row.slice.num: row for row in self.rows}
        found = {
            f"Wave {n}": [by_num[piece.num] for piece in wave] for n, wave in enumerate(waves(self.plan.slices), 1)
        }
        placed = {row.slice.num for rows in found.values() for row in rows}
        found["Never ready"] = [row for row in self.rows if row.state not in FINISHED and row.slice.num not in placed]
        found["Finished"] = [row for row in self.rows if row.state in FINISHED]
        return {title: rows for title, rows in found.items() if rows}


def board(
    path: str, plan: Plan, drift: Drift, broken: Mapping[int, Sequence[str]], handed_out: Collection[int] = ()
) -> Board:
    """Give each slice its state. `broken` lists, by slice, the assumptions that no longer hold.

    A change to the files of a slice whose brief was handed out is taken for work on it.
    """
    finished = {piece.num for piece in plan.slices if piece.execution_status in FINISHED}
    falsified = [f"“{headline(text)}” no longer holds" for text, status in plan.premises if status == "falsified"]
    touched = (p.num for p in plan.slices if p.num in handed_out and any(path in drift.shifts for path in paths(p)))
    begun = {*touched, *(piece.num for piece in plan.slices if is_begun(piece))}
    worked_on = {path for piece in plan.slices if piece.num in begun for path in paths(piece)}
    rows, takers = [], dict[str, int]()
    for piece, claimed in zip(plan.slices, claims(plan.slices), strict=True):
        if piece.num in finished:
            rows.append(Row(piece, "done" if piece.execution_status == "done" else "superseded"))
            continue
        shifts = [] if piece.num in begun else [(p, drift.shifts[p]) for p in paths(piece) if p in drift.shifts]
        stale = [describe(p, shift) for p, shift in shifts if shift.fate is not Fate.CHANGED or p not in worked_on]
        stale += [*broken.get(piece.num, ()), *falsified]
        waits = tuple(num for num in piece.deps if num not in finished)
        is_held = waits or piece.execution_status == "blocked" or piece.approval_status == "rejected"
        state: State = "in_progress" if piece.num in begun else "blocked" if is_held else "stale" if stale else "ready"
        first = {takers.setdefault(path, piece.num) for path in claimed if state != "blocked"}
        rows.append(Row(piece, state, waits, tuple(stale), tuple(sorted(first - {piece.num}))))
    return Board(path, plan, tuple(rows), drift.unchecked)


def is_begun(piece: Slice) -> bool:
    return piece.execution_status in (*FINISHED, "in_progress")


def paths(piece: Slice) -> list[str]:
    return list(dict.fromkeys(path_of(entry) for entry in piece.files if stated(entry) and path_of(entry)))


def describe(path: str, shift: Shift) -> str:
    fate = f"renamed to {shift.renamed_to}" if shift.renamed_to else str(shift.fate)
    return f"{path} was {fate}" + (f" in {shift.commits[0].id}" if shift.commits else ", not yet committed")
