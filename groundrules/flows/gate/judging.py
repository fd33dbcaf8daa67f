"""One pass: the mode's lenses over the request as the answers have left it."""

from collections.abc import Iterator
from dataclasses import replace

from groundrules.flows.gate.act.context import ActContext
from groundrules.flows.gate.checks import (
    assumptions,
    coherence,
    conventions,
    coverage,
    criteria,
    decisions,
    drift,
    market,
    plan,
    reality,
    scope,
    sufficiency,
    verifiability,
)
from groundrules.flows.gate.context import CheckContext, RepoContext
from groundrules.flows.gate.contradictions.conflicts import WRITTEN
from groundrules.flows.gate.gate_input import GateInput, ids_in
from groundrules.model.drift import Drift
from groundrules.model.gate import ASSIST, CheckResult, Finding, Severity
from groundrules.model.readiness import GateResult, Ledger, Phase
from groundrules.request.resolutions import applied
from groundrules.text.words import folded

# In the order of the evidence: code, then past decisions, then conventions.
_INTAKE = (sufficiency, coherence, reality, decisions, conventions, scope, verifiability)
_ACT = (assumptions, coverage, plan, drift, decisions, conventions, criteria)
# Assumed at intake, these would come back in act mode under other ids.
_NO_CRITERION = ("sufficiency-no-outcome", "verifiability-no-observable-criterion")
_REST = "coherence-remaining-conflict"
_NO_GOAL = "sufficiency-no-goal"
_NAMES = {"criteria": "verifiability"}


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
    resolved = gate_input.resolved | ledger.resolved | _moot(opinion, ledger)
    found = {finding.id: finding for _, result in examined for finding in result.findings}
    if WRITTEN in found and any(resolution.id == WRITTEN and not resolution.key for resolution in ledger.resolutions):
        found[_REST] = replace(found.pop(WRITTEN), id=_REST)  # the pairs that the answer did not speak of
    if _NO_GOAL in found and any(resolution.retracts for resolution in ledger.resolutions):
        found[_NO_GOAL] = replace(
            found[_NO_GOAL], question="Your answers leave nothing to build. What is wanted instead?"
        )
    if not ids_in(gate_input.assumptions).isdisjoint(_NO_CRITERION):
        resolved |= {name for name, finding in found.items() if finding.lens == "verifiability"}
    findings = sorted((c for c in found.values() if c.id not in resolved), key=lambda c: [*Severity].index(c.severity))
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


def _moot(opinion: CheckResult | None, ledger: Ledger) -> set[str]:
    """An assistant read the request as it was written, and an answer may since have taken its quote out."""
    gone = [folded(text) for resolution in ledger.resolutions for text in resolution.retracts]
    findings = opinion.findings if opinion else ()
    return {finding.id for finding in findings if any(folded(finding.evidence[0].text) in text for text in gone)}


def _examine(gate_input: GateInput, context: CheckContext, drifted: Drift | None) -> Iterator[tuple[str, CheckResult]]:
    lenses = [*_INTAKE * gate_input.needs_intake]
    if gate_input.plan_view and drifted is not None:
        context = ActContext(context.request, context.repo_context, gate_input.plan_view, drifted)
        lenses = [*(lens for lens in lenses if lens not in (*_ACT, verifiability)), *_ACT]
    is_silent = True
    for lens in lenses:
        name, result = lens.__name__.rpartition(".")[2], lens.examine(context)
        is_silent &= not result.findings
        yield _NAMES.get(name, name), result
    if is_silent and gate_input.mode == "intake":
        yield "market", market.examine(context)


def _phase(ledger: Ledger, findings: list[Finding]) -> Phase:
    """A second round needs something new to ask. After the rounds comes one rerun, and after that none."""
    if not ledger.passes:
        return Phase.FIRST
    if ledger.passes[-1].was_last:
        return Phase.REFUSED
    has_news = any(finding.stops and finding.id not in ledger.passes[0].asked for finding in findings)
    return Phase.SECOND if len(ledger.passes) == 1 and has_news else Phase.LAST
