"""Checks that the request agrees with itself."""

from groundrules.flows.gate.context import CheckContext
from groundrules.flows.gate.contradictions.between_tickets import ticket_conflicts
from groundrules.flows.gate.contradictions.loose_ends import loose_ends
from groundrules.flows.gate.contradictions.overlap import double_owners, overlaps
from groundrules.flows.gate.contradictions.pairing import pairs
from groundrules.flows.gate.contradictions.question import clash_findings
from groundrules.flows.gate.contradictions.requirements import requirements
from groundrules.model.gate import CheckResult
from groundrules.text.display import counted


def examine(context: CheckContext) -> CheckResult:
    request = context.request
    asked = requirements(request)
    clashes = clash_findings(request, pairs(asked), ticket_conflicts(request))
    findings = (*clashes, *double_owners(request), *overlaps(request, asked), *loose_ends(request))
    count = len({each.statement for each in asked})
    if count < 2 and not findings:
        return CheckResult("", unchecked="no two requirements were found to compare")
    return CheckResult(f"{counted(count, 'requirement')}, where they share their words", findings)
