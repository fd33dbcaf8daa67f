"""Finds the open assumptions that the repository no longer bears out."""

from collections.abc import Sequence
from pathlib import Path

from groundrules.evidence.drift import Watched, drifts
from groundrules.evidence.scan import scan
from groundrules.flows.gate import gate_input
from groundrules.flows.gate.act.context import ActContext
from groundrules.flows.gate.act.plan_view import of_plan
from groundrules.flows.gate.checks import assumptions
from groundrules.model.request import Request
from groundrules.plans.file import Stored
from groundrules.session.gate.repo_context import repo_context
from groundrules.text.words import headline


def broken_assumptions(root: Path, files: Sequence[Stored]) -> dict[str, dict[int, list[str]]]:
    """List them by plan and slice. An assumption is the whole plan's, so it holds back each of its slices."""
    shared, found = repo_context(root, scan(root)), {}
    views = [of_plan(file.plan, file.path) for file in files]
    moved = drifts(root, [Watched(view.path, view.created_at, view.paths) for view in views])
    for file, plan_view, drift in zip(files, views, moved, strict=True):
        case = ActContext(Request(), shared, plan_view, drift)
        broken = (
            c for c in assumptions.examine(case).findings if c.stops and c.id not in gate_input.resolved_in(file.plan)
        )
        reasons = [f"“{headline(finding.evidence[0].text)}” no longer holds" for finding in broken]
        found[file.path] = {piece.num: reasons for piece in file.plan.slices}
    return found
