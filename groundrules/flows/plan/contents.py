"""Writes the text of a slice's fields, from the request's words and the answers."""

import re

from groundrules.flows.plan import questions
from groundrules.flows.plan.scope import QUESTION_OF
from groundrules.flows.plan.slice_draft import SliceDraft, cited_goals
from groundrules.model.plan import PlanQuestion
from groundrules.model.request import Kind, Statement
from groundrules.plans import gaps
from groundrules.plans.later_rules import MAX_WORDS
from groundrules.plans.notes import SEE_NOTES
from groundrules.text.display import listing
from groundrules.text.words import first_sentences, folded, sentence

WHAT_WORDS = MAX_WORDS["what"]
_REASON_WORDS = 32


def what(work: SliceDraft) -> tuple[str, list[str]]:
    """Return the `what` field, and the steps that did not fit in it."""
    said, text = work.said("what"), work.value("what").text
    if len(text.split()) <= WHAT_WORDS or (work.old and not said and not work.merged):
        return text, []
    start = first_sentences(text, WHAT_WORDS - len(SEE_NOTES.split()))
    steps = [text] if said or work.old else work.steps
    fitted = folded(start)
    return f"{start} {SEE_NOTES}", [step for step in steps if folded(step) not in fitted]


def why(work: SliceDraft) -> str:
    """Give the slice's own reason, else the goal that it leads to, else the problem; then the goals that it serves."""
    answer = work.value("why")
    labels = set(answer.keys)
    served = [goal for goal in work.design.goals if goal.label in labels]
    if (
        work.old
        and answer.text in work.old.why
        and {goal.label for goal in served}
        in (set(), cited_goals(work.old.why) & {goal.label for goal in work.design.goals})
    ):
        return work.old.why
    own = " ".join(sentence(statement.text) for statement in _own_reasons(work))
    own = gaps.stated(work.old.why).partition("Serves G")[0] if work.old else own
    steps, whole_steps = folded(" ".join(work.steps)), set(work.steps)
    beyond = (goal.text for goal in served if goal.text not in whole_steps and folded(goal.text) not in steps)
    reason = answer.text or own or next(beyond, "") or ("" if work.design.old.problem else work.design.problem)
    reason = answer.text or first_sentences(" ".join(reason.split()), _REASON_WORDS)
    if not served:
        return reason
    if not reason or folded(reason) == folded(served[0].text):
        further = f" Also {listing([goal.label for goal in served[1:]])}." if len(served) > 1 else ""
        return f"Serves {served[0].label}: {sentence(first_sentences(served[0].text, _REASON_WORDS))}{further}"
    return f"{sentence(reason)} Serves {listing([goal.label for goal in served])}."


def _own_reasons(work: SliceDraft) -> list[Statement]:
    steps = folded(" ".join([work.title, *work.steps]))
    aims = [aim for aim in work.all(Kind.GOAL) if not aim.label and folded(aim.text) not in steps]
    return [statement for statement in work.all(Kind.PROBLEM) if statement.part] or aims[:1]


def tests(work: SliceDraft) -> str:
    answer = work.value("tests")
    if work.card and work.known("tests") and not work.said("tests"):  # a card may name an option by its label
        answer = questions.from_bank(work, QUESTION_OF["tests"]).known or answer
    if not answer.keys:
        return answer.text
    option = questions.from_bank(work, QUESTION_OF["tests"]).option(answer.keys[0])
    return option.writes if option else ""


def stand_in(work: SliceDraft, field: str) -> str | list[str]:
    """Give what is assumed for a required field that nobody filled: mostly the request's own words, marked."""
    if field == "files":
        return [gaps.ANYWHERE]
    if field == "tests":
        options = questions.from_bank(work, QUESTION_OF["tests"]).options
        return next((each.writes for each in options if each.recommended), work.title) + gaps.STAND_IN
    if field == "criteria":
        fits = (
            len(" ".join(work.steps).split()) + len(gaps.STAND_IN.split()) * len(work.steps) <= MAX_WORDS["done_when"]
        )
        return [text + gaps.STAND_IN for text in (work.steps if fits else [work.title])]
    return work.title + gaps.STAND_IN


def deps(work: SliceDraft) -> list[int]:
    if not (answer := work.said("order")):
        return list(work.after)
    return [num for num, _ in work.others if f"slice-{num}" in answer.keys]


def own_answers(work: SliceDraft) -> list[str]:
    """Return the answer to each of the slice's own questions as it is stored: a key or free text."""
    given = (work.answers.get(name) for name in questions.own_questions(work))
    return [
        own.answer if answer is None or answer.assumed or answer.skipped else answer.text or answer.keys[0]
        for own, answer in zip(work.questions, given, strict=False)
    ]


def decision(work: SliceDraft) -> PlanQuestion | None:
    """Split `Per user or per shelf? Per shelf` into a question and its answer. Without the mark it is all answer."""
    if not (text := " ".join(work.value("decision").text.split())):
        return None
    if match := re.match(r"(.+?[?？])(?:\s+|$|(?<=？))(.*)", text):
        return PlanQuestion("q-decision", match[1], answer=match[2])
    return PlanQuestion("q-decision", "Which design was chosen?", answer=text)


def has_decision(work: SliceDraft) -> bool:
    made = decision(work)
    return any(map(gaps.stated, [*own_answers(work), made.answer if made else ""]))
