"""Works out the state of each slice of a plan."""

import shlex
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from groundrules.model.drift import Drift, Fate, Shift
from groundrules.model.holder import Holder
from groundrules.model.plan import FINISHED, Plan, Slice
from groundrules.model.source_change import SourceChange
from groundrules.plans.waves import claims, paths_of, waves
from groundrules.text.display import listing
from groundrules.text.words import headline

State = Literal["done", "superseded", "in_progress", "blocked", "stale", "ready"]


@dataclass(frozen=True)
class BoardInputs:
    """Holds what bears on a plan from outside its file."""

    drift: Drift = field(default_factory=Drift)
    broken: Mapping[int, Sequence[str]] = field(default_factory=dict)  # by slice, the assumptions that no longer hold
    handed_out: Collection[int] = ()
    holders: Mapping[int, Sequence[Holder]] = field(default_factory=dict)
    source_changes: Sequence[SourceChange] = ()


class Row(NamedTuple):
    slice: Slice
    state: State  # one that is stale would otherwise be ready
    blocked_by: tuple[int, ...] = ()
    stale: tuple[str, ...] = ()
    rivals: tuple[int, ...] = ()  # slices that are begun or come first, and share a file with it
    holders: tuple[Holder, ...] = ()
    source_news: tuple[str, ...] = ()
    has_work: bool = False  # this worktree has changes that seem to be its own
    unmerged: tuple[int, ...] = ()  # those that it waits for which are done on another branch

    @property
    def is_elsewhere(self) -> bool:
        return bool(self.holders) and not any(holder.is_here for holder in self.holders)

    @property
    def label(self) -> str:
        if self.holders and self.holders[0].is_done:
            return "unmerged"
        return "taken" if self.holders and self.state == "ready" else self.state.replace("_", " ")

    @property
    def reasons(self) -> list[str]:
        found = [*map(str, self.holders)]
        if self.has_work and not any(holder.is_here for holder in self.holders):
            found.append(f"its work seems to be here; `groundrules done {self.slice.num}` checks that")
        if self.state == "blocked":
            marked = "its approval was refused" if self.slice.approval_status == "rejected" else "marked so in the plan"
            waits = [f"{num} (not merged yet)" if num in self.unmerged else str(num) for num in self.blocked_by]
            found.append(f"waits for {listing(waits)}" if waits else marked)
        if self.rivals:
            found.append(f"shares a file with {listing([*map(str, self.rivals)])}, so not side by side")
        return [*found, *(f"stale: {reason}" for reason in self.all_stale)]

    @property
    def all_stale(self) -> list[str]:
        return [*self.source_news, *self.stale]


@dataclass(frozen=True)
class Board:
    path: str
    plan: Plan
    rows: tuple[Row, ...]
    unchecked: tuple[str, ...] = ()
    source_changes: tuple[SourceChange, ...] = ()

    @property
    def finished(self) -> int:
        return sum(row.state in FINISHED for row in self.rows)

    @property
    def progress(self) -> tuple[int, int]:
        """Count the slices that are done, and all that are still wanted."""
        return sum(row.state == "done" for row in self.rows), sum(row.state != "superseded" for row in self.rows)

    @property
    def next(self) -> Row | None:
        """Choose the slice to hand out. Without a ready one, that is the one being built here."""
        elsewhere = {row.slice.num for row in self.rows if row.is_elsewhere}
        ready = [row for row in self.rows if row.state in ("ready", "stale")]
        ready.sort(key=lambda row: (not row.holders, not elsewhere.isdisjoint(row.rivals)))
        begun = (row for row in self.rows if row.has_work and not (row.blocked_by or row.is_elsewhere))
        return next(iter(ready), None) or next(begun, None)

    @property
    def groups(self) -> dict[str, list[Row]]:
        """Group the rows by wave, followed by those that can never be ready and those that are finished."""
        rows = {id(row.slice): row for row in self.rows}
        found = {
            f"Wave {n}": [rows.pop(id(piece)) for piece in wave] for n, wave in enumerate(waves(self.plan.slices), 1)
        }
        found["Never ready"] = [row for row in rows.values() if row.state not in FINISHED]
        found["Finished"] = [row for row in rows.values() if row.state in FINISHED]
        return {title: rows for title, rows in found.items() if rows}

    @property
    def duplicates(self) -> list[int]:
        return [num for num, count in Counter(piece.num for piece in self.plan.slices).items() if count > 1]

    @property
    def warnings(self) -> list[str]:
        """Say what is wrong with the plan as a whole, each with the command that mends it."""
        renumber = f"groundrules plan --amend {shlex.quote(self.path)} --renumber"
        found = [f"Two slices have the same number, {num}. To mend that: {renumber}" for num in self.duplicates]
        touching: dict[tuple[str, str], set[int]] = {}
        for change in self.source_changes:
            touching.setdefault((change.news, change.command), set()).update(change.slices)
        for (news, command), nums in touching.items():
            touched = f"slice{'s' if len(nums) > 1 else ''} {listing([*map(str, sorted(nums))])}"
            found.append(f"{news}, which touches {touched if nums else 'no slice'}. To follow it: {command}")
        return found


