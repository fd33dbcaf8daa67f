"""Whether the request agrees with itself."""

from groundrules.flows.gate.context import CheckContext
from groundrules.flows.gate.contradictions.conflicts import conflicts
from groundrules.flows.gate.contradictions.crossings import crossings
from groundrules.flows.gate.contradictions.gaps import gaps
from groundrules.flows.gate.contradictions.overlap import double_owners, overlaps
from groundrules.flows.gate.contradictions.pairing import pairs
from groundrules.flows.gate.contradictions.requirements import requirements
from groundrules.model.gate import CheckResult


def examine(context: CheckContext) -> CheckResult:
    request = context.request
    asked = requirements(request)
    clashes = conflicts(request, pairs(asked), crossings(request))
    findings = (*clashes, *double_owners(request), *overlaps(request, asked), *gaps(request))
    count = len({each.statement for each in asked})
    checked = f"{count} requirements, each against the others" if count > 1 else "no two requirements to compare"
    return CheckResult(checked, findings)
