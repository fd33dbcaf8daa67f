"""Whether a request has anything in it that a test could be written from."""

import re

from groundrules.flows.gate.completeness import hesitation, outcomes
from groundrules.flows.gate.completeness.reading import Reading, is_bare_title, is_expected
from groundrules.flows.gate.completeness.vocabulary import words
from groundrules.flows.gate.word_lists import phrases
from groundrules.model.request import Kind, Request, Sample, Statement
from groundrules.request import verbs
from groundrules.text.patterns import lazy

_RUNNABLE = lazy(r"\w\(|^\s{0,40}(?:>>>|\$|In \[)", re.MULTILINE)
_RESULT = lazy(
    r"(?<![\w#.-])\d"
    r"|\b(?:return|print|raise|exit|show|display|output|give|produce|respond|throw|list|write|log|send|reject|accept)s?\b"
)
_BRIEF = 2  # sentences


def is_spelt_out(request: Request) -> bool:
    """It has criteria, an expected result, a proposed solution, steps, or a list of goals."""
    listed = (goal.is_listed for goal in request.all(Kind.GOAL))
    return (
        bool(request.all(Kind.CRITERION, Kind.DECISION, Kind.STEP))
        or any(listed)
        or any(map(is_expected, request.statements))
    )


def is_only_told(request: Request, reading: Reading) -> bool:
    """An account of something, with no example, and no sentence that says outright what is to happen."""
    if is_spelt_out(request) or request.all(Kind.REPRODUCTION) or any(map(_is_example, request.samples)):
        return False
    is_narrated = any(phrases("first_person").search(words(each.text)) for each in reading.said)
    is_account = bool(reading.faults or is_narrated)
    firm = [wish for wish in reading.wishes if _is_firm(wish) and not (is_account and is_bare_title(wish))]
    is_plain = any(map(outcomes.fault_tells_outcome, reading.faults))
    if any(map(_is_order, firm)) or (firm and not is_account) or ((firm or is_plain) and len(reading.said) <= _BRIEF):
        return False
    # A fault, and a sentence on what is wanted in its place, make a whole report.
    if not is_narrated and any(not wish.is_title and (is_plain or wish in firm) for wish in reading.wishes):
        return False
    names_result = any(_RESULT.search(words(wish.text)) for wish in firm) or any(
        map(outcomes.says_instead, reading.said)
    )
    return not names_result or "http" in request.text  # with a link, the particulars are mostly behind it


def _is_example(sample: Sample) -> bool:
    is_run = "\n" in sample.text and _RUNNABLE.search(sample.text)
    return sample.kind not in (Kind.CONTEXT, Kind.PROBLEM) or bool(is_run) or "Traceback" in sample.text


def _is_firm(wish: Statement) -> bool:
    return not hesitation.is_tentative(wish) and outcomes.wish_tells_outcome(wish)


def _is_order(wish: Statement) -> bool:
    text = words(wish.text)
    return (verbs.is_work(text) and not wish.is_title) or bool(phrases("obligation").search(text))