def board(path: str, plan: Plan, around: BoardInputs) -> Board:
    drift, finished = around.drift, {piece.num for piece in plan.slices if piece.execution_status in FINISHED}
    falsified = [f"“{headline(text)}” no longer holds" for text, status in plan.premises if status == "falsified"]
    holders = {num: tuple(each) for num, each in around.holders.items() if num not in finished}
    elsewhere = {num for num, each in holders.items() if not any(holder.is_here for holder in each)}
    with_work = {
        piece.num for piece in plan.slices if not is_begun(piece) and _has_work(path, plan, piece, around, finished)
    }
    begun = {*with_work, *elsewhere, *(piece.num for piece in plan.slices if is_begun(piece))}
    worked_on = {path for piece in plan.slices if piece.num in begun for path in paths_of(piece)}
    claimed = claims(plan.slices)
    takers = {path: p.num for p, own in zip(plan.slices, claimed, strict=True) if p.num in elsewhere for path in own}
    rows = []
    for piece, own in zip(plan.slices, claimed, strict=True):
        sources = tuple(dict.fromkeys(each.news for each in around.source_changes if piece.num in each.slices))
        if piece.execution_status in FINISHED:
            rows.append(Row(piece, "done" if piece.execution_status == "done" else "superseded", source_news=sources))
            continue
        shifts = [] if piece.num in begun else [(p, drift.shifts[p]) for p in paths_of(piece) if p in drift.shifts]
        stale = [describe(p, shift) for p, shift in shifts if shift.fate is not Fate.CHANGED or p not in worked_on]
        stale += [*around.broken.get(piece.num, ()), *falsified]
        waits = tuple(num for num in piece.deps if num not in finished)
        is_held = waits or piece.execution_status == "blocked" or piece.approval_status == "rejected"
        is_stale = stale or sources
        state: State = (
            "in_progress" if piece.num in begun else "blocked" if is_held else "stale" if is_stale else "ready"
        )
        first = {takers.setdefault(path, piece.num) for path in own if state != "blocked"}
        rivals, has_work = tuple(sorted(first - {piece.num})), piece.num in with_work
        unmerged = tuple(num for num in waits if any(holder.is_done for holder in holders.get(num, ())))
        rows.append(
            Row(piece, state, waits, tuple(stale), rivals, holders.get(piece.num, ()), sources, has_work, unmerged)
        )
    return Board(path, plan, tuple(rows), drift.unchecked, tuple(around.source_changes))


def _has_work(path: str, plan: Plan, piece: Slice, around: BoardInputs, finished: Collection[int]) -> bool:
    """Tell whether the changes to the slice's files are its own: it was handed out, or they have its names or title."""
    shifts = {each: around.drift.shifts[each] for each in paths_of(piece) if each in around.drift.shifts}
    if not shifts:
        return False
    from groundrules.flows.progress.expected import Expected  # slow to import, and most plans' files are unchanged

    expected = Expected(path, plan, piece)
    others = [Expected(path, plan, other) for other in plan.slices if other.num in finished]
    if piece.num in around.handed_out and not all(
        shift.commits and any(other.holds(each) for other in others) for each, shift in shifts.items()
    ):
        return True
    names = set(expected.names).difference(*(other.names for other in others))
    subjects = (commit.subject for shift in shifts.values() for commit in shift.commits)
    is_titled = any(expected.is_titled(text) and not any(o.is_titled(text) for o in others) for text in subjects)
    return is_titled or any(names & shift.new_words for shift in shifts.values())


def is_begun(piece: Slice) -> bool:
    return piece.execution_status in (*FINISHED, "in_progress")


def describe(path: str, shift: Shift) -> str:
    fate = f"renamed to {shift.renamed_to}" if shift.renamed_to else str(shift.fate)
    return f"{path} was {fate}" + (f" in {shift.commits[0].id}" if shift.commits else ", not yet committed")
