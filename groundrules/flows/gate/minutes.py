"""What the gate's outcome leaves in the repository: fields of a plan or SPEC, and entries for the team's decisions."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from groundrules.flows.gate import front_matter
from groundrules.interview.bank import Situation
from groundrules.model.interview import Option, Question
from groundrules.model.plan import Plan
from groundrules.model.proposal import Change, Offer, Proposal
from groundrules.model.readiness import Readiness, Ruling, Standing
from groundrules.system.markdown import inert, literal
from groundrules.system.text import decode, encode

DECISIONS = "docs/decisions.md"
SHARE = "share/"


def into_plan(data: dict[str, Any], standing: Standing) -> None:
    """An answer becomes one of the plan's own questions, which is how it is known as settled on any machine."""
    meta = data["meta"] = data.get("meta") or {}
    holder = data if "open_assumptions" in data else meta
    earlier = holder.get("open_assumptions") or []
    earlier = earlier if isinstance(earlier, list) else [earlier]
    keeps_assumptions = standing.verdict is Readiness.READY and meta.get("readiness") == "assumptions" and earlier
    meta["readiness"] = "assumptions" if keeps_assumptions else standing.verdict.stored
    meta["readiness_report"] = meta.get("readiness_report") or standing.id
    holder["open_assumptions"] = [*earlier, *(entry for entry in standing.assumptions if entry not in earlier)]
    have = {(entry.get("id"), entry.get("answer")) for entry in data.get("questions") or () if entry}
    if fresh := [_entry(ruling) for ruling in standing.rulings if (ruling.id, ruling.key or ruling.said) not in have]:
        data["questions"] = [*(data.get("questions") or ()), *fresh]


def outdated(plan: Plan, rulings: Sequence[Ruling]) -> list[str]:
    """Its slices may since have been edited or built, so they do not follow by themselves."""
    given = {question.id: question.answer for question in plan.questions}
    changed = (ruling for ruling in rulings if given.get(ruling.id) not in (None, ruling.key or ruling.said))
    return [
        f"The plan was made with another answer to {ruling.id}. To follow the new one, amend its slices, "
        "or remove the plan and make it again."
        for ruling in changed
    ]


def into_spec(text: str, standing: Standing) -> str:
    present = front_matter.fields(text)
    is_current = present.get("readiness_report") == (standing.id,)
    answers = {entry.partition(": ")[0]: entry for entry in present.get("readiness_answers", ()) * is_current}
    answers |= {ruling.id: f"{ruling.id}: {ruling.said}" for ruling in standing.rulings}
    values: dict[str, str | Sequence[str]] = {"readiness": standing.verdict.stored, "readiness_report": standing.id}
    values["open_assumptions"] = standing.assumptions
    if answers or "readiness_answers" in present:
        values["readiness_answers"] = list(answers.values())
    return front_matter.with_fields(text, values)


def share_question(question_id: str, rulings: Sequence[Ruling]) -> Question | None:
    ruling = next((ruling for ruling in rulings if SHARE + ruling.id == question_id), None)
    options = (Option("yes", "Yes", needs_consent=True, recommended=True), Option("no", "No"))
    if ruling is None:
        return None
    return Question(question_id, "Share", f"Add “{ruling.said}” to {DECISIONS}?", "single", options)


def with_sharing(
    proposal: Proposal, situation: Situation, rulings: Sequence[Ruling], read: Callable[[str], bytes | None], today: str
) -> Proposal:
    """Each answer is offered for the team's decisions, and goes there if the offer is taken."""
    if not rulings:
        return proposal
    before = read(DECISIONS)
    text = "# Decisions\n" if before is None else decode(before, DECISIONS)
    fresh = [ruling for ruling in rulings if _decision(ruling) not in text and not _upholds_a_record(ruling)]
    taken = [ruling for ruling in fresh if situation.just_asked(SHARE + ruling.id, "yes")]
    offers = (Offer(f"Add to {DECISIONS}: {r.said}", SHARE + r.id, ("yes",)) for r in fresh if r not in taken)
    added = "".join(f"\n## {today}: {literal(ruling.question)}\n\n{_decision(ruling)}\n" for ruling in taken)
    added = ("\n" * (not text.endswith("\n")) + added).replace("\n", "\r\n" if "\r\n" in text else "\n")
    after = encode(text + added, before)
    changes = [Change(DECISIONS, before, after, "for the team, and for later requests")] * bool(taken)
    return replace(proposal, changes=(*proposal.changes, *changes), offers=(*proposal.offers, *offers))


def _upholds_a_record(ruling: Ruling) -> bool:
    return ruling.id.startswith(("decisions-", "conventions-")) and bool(ruling.key and ruling.retracts)


def _decision(ruling: Ruling) -> str:
    return f"Decision: {inert(literal(ruling.decides or ruling.said))}"


def _entry(ruling: Ruling) -> dict[str, Any]:
    return {
        "id": ruling.id,
        "text": ruling.question,
        "description": ruling.why_it_blocks,
        "options": [{"key": key, "label": label} for key, label in ruling.options],
        "recommended": ruling.options[0][0],
        "answer": ruling.key or ruling.said,
    }
