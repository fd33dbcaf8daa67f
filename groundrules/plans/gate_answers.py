"""Writes the gate's verdict and answers into a plan, and offers each answer for the team's decisions."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from groundrules.interview.bank import Situation
from groundrules.model.interview import Option, Question
from groundrules.model.proposal import Change, Offer, Proposal
from groundrules.model.readiness import GateResult, Readiness, Resolution
from groundrules.text.encoding import decode, encode
from groundrules.text.markdown import inert, literal

DECISIONS = "docs/decisions.md"
SHARE = "share/"


def into_plan(data: dict[str, Any], gate_result: GateResult) -> None:
    """An answer becomes one of the plan's own questions, which is how it is known as settled on any machine."""
    meta = data["meta"] = data.get("meta") or {}
    holder = data if "open_assumptions" in data else meta
    earlier = holder.get("open_assumptions") or []
    earlier = earlier if isinstance(earlier, list) else [earlier]
    settled = {resolution.id for resolution in gate_result.resolutions}
    earlier = [entry for entry in earlier if str(entry).partition(": ")[0] not in settled]
    keeps_assumptions = gate_result.verdict is Readiness.READY and meta.get("readiness") == "assumptions" and earlier
    meta["readiness"] = "assumptions" if keeps_assumptions else gate_result.verdict.stored
    meta["readiness_report"] = meta.get("readiness_report") or gate_result.id
    holder["open_assumptions"] = [*earlier, *(entry for entry in gate_result.assumptions if entry not in earlier)]
    for resolution in gate_result.resolutions:
        entries = data["questions"] = data.get("questions") or []
        own = next((entry for entry in entries if entry and entry.get("id") == resolution.id), None)
        if own is None:
            entries.append(_entry(resolution))
        elif own.get("answer") != (resolution.key or resolution.said) or own.get("text") != resolution.question:
            own |= _entry(resolution)


def share_question(question_id: str, resolutions: Sequence[Resolution]) -> Question | None:
    resolution = next((resolution for resolution in resolutions if SHARE + resolution.id == question_id), None)
    options = (Option("yes", "Yes", needs_consent=True, recommended=True), Option("no", "No"))
    if resolution is None:
        return None
    return Question(question_id, "Share", f"Add “{_shown(resolution)}” to {DECISIONS}?", "single", options)


def with_sharing(
    proposal: Proposal,
    situation: Situation,
    resolutions: Sequence[Resolution],
    read: Callable[[str], bytes | None],
    today: str,
) -> Proposal:
    """Each answer is offered for the team's decisions, and goes there if the offer is taken."""
    if not resolutions:
        return proposal
    before = read(DECISIONS)
    text = "# Decisions\n" if before is None else decode(before, DECISIONS)
    fresh = [
        resolution
        for resolution in resolutions
        if _decision(resolution) not in text and not _upholds_a_record(resolution)
    ]
    taken = [resolution for resolution in fresh if situation.just_asked(SHARE + resolution.id, "yes")]
    offers = (Offer(f"Add to {DECISIONS}: {_shown(r)}", SHARE + r.id, ("yes",)) for r in fresh if r not in taken)
    added = "".join(
        f"\n## {today}: {literal(resolution.question)}\n\n{_decision(resolution)}\n" for resolution in taken
    )
    added = (added if text.endswith("\n") else f"\n{added}").replace("\n", "\r\n" if "\r\n" in text else "\n")
    after = encode(text + added, before)
    changes = [Change(DECISIONS, before, after, "for the team, and for later requests")] if taken else []
    return replace(proposal, changes=(*proposal.changes, *changes), offers=(*proposal.offers, *offers))


def _upholds_a_record(resolution: Resolution) -> bool:
    return resolution.id.startswith(("decisions-", "conventions-")) and bool(resolution.key and resolution.retracts)


def _shown(resolution: Resolution) -> str:
    """Give the answer, or the sentence that a typed one went into. A bare number says nothing by itself."""
    return resolution.rewrites[0][1].rstrip(".") if resolution.rewrites and not resolution.key else resolution.said


def _decision(resolution: Resolution) -> str:
    return f"Decision: {inert(literal(resolution.decides or resolution.said))}"


def _entry(resolution: Resolution) -> dict[str, Any]:
    return {
        "id": resolution.id,
        "text": resolution.question,
        "description": resolution.why_it_blocks,
        "options": [{"key": key, "label": label} for key, label in resolution.options],
        "recommended": resolution.options[0][0],
        "answer": resolution.key or resolution.said,
    }
