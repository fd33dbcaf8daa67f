"""Can a goal, an outcome and a place be had from the request without guessing?"""

import re

from groundrules.flows.gate.case import Case
from groundrules.flows.gate.substance import bounds, gaps, hesitation, outcomes
from groundrules.flows.gate.substance.places import places
from groundrules.flows.gate.substance.reading import Reading, is_answer, read
from groundrules.flows.gate.substance.vocabulary import filled_in, names_code, names_place, things, words
from groundrules.model.gate import Concern, Examined, Quote, Remark
from groundrules.model.request import Kind, Request, Statement
from groundrules.request import verbs

_CHECKED = "a goal, an outcome that can be seen, and a hint of where"
_HOW_TO = re.compile(r"(?:question: )?(?:how (?:do|can|to|does|would)|what(?: is|'s| are| does)|where (?:is|do|can)) ")
_MOST_SEARCHED = 12  # sentences


def examine(case: Case) -> Examined:
    request, reading = case.request, read(case.request)
    if not reading.is_english:
        return Examined("that the request has text; its wording is read only in English")
    if not _has_goal(request, reading):
        return Examined(_CHECKED, (gaps.no_goal(request, reading.said),))
    gap = _indecision(request, reading) or _missing_outcome(request, reading)
    location, remarks = _location(case, reading)
    return Examined(_CHECKED, tuple(each for each in (gap, location) if each), remarks)


def _has_goal(request: Request, reading: Reading) -> bool:
    """A request for everything has a goal; that it has no end is a matter of scope."""
    return any(each.text.strip() for each in request.samples) or any(
        outcomes.has_subject(each) or bounds.sweep(each) or is_answer(each) or _has_figure(each)
        for each in reading.said
        if each.kind is not Kind.NON_GOAL
    )


def _has_figure(statement: Statement) -> bool:
    return statement.kind is not Kind.CONTEXT and bool(re.search(r" to v?\d", filled_in(statement.text)))


def _indecision(request: Request, reading: Reading) -> Concern | None:
    if forks := hesitation.forks(reading):
        return gaps.no_choice(forks)
    if doubts := hesitation.doubts(reading):
        return gaps.undecided(doubts, request.title)
    questions = [each for each in reading.said if _HOW_TO.match(words(each.text))]
    if questions and not reading.faults and all(_HOW_TO.match(words(each.text)) for each in reading.wishes):
        return gaps.only_a_question(questions)
    return None


def _missing_outcome(request: Request, reading: Reading) -> Concern | None:
    if reading.criteria or reading.vague_criteria:  # the vague ones are a matter of verifiability
        return None
    if any(outcomes.wish_tells_outcome(each) for each in reading.wishes if not bounds.sweep(each)):
        return None
    if any(each.kind in (Kind.CRITERION, Kind.DECISION) for each in request.samples):
        return None
    if any(map(outcomes.says_instead, reading.said)):
        return None
    if reading.has_reproduction:
        complaints = hesitation.oddities(reading)
        return gaps.no_expectation(complaints) if complaints else None
    if any(map(outcomes.fault_tells_outcome, reading.faults)):
        return None
    if reading.wishes and (not reading.faults or verbs.verb(words(reading.wishes[0].text))):
        return gaps.no_outcome(reading.wishes, is_fault=False)
    return gaps.no_outcome(reading.faults or reading.said, is_fault=bool(reading.faults))


def _location(case: Case, reading: Reading) -> tuple[Concern | None, tuple[Remark, ...]]:
    if reading.has_reproduction or any(names_code(each.text) for each in reading.said):
        return None, ()
    about = (*reading.wishes, *reading.faults) or reading.said
    found = places(" ".join(each.text for each in about[:_MOST_SEARCHED]), case.ground)
    if found.is_solid:
        best = found.files[0]
        return None, (Remark(f"The request names no file; {best.path} matches it.", (Quote(best.citation, best.why),)),)
    if any(things(each.text) or names_place(each.text) or bounds.sweep(each) for each in reading.said):
        return None, ()
    return gaps.no_location(about, found.files), ()
