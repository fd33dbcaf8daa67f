"""Finds out whether a request has anything that a test could be written from."""

import re

from groundrules.flows.gate.completeness import indecision, open_ended, outcomes, questions
from groundrules.flows.gate.completeness.sorting import SortedStatements, is_bare_title, is_expected
from groundrules.flows.gate.completeness.vocabulary import lowered, specifics
from groundrules.flows.gate.word_lists import pattern, phrases
from groundrules.model.gate import Finding
from groundrules.model.request import Kind, Request, Sample, Statement
from groundrules.request import cues, verbs
from groundrules.text.patterns import lazy

_RUNNABLE = lazy(r"\w\(|^\s{0,40}(?:>>>|\$|In \[)", re.MULTILINE)
_BRIEF = 2  # sentences
_CONDITIONAL = lazy(
    r"(?:^|[;:] )(?:when(?:ever)?|if|once) (?!possible|needed|necessary|so\b|not\b)"
    r"(?:[^,;]{1,160}, (?:then )?|[^,;]{1,80}? (?:then |(?=(?:the|an?|it) )))(?P<result>[^?]{1,200})$"
)


def finding(request: Request, statements: SortedStatements) -> Finding | None:
    # Other checks ask about vague criteria, and about a request that has no end.
    if statements.criteria or statements.vague_criteria or open_ended.unbounded(statements):
        return None
    is_shown = statements.has_reproduction or _is_plain_fault(statements)
    seems_clear = is_shown or _says_what_is_wanted(request, statements)
    if seems_clear and not _is_only_an_account(request, statements):
        return None
    if any(map(_is_conditional_rule, statements.all)):
        return None
    if pointers := [each for each in statements.wishes if outcomes.points_elsewhere(each)]:
        return questions.only_elsewhere(pointers)
    if statements.wishes and (not statements.faults or verbs.verb(lowered(statements.wishes[0].text))):
        return questions.no_outcome(statements.wishes, is_fault=False)
    return questions.no_outcome(statements.faults or statements.all, is_fault=bool(statements.faults))


def _is_spelt_out(request: Request) -> bool:
    """Tell whether it has criteria, an expected result, a proposed solution, steps, or a list of goals."""
    listed = (goal.is_listed for goal in request.all(Kind.GOAL))
    return (
        bool(request.all(Kind.CRITERION, Kind.DECISION, Kind.STEP))
        or any(listed)
        or any(map(is_expected, request.statements))
    )


def _is_plain_fault(statements: SortedStatements) -> bool:
    """Tell whether the opening complaint implies its fix. A long text has some "doesn't" in passing."""
    says_more = any(not each.is_title for each in statements.wishes)
    opening = [
        *statements.faults[:1],
        *(each for each in statements.faults[1:2] if says_more or outcomes.is_crash(each)),
    ]
    return any(map(outcomes.fault_tells_outcome, opening))


def _says_what_is_wanted(request: Request, statements: SortedStatements) -> bool:
    is_narrated = any(phrases("narration").search(lowered(each.text)) for each in statements.all)
    is_report = request.change != "feature" and bool(statements.faults or request.samples or is_narrated)
    firm = [
        each
        for each in statements.wishes
        if not (
            open_ended.is_only_catch_all(each) or indecision.is_tentative(each) or (is_report and is_bare_title(each))
        )
    ]
    return (
        any(map(outcomes.wish_tells_outcome, firm))
        or any(each.kind in (Kind.CRITERION, Kind.DECISION) for each in request.samples)
        or any(map(outcomes.says_instead, statements.all))
    )


def _is_only_an_account(request: Request, statements: SortedStatements) -> bool:
    """Tell whether it only narrates, with no example and no sentence that says what is to happen."""
    if _is_spelt_out(request) or request.all(Kind.REPRODUCTION) or any(map(_is_example, request.samples)):
        return False
    is_narrated = any(phrases("first_person").search(lowered(each.text)) for each in statements.all)
    is_account = bool(statements.faults or is_narrated)
    firm = [wish for wish in statements.wishes if _is_firm(wish) and not (is_account and is_bare_title(wish))]
    is_plain = any(map(outcomes.fault_tells_outcome, statements.faults))
    if any(map(_is_order, firm)) or (firm and not is_account) or ((firm or is_plain) and len(statements.all) <= _BRIEF):
        return False
    # A fault, and a sentence on what is wanted in its place, make a whole report.
    if not is_narrated and any(not wish.is_title and (is_plain or wish in firm) for wish in statements.wishes):
        return False
    names_result = any(pattern("result").search(lowered(wish.text)) for wish in firm) or any(
        map(outcomes.says_instead, statements.all)
    )
    return not names_result or "http" in request.text  # with a link, the specifics are mostly behind it


def _is_example(sample: Sample) -> bool:
    is_run = "\n" in sample.text and _RUNNABLE.search(sample.text)
    return sample.kind not in (Kind.CONTEXT, Kind.PROBLEM) or bool(is_run) or "Traceback" in sample.text


def _is_firm(wish: Statement) -> bool:
    return not indecision.is_tentative(wish) and outcomes.wish_tells_outcome(wish)


def _is_order(wish: Statement) -> bool:
    text = lowered(wish.text)
    return (verbs.is_work(text) and not wish.is_title) or bool(phrases("obligation").search(text))


def _is_conditional_rule(statement: Statement) -> bool:
    """Recognise "When the list is empty, print a hint", but not an account of a fault."""
    match = _CONDITIONAL.search(text := lowered(statement.text))
    if not match or phrases("first_person").search(text) or cues.is_fault(match["result"]):
        return False
    return len(specifics(match["result"])) > (0 if phrases("order_verbs").match(match["result"]) else 1)
