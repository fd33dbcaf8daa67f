"""The open assumptions that the repository no longer bears out."""

from collections.abc import Sequence
from pathlib import Path

from groundrules.evidence.drift import drift
from groundrules.evidence.scan import scan
from groundrules.flows.gate import matter
from groundrules.flows.gate.act.blueprint import of_plan
from groundrules.flows.gate.act.case import ActCase
from groundrules.flows.gate.lenses import assumptions
from groundrules.flows.plan.subject import Stored
from groundrules.model.request import Request
from groundrules.runner.ground import ground
from groundrules.system.words import headline


def belied(root: Path, files: Sequence[Stored]) -> dict[str, dict[int, list[str]]]:
    """By plan and slice. An assumption is the whole plan's, so it holds back each of its slices."""
    shared, found = ground(root, scan(root)), {}
    for file in files:
        blueprint = of_plan(file.plan, file.path)
        case = ActCase(Request(), shared, blueprint, drift(root, file.path, blueprint.created_at, blueprint.paths))
        broken = (
            c for c in assumptions.examine(case).concerns if c.stops and c.id not in matter.resolved_in(file.plan)
        )
        reasons = [f"“{headline(concern.evidence[0].text)}” no longer holds" for concern in broken]
        found[file.path] = {piece.num: reasons for piece in file.plan.slices}
    return found
