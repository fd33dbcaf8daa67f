"""Can a goal, an outcome and a place be had from the request without guessing?"""

from groundrules.flows.gate.completeness import anchors, bounds, conditions, gaps, hesitation, outcomes
from groundrules.flows.gate.completeness.places import places
from groundrules.flows.gate.completeness.reading import Reading, is_answer, is_bare_title, read
from groundrules.flows.gate.completeness.vocabulary import names_code, names_place, things, words
from groundrules.flows.gate.context import CheckContext
from groundrules.flows.gate.word_lists import phrases
from groundrules.model.gate import CheckResult, Finding, Quote, Remark
from groundrules.model.request import Kind, Request, Statement
from groundrules.request import verbs
from groundrules.request.parser import parse
from groundrules.text.patterns import lazy

_CHECKED = "a goal, an outcome that can be seen, and a hint of where"
_HOW_TO = lazy(r"(?:question: )?(?:how (?:do|can|to|does|would)|what(?: is|'s| are| does)|where (?:is|do|can)) ")
_MOST_SEARCHED = 12  # sentences


def examine(context: CheckContext) -> CheckResult:
    request, reading = context.request, read(context.request)
    if not reading.is_english:
        return CheckResult("that the request has text; its wording is read only in English")
    if dropped := _dropped_wishes(request, reading):
        return CheckResult(_CHECKED, (gaps.no_goal(request, dropped),))
    if not _has_goal(request, reading):
        return CheckResult(_CHECKED, (gaps.no_goal(request, reading.said),))
    gap = _indecision(request, reading) or _missing_outcome(request, reading)
    location, remarks = _location(context, reading)
    return CheckResult(_CHECKED, tuple(each for each in (gap, location) if each), remarks)


def _dropped_wishes(request: Request, reading: Reading) -> list[Statement]:
    """What the request asked for, where the answers have retracted all of it."""
    if reading.wishes or reading.faults:
        return []
    left = {each.text for each in reading.said}
    return [each for each in read(parse(request.sources)).wishes if each.text not in left]


def _has_goal(request: Request, reading: Reading) -> bool:
    """A request for everything has a goal; that it has no end is a matter of scope."""
    if reading.has_reproduction and (reading.faults or any(outcomes.shows_crash(s.text) for s in request.samples)):
        return True
    said = [each for each in reading.said if each.kind is not Kind.NON_GOAL]
    return any(outcomes.has_subject(each) or bounds.sweep(each) or is_answer(each) for each in said)


def _indecision(request: Request, reading: Reading) -> Finding | None:
    if forks := hesitation.forks(reading):
        return gaps.no_choice(forks)
    if doubts := hesitation.doubts(reading):
        return gaps.undecided(doubts, request.title)
    questions = [each for each in reading.said if _HOW_TO.match(words(each.text))]
    if questions and not reading.faults and all(_HOW_TO.match(words(each.text)) for each in reading.wishes):
        return gaps.only_a_question(questions)
    if (musings := hesitation.musings(reading)) and reading.faults and not _is_plain_fault(reading):
        return gaps.undecided(musings, request.title)
    is_shown = request.all(Kind.REPRODUCTION) or any(outcomes.shows_crash(each.text) for each in request.samples)
    if (asked := hesitation.questions(reading)) and not (is_shown or anchors.is_spelt_out(request)):
        return gaps.undecided(asked, request.title)
    return None


def _is_plain_fault(reading: Reading) -> bool:
    """Only the opening complaint counts: a long text has some "doesn't" in passing."""
    says_more = any(not each.is_title for each in reading.wishes)
    opening = [*reading.faults[:1], *(each for each in reading.faults[1:2] if says_more or outcomes.is_crash(each))]
    return any(map(outcomes.fault_tells_outcome, opening))


def _missing_outcome(request: Request, reading: Reading) -> Finding | None:
    if reading.criteria or reading.vague_criteria or bounds.unbounded(reading):  # other lenses ask about the last two
        return None
    seems_clear = reading.has_reproduction or _says_what_is_wanted(request, reading) or _is_plain_fault(reading)
    if seems_clear and not anchors.is_only_told(request, reading):
        return None
    if conditions.state_an_outcome(reading):
        return None
    if pointers := [each for each in reading.wishes if outcomes.points_elsewhere(each)]:
        return gaps.only_elsewhere(pointers)
    if reading.wishes and (not reading.faults or verbs.verb(words(reading.wishes[0].text))):
        return gaps.no_outcome(reading.wishes, is_fault=False)
    return gaps.no_outcome(reading.faults or reading.said, is_fault=bool(reading.faults))


def _says_what_is_wanted(request: Request, reading: Reading) -> bool:
    is_narrated = any(phrases("narration").search(words(each.text)) for each in reading.said)
    is_report = request.change != "feature" and bool(reading.faults or request.samples or is_narrated)
    firm = [
        each
        for each in reading.wishes
        if not (bounds.is_only_a_sweep(each) or hesitation.is_tentative(each) or (is_report and is_bare_title(each)))
    ]
    return (
        any(map(outcomes.wish_tells_outcome, firm))
        or any(each.kind in (Kind.CRITERION, Kind.DECISION) for each in request.samples)
        or any(map(outcomes.says_instead, reading.said))
    )


def _location(context: CheckContext, reading: Reading) -> tuple[Finding | None, tuple[Remark, ...]]:
    if reading.has_reproduction or any(names_code(each.text) for each in reading.said):
        return None, ()
    about = (*reading.wishes, *reading.faults) or reading.said
    found = places(" ".join(each.text for each in about[:_MOST_SEARCHED]), context.repo_context)
    if found.is_solid:
        best = found.files[0]
        return None, (Remark(f"The request names no file; {best.path} matches it.", (Quote(best.citation, best.why),)),)
    if any(things(each.text) or names_place(each.text) or bounds.sweep(each) for each in reading.said):
        return None, ()
    return gaps.no_location(about, found.files), ()
