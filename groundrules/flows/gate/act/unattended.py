"""What the planner took from the request while nobody was there. It has warned of the gaps in that already."""

from groundrules.flows.gate.act.case import ActCase
from groundrules.flows.plan import gaps
from groundrules.system.words import terms


def lifted_terms(case: ActCase) -> frozenset[str]:
    """The words of the request's files. None for a plan that a person went through, or took a slice from."""
    scopes = {scope for scope, _ in gaps.read(case.blueprint.open_assumptions)} - {gaps.PLAN}
    if scopes != {piece.name for piece in case.blueprint.slices}:
        return frozenset()
    return frozenset().union(*(terms(case.ground.text(path)) for path in case.blueprint.sources))
