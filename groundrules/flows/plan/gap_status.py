"""Works out each field's status once the answers are in: confirmed, assumed, never asked or skipped."""

from collections.abc import Iterable, Sequence

from groundrules.flows.plan import contents, mandatory, outline, questions
from groundrules.flows.plan.design import Design
from groundrules.flows.plan.scope import AGAIN, TEAM, Scope, remembered
from groundrules.flows.plan.slice_draft import ON_CARD, SliceDraft, cited_goals
from groundrules.plans import gaps

_UNTRACKED = ("constraint", "notes")  # the plan's constraints and the notes' own lines say how these stand


def of_plan(design: Design, works: Sequence[SliceDraft], empty: Iterable[str]) -> gaps.Gaps:
    """Return the plan's gaps. `empty` names the fields of the design that have nothing in them."""
    found = {(gaps.PLAN, field): _status(design, field, True) or gaps.SKIPPED for field in empty}
    served = {label for work in works for label in cited_goals(contents.why(work))}
    for goal in design.goals:
        was_idle = goal.is_new or (gaps.PLAN, goal.label) in design.earlier_gaps
        if was_idle and goal.label not in served and is_over(design, works):
            found[gaps.PLAN, goal.label] = gaps.UNASKED
    for work in works:
        found |= {(work.name, field): status for field, status in _of_slice(work).items() if status}
    return found


def is_over(design: Design, works: Sequence[SliceDraft]) -> bool:
    """Tell whether each new slice has its last fields. Until then, gaps are only questions still to come."""
    return all(work.old or work.answers_to("risk") or work.known("risk") for work in works) and bool(
        works or design.stored
    )


def lowered_for(work: SliceDraft) -> list[str]:
    """Return what a complex slice still lacks after its questions. It is then written as standard, not padded."""
    if work.complexity != "complex":
        return []
    return [field for field in gaps.LOWERING if _is_given_up(work, field) and mandatory.lacks(work, field)]


@remembered
def _of_slice(work: SliceDraft) -> dict[str, str]:
    fields = (field for field in map(questions.field_of, questions.slice_ids(work)) if field not in _UNTRACKED)
    found = {"class": _class(work)} | {field: _status(work, field, _is_empty(work, field)) for field in fields}
    if work.has_guessed_criteria and not work.is_seen and all(answer.assumed for answer in work.answers_to("criteria")):
        found["criteria"] = gaps.ASSUMED
    found |= {field: gaps.DRAFTED for field in ("what", *ON_CARD) if _is_drafted_unseen(work, field)}
    found |= {field: gaps.LOWERED for field in lowered_for(work) if not _was_declined(work, field)}
    for name, question in questions.own_questions(work).items():
        answer = work.answers.get(name)
        if answer and not answer.assumed:
            found[name] = gaps.SKIPPED if answer.skipped and not question.known else ""
        else:
            found[name] = work.status_of(name)
    return found


def _is_drafted_unseen(work: SliceDraft, field: str) -> bool:
    if work.is_seen or work.old or any(not answer.assumed for answer in work.answers_to(field)):
        return False
    return bool(work.drafted and work.others) if field == "order" else bool(work.drafted_texts(field))


def _status(scope: Scope, field: str, is_empty: bool) -> str:
    answers = scope.answers_to(field)
    if not answers or (answers[0].assumed and scope.status_of(field)):
        return scope.status_of(field)
    if not answers[0].assumed:
        is_guessed = field in ("effort", "risk")  # the format has no way to leave them out
        return "" if not is_empty else gaps.ASSUMED if is_guessed else gaps.SKIPPED
    is_left = isinstance(scope, SliceDraft) and scope.old and answers[0].skipped  # its gap stays in sight as it is
    return "" if scope.known(field) or is_left else gaps.UNASKED if answers[0].skipped else gaps.ASSUMED


def _class(work: SliceDraft) -> str:
    if work.design.said("class") and (work.is_redone or work.design.subject.only is None):
        return ""
    if work.old:
        return work.status_of("class") if work.group[0].tag == outline.class_of(work.old, work.design) else ""
    return gaps.ASSUMED if not work.group[0].tag and work.design.value("class").assumed else ""


def _is_empty(work: SliceDraft, field: str) -> bool:
    if not work.answers_to(field):
        return False
    if field.startswith(TEAM):
        return work.value(field).skipped and not questions.known(work, field.removeprefix(TEAM))
    return not work.rows(field) if field == "criteria" else mandatory.lacks(work, field)


def _is_given_up(work: SliceDraft, field: str) -> bool:
    was_assumed = any(answer.assumed for answer in work.answers_to(field))
    return was_assumed or AGAIN + field in work.answers or bool(work.status_of(field))


def _was_declined(work: SliceDraft, field: str) -> bool:
    return (answer := work.answers.get(AGAIN + field)) is not None and not answer.assumed
