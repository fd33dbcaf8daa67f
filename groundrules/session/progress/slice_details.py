"""Gathers what the board shows of one slice. Looking at a slice does not take it."""

from pathlib import Path
from typing import NamedTuple

from groundrules.flows.progress.board import Row
from groundrules.flows.progress.criteria import Criterion
from groundrules.model.proposal import Change
from groundrules.session import plans
from groundrules.session.progress.briefing import Briefing
from groundrules.session.progress.finishing import Finishing


class SliceDetails(NamedTuple):
    criteria: list[Criterion]
    remarks: list[str]  # what `done` would say against it
    diff: list[Change]
    brief: str


def slice_details(root: Path, path: str, row: Row) -> SliceDetails:
    """Read the work in the worktree that has the slice."""
    file, holder = plans.named(root, path), row.holders[0] if row.is_elsewhere else None
    briefing = Briefing(root, file)
    there = Path(holder.worktree) if holder and holder.worktree else root
    finishing = Finishing(there, plans.named(there, path), row.slice.num)
    remarks = [f"Not done: {objection}." for objection in finishing.objections]
    if holder and not holder.worktree:
        remarks = [f"No worktree has branch {holder.branch}, so its work is not shown."]
    remarks += (f"The gate stops this plan: {each.question}" for each in briefing.keeper.gate_result.stoppers[:1])
    diff = [Change(each, *finishing.work.files[each][:2]) for each in finishing.claim.files]
    return SliceDetails(finishing.criteria, remarks, diff, briefing.brief(plans.slice_of(file, row.slice.num)))
