"""Checks that the request agrees with itself."""

from groundrules.flows.gate.context import CheckContext
from groundrules.flows.gate.contradictions.between_tickets import ticket_conflicts
from groundrules.flows.gate.contradictions.loose_ends import loose_ends
from groundrules.flows.gate.contradictions.overlap import double_owners, overlaps
from groundrules.flows.gate.contradictions.pairing import pairs
from groundrules.flows.gate.contradictions.question import clash_findings
from groundrules.flows.gate.contradictions.requirements import requirements
from groundrules.model.gate import CheckResult


def examine(context: CheckContext) -> CheckResult:
    request = context.request
    asked = requirements(request)
    clashes = clash_findings(request, pairs(asked), ticket_conflicts(request))
    findings = (*clashes, *double_owners(request), *overlaps(request, asked), *loose_ends(request))
    count = len({each.statement for each in asked})
    checked = f"{count} requirements, each against the others" if count > 1 else "no two requirements to compare"
    return CheckResult(checked, findings)
