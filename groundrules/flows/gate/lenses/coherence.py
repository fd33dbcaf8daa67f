"""Whether the request agrees with itself."""

from groundrules.flows.gate.case import Case
from groundrules.flows.gate.claims.conflicts import conflicts
from groundrules.flows.gate.claims.crossings import crossings
from groundrules.flows.gate.claims.gaps import gaps
from groundrules.flows.gate.claims.overlap import double_owners, overlaps
from groundrules.flows.gate.claims.pairing import pairs
from groundrules.flows.gate.claims.requirements import requirements
from groundrules.model.gate import Examined


def examine(case: Case) -> Examined:
    request = case.request
    asked = requirements(request)
    clashes = conflicts(request, pairs(asked), crossings(request))
    concerns = (*clashes, *double_owners(request), *overlaps(request, asked), *gaps(request))
    count = len({each.statement for each in asked})
    checked = f"{count} requirements, each against the others" if count > 1 else "no two requirements to compare"
    return Examined(checked, concerns)
