"""Runs the checks over a request as the answers have left it, and gives the verdict."""

from collections.abc import Iterator
from dataclasses import replace

from groundrules.flows.gate.act.context import ActContext
from groundrules.flows.gate.checks import examine
from groundrules.flows.gate.completeness.sorting import sort_statements
from groundrules.flows.gate.context import CheckContext, RepoContext
from groundrules.flows.gate.contradictions.question import TICKET_CONFLICT
from groundrules.flows.gate.gate_input import GateInput, ids_in
from groundrules.model import checks
from groundrules.model.drift import Drift
from groundrules.model.gate import (
    ASSIST,
    NO_GOAL,
    NOT_ENGLISH,
    OPEN_MARKER,
    UNFILLED,
    CheckResult,
    Finding,
    Quote,
    Severity,
)
from groundrules.model.readiness import GateResult, Ledger, Phase
from groundrules.request.resolutions import applied
from groundrules.text.words import folded

# Assumed at intake, these would come back in act mode under other ids.
_NO_CRITERION = ("sufficiency-no-outcome", "verifiability-no-observable-criterion")
_REST = "coherence-remaining-conflict"


def judge(
    gate_input: GateInput,
    repo_context: RepoContext,
    ledger: Ledger,
    drifted: Drift | None = None,
    opinion: CheckResult | None = None,
) -> GateResult:
    examined = tuple(
        _examine(gate_input, CheckContext(applied(gate_input.request, ledger.resolutions), repo_context), drifted)
    )
    examined += ((ASSIST, opinion),) if opinion else ()
    resolved = gate_input.resolved | ledger.resolved | _outdated(opinion, ledger)
    found = {finding.id: finding for _, result in examined for finding in result.findings}
    if TICKET_CONFLICT in found and any(
        resolution.id == TICKET_CONFLICT and not resolution.key for resolution in ledger.resolutions
    ):
        found[_REST] = replace(found.pop(TICKET_CONFLICT), id=_REST)  # the pairs that the answer did not speak of
    if NO_GOAL in found and any(resolution.retracts for resolution in ledger.resolutions):
        found[NO_GOAL] = replace(
            found[NO_GOAL], question="Your answers leave nothing to build. What is wanted instead?"
        )
    if any(each.id == NO_GOAL and each.retracts for each in ledger.resolutions):  # it took a template's place
        resolved |= {name for name in found if name.startswith((UNFILLED, OPEN_MARKER))}
    if not ids_in(gate_input.assumptions).isdisjoint(_NO_CRITERION):
        resolved |= {name for name, finding in found.items() if finding.lens == "verifiability"}
    for name, quote in opinion.false_alarms if opinion else ():
        if name in found and _is_a_guess(found[name]):
            found[name] = _as_answered(found[name], quote)
    findings = sorted(
        (each for each in found.values() if each.id not in resolved), key=lambda each: [*Severity].index(each.severity)
    )
    assumed = (f"{name}: {text}" for name, text in ledger.assumed if name not in gate_input.resolved)
    return GateResult(
        gate_input.id,
        gate_input.mode,
        _phase(ledger, findings),
        tuple(findings),
        examined,
        ledger.resolutions,
        (*gate_input.assumptions, *assumed),
    )


def _is_a_guess(finding: Finding) -> bool:
    """Tell whether a reader of meaning may overrule it. A BLOCKER and a team's written rules are the person's."""
    return finding.severity is Severity.MAJOR and finding.lens not in ("decisions", "conventions")


def _as_answered(finding: Finding, quote: Quote) -> Finding:
    why = f"A rule raised this, but the assistant finds it answered at {quote}."
    return replace(finding, severity=Severity.MINOR, evidence=(quote, *finding.evidence), why_it_blocks=why)


def _outdated(opinion: CheckResult | None, ledger: Ledger) -> set[str]:
    """Find an assistant's findings whose quote an answer has since taken out of the request."""
    gone = [folded(text) for resolution in ledger.resolutions for text in resolution.retracts]
    findings = opinion.findings if opinion else ()
    return {finding.id for finding in findings if any(folded(finding.evidence[0].text) in text for text in gone)}


def _examine(gate_input: GateInput, context: CheckContext, drifted: Drift | None) -> Iterator[tuple[str, CheckResult]]:
    """Run the checks that are due. A plan that never passed as a request gets a request's checks as well."""
    due = checks.for_mode("intake") if gate_input.needs_intake else []
    if gate_input.plan_view and drifted is not None:
        context = ActContext(context.request, context.repo_context, gate_input.plan_view, drifted)
        names = {check.name for check in checks.for_mode("act")}
        due = [*(check for check in due if check.name not in names), *checks.for_mode("act")]
    has_findings, is_english = False, sort_statements(context.request).is_english
    for check in sorted(due, key=lambda check: check.is_last_resort):
        if check.is_last_resort and (has_findings or gate_input.mode not in check.modes):
            continue
        result = examine(check, context)
        if check.name in checks.NEED_ENGLISH and not (is_english or result.findings):
            result = CheckResult("", remarks=result.remarks, unchecked=NOT_ENGLISH)
        has_findings |= bool(result.findings)
        yield check.name, result


def _phase(ledger: Ledger, findings: list[Finding]) -> Phase:
    """Work out the round. A second needs something new to ask; one rerun follows, and after that none."""
    if not ledger.passes:
        return Phase.FIRST
    if ledger.passes[-1].was_last:
        return Phase.REFUSED
    has_new_question = any(finding.stops and finding.id not in ledger.passes[0].asked for finding in findings)
    return Phase.SECOND if len(ledger.passes) == 1 and has_new_question else Phase.LAST
