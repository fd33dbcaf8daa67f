"""One pass: the mode's lenses over the request as the answers have left it."""

from collections.abc import Iterator
from dataclasses import replace

from groundrules.flows.gate.act.case import ActCase
from groundrules.flows.gate.case import Case, Ground
from groundrules.flows.gate.claims.conflicts import WRITTEN
from groundrules.flows.gate.lenses import (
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
from groundrules.flows.gate.matter import Matter, ids_in
from groundrules.model.drift import Drift
from groundrules.model.gate import ASSIST, Concern, Examined, Severity
from groundrules.model.readiness import Ledger, Phase, Standing
from groundrules.request.rulings import applied
from groundrules.system.words import folded

# In the order of the evidence: code, then past decisions, then conventions.
_INTAKE = (sufficiency, coherence, reality, decisions, conventions, scope, verifiability)
_ACT = (assumptions, coverage, plan, drift, decisions, conventions, criteria)
# Assumed at intake, these would come back in act mode under other ids.
_NO_CRITERION = ("sufficiency-no-outcome", "verifiability-no-observable-criterion")
_REST = "coherence-remaining-conflict"
_NO_GOAL = "sufficiency-no-goal"
_NAMES = {"criteria": "verifiability"}


def judge(
    matter: Matter, ground: Ground, ledger: Ledger, drifted: Drift | None = None, opinion: Examined | None = None
) -> Standing:
    examined = tuple(_examine(matter, Case(applied(matter.request, ledger.rulings), ground), drifted))
    examined += ((ASSIST, opinion),) if opinion else ()
    resolved = matter.resolved | ledger.resolved | _moot(opinion, ledger)
    found = {concern.id: concern for _, result in examined for concern in result.concerns}
    if WRITTEN in found and any(ruling.id == WRITTEN and not ruling.key for ruling in ledger.rulings):
        found[_REST] = replace(found.pop(WRITTEN), id=_REST)  # the pairs that the answer did not speak of
    if _NO_GOAL in found and any(ruling.retracts for ruling in ledger.rulings):
        found[_NO_GOAL] = replace(
            found[_NO_GOAL], question="Your answers leave nothing to build. What is wanted instead?"
        )
    if not ids_in(matter.assumptions).isdisjoint(_NO_CRITERION):
        resolved |= {name for name, concern in found.items() if concern.lens == "verifiability"}
    concerns = sorted((c for c in found.values() if c.id not in resolved), key=lambda c: [*Severity].index(c.severity))
    assumed = (f"{name}: {text}" for name, text in ledger.assumed if name not in matter.resolved)
    return Standing(
        matter.id,
        matter.mode,
        _phase(ledger, concerns),
        tuple(concerns),
        examined,
        ledger.rulings,
        (*matter.assumptions, *assumed),
    )


def _moot(opinion: Examined | None, ledger: Ledger) -> set[str]:
    """An assistant read the request as it was written, and an answer may since have taken its quote out."""
    gone = [folded(text) for ruling in ledger.rulings for text in ruling.retracts]
    concerns = opinion.concerns if opinion else ()
    return {concern.id for concern in concerns if any(folded(concern.evidence[0].text) in text for text in gone)}


def _examine(matter: Matter, case: Case, drifted: Drift | None) -> Iterator[tuple[str, Examined]]:
    lenses = [*_INTAKE * matter.needs_intake]
    if matter.blueprint and drifted is not None:
        case = ActCase(case.request, case.ground, matter.blueprint, drifted)
        lenses = [*(lens for lens in lenses if lens not in (*_ACT, verifiability)), *_ACT]
    is_silent = True
    for lens in lenses:
        name, result = lens.__name__.rpartition(".")[2], lens.examine(case)
        is_silent &= not result.concerns
        yield _NAMES.get(name, name), result
    if is_silent and matter.mode == "intake":
        yield "market", market.examine(case)


def _phase(ledger: Ledger, concerns: list[Concern]) -> Phase:
    """A second round needs something new to ask. After the rounds comes one rerun, and after that none."""
    if not ledger.passes:
        return Phase.FIRST
    if ledger.passes[-1].was_last:
        return Phase.REFUSED
    has_news = any(concern.stops and concern.id not in ledger.passes[0].asked for concern in concerns)
    return Phase.SECOND if len(ledger.passes) == 1 and has_news else Phase.LAST
