"""Decides which questions are asked, and in which round."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from groundrules.flows.plan import deck, mandatory, questions
from groundrules.flows.plan.design import Design
from groundrules.flows.plan.questions import bank_of, field_of
from groundrules.flows.plan.scope import AGAIN, SOURCE, Scope, remembered
from groundrules.flows.plan.slice_draft import SliceDraft
from groundrules.model.interview import Question, Round
from groundrules.model.plan import FINISHED
from groundrules.plans import gaps
from groundrules.plans.notes import BUCKETS

MAX_OPEN_QUESTIONS = 100  # that one slice puts in one run; the rest stay open in the plan

_LIMIT = int(SOURCE["limit"])


def rounds(design: Design, works: Sequence[SliceDraft]) -> list[Round]:
    found = [
        _round(stage, design, [questions.from_bank(design, name) for name in stage["ask"] if is_open(design, name)])
        for stage in SOURCE["plan_stages"]
    ]
    for work in works:
        if design.subject.only in (None, work.num):
            found += _rounds_of(work)
    return [round_ for round_ in found if round_.questions]


def is_open(scope: Scope, name: str) -> bool:
    """Tell whether a question is to be asked. Its own answer plays no part, so answering does not reshuffle a round."""
    bank = bank_of(scope)
    entry, field = bank.entries[name], field_of(name)
    if bank.is_off(name) or not bank.holds(entry.get("applies"), scope):
        return False
    if isinstance(scope, Design):
        is_known = field != "class" and scope.known(field)
        was_assumed = scope.is_unconfirmed(field) and scope.subject.only is None
        return was_assumed or (not is_known and bank.holds(entry["when"], scope))
    assert isinstance(scope, SliceDraft)
    if not _matters(scope, field):
        return False
    if scope.old:
        is_moot = field == "decision" or (
            field == "constraint" and not scope.known(field) and scope.design.rows("constraints")
        )
        return (scope.is_redone and not is_moot) or _is_to_confirm(scope, field)
    return not scope.known(field) and bank.holds(entry.get("when"), scope)


def _matters(work: SliceDraft, field: str) -> bool:
    """Tell whether a field is worth a question. Where a new slice's card is enough, few are."""
    is_minor = field in (*deck.ASSUMED, "goal", "constraint", "state", "trigger", "payload")
    return bool(work.old) or not (work.is_brief and is_minor)


@remembered
def _rounds_of(work: SliceDraft) -> list[Round]:
    return list(_of_slice(work))


def _of_slice(work: SliceDraft) -> Iterator[Round]:
    put, spilled = set[str](), list[str]()
    for stage in SOURCE["slice_stages"]:
        if work.has_stages and work.complexity in stage["classes"]:
            names = [str(name) for name in stage["ask"] if is_open(work, name)]
            put.update(names[:_LIMIT])
            spilled += names[_LIMIT:]
            yield _round(stage, work, [questions.from_bank(work, name) for name in names[:_LIMIT]])
    bank = bank_of(work)
    theirs = [name for name in bank.team_ids if _is_teams_to_ask(work, name)]
    for bucket in BUCKETS:
        in_bucket = [name for name in theirs if bank.entries[name]["bucket"] == bucket]
        for key, title, names in bank.team_rounds(in_bucket, _LIMIT):
            stage = {"key": f"{key}-{bucket.lower()}", "title": title, "bucket": bucket}
            yield _round(stage, work, [questions.from_bank(work, name) for name in names])
    own = [question for name, question in questions.own_questions(work).items() if _is_left_open(work, name, question)]
    own = own[:MAX_OPEN_QUESTIONS]
    for start in range(0, len(own), _LIMIT):
        yield _round(SOURCE["own_questions"], work, own[start : start + _LIMIT])
    for rule in SOURCE["follow_up"]["ask"]:
        for question in _follow_ups(work, rule, rule["ask"] in put, rule["ask"] in spilled):
            stage = {"key": AGAIN + field_of(rule["ask"]), "title": SOURCE["follow_up"]["title"], "bucket": "Decisions"}
            yield _round(stage, work, [question])


def _follow_ups(work: SliceDraft, rule: Mapping[str, str], was_put: bool, is_wanted: bool) -> Iterator[Question]:
    name, field = str(rule["ask"]), field_of(rule["ask"])
    if (work.status_of(field) == gaps.SKIPPED and not work.is_redone) or not _matters(work, field):
        return
    is_wanted |= work.is_redone and work.complexity == "trivial" and field in ("files", "criteria")
    is_wanted |= _is_to_confirm(work, field) and not (field == "decision" and work.complexity != "complex")
    if not was_put and (
        is_wanted or (not work.known(field) and mandatory.lacks(work.without(name, AGAIN + field), field))
    ):
        yield questions.from_bank(work, name)
        was_put = True
    first = work.answers.get(name)
    has_had_a_say = (first and not first.assumed) if was_put else work.known(field)
    is_mandatory = "again" in rule and not (field == "criteria" and work.complexity == "trivial")
    if is_mandatory and has_had_a_say and mandatory.lacks(work.without(AGAIN + field), field):
        yield from filter(None, [questions.question(work, AGAIN + field)])


def _is_teams_to_ask(work: SliceDraft, name: str) -> bool:
    """Tell whether a team's question is due. No spec answers these, so they come even where our own stages don't."""
    bank = bank_of(work)
    is_wanted = not work.old or work.is_redone or _is_to_confirm(work, field_of(name))
    return is_wanted and work.complexity in bank.entries[name]["classes"] and bank.is_open(name, work)


def _is_to_confirm(work: SliceDraft, field: str) -> bool:
    """Tell whether an assumption is due. A run that follows a changed request is about that change alone."""
    return work.is_unconfirmed(field) and not (_is_finished(work) or work.design.followed.has_changed)


def _is_left_open(work: SliceDraft, name: str, question: Question) -> bool:
    if work.is_redone:
        return True
    is_settled = question.known or work.status_of(name) == gaps.SKIPPED or _is_finished(work)
    return not is_settled and work.complexity != "trivial"


def _is_finished(work: SliceDraft) -> bool:
    return bool(work.old and work.old.execution_status in FINISHED)


def _round(stage: Mapping[str, Any], scope: Scope, asked: list[Question]) -> Round:
    if not isinstance(scope, SliceDraft):
        return Round(str(stage["key"]), str(stage["title"]), tuple(asked), bucket=str(stage["bucket"]))
    title = f"Slice {scope.num} · {stage['title']}"
    return Round(str(stage["key"]), title, tuple(asked), bucket=str(stage["bucket"]), subject=scope.title)
