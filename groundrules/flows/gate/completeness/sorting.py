"""Sorts a request's statements into wishes, faults and criteria."""

import functools
import re
from dataclasses import dataclass

from groundrules.flows.gate.completeness.vagueness import vague_words
from groundrules.flows.gate.completeness.vocabulary import (
    filled_in,
    lowered,
    subjects,
    without_reason,
)
from groundrules.flows.gate.word_lists import phrases, term_list
from groundrules.model.gate import ANSWERS
from groundrules.model.request import Kind, Request, Statement
from groundrules.request import cues, sections, verbs
from groundrules.text.patterns import lazy

_WANTED = (Kind.GOAL, Kind.STEP, Kind.CRITERION, Kind.CONSTRAINT, Kind.DECISION)
# "Readers can report a problem" and "Retry failed jobs" have a word for a fault, and ask for a feature.
_ABILITY = lazy(r"(?:an? \w+|\w+s) can (?!not |be |crash |fail )|\w+ (?:failed|broken) \w{3,40}(?<!s)s\b")
_UNFILLED = lazy(r"\W*(?:(?:paste|put|insert|your|add) [\w ,/]{1,60}\W*)?", re.IGNORECASE)
_NONE = lazy(r"(?i)(?:none|not) \w+(?: yet)?\W*")  # "None stated", "Not specified"
_LONG_ENOUGH_TO_TELL = 12  # words


@dataclass(frozen=True)
class SortedStatements:
    all: tuple[Statement, ...]  # each sentence once
    wishes: tuple[Statement, ...]
    faults: tuple[Statement, ...]
    criteria: tuple[Statement, ...]  # those that could be checked
    vague_criteria: tuple[Statement, ...]
    has_reproduction: bool
    is_english: bool


@functools.lru_cache(maxsize=2)
def sort_statements(request: Request) -> SortedStatements:
    said = _once(list(request.statements))
    wishes = _once([each for each in request.statements if _is_wish(each)])
    wished = {each.text for each in wishes}
    faults = [each for each in request.statements if _is_fault(each, each.text in wished)]
    declared = {each.text for each in request.all(Kind.CRITERION)}
    claims = [each for each in wishes if each.text in declared or _promises(each)]
    vague = {each.text for each in claims if vague_words(each.text)}
    real = [each for each in claims if each.text in declared and each.text not in vague and _is_filled(each)]
    return SortedStatements(
        said,
        wishes,
        _once(faults),
        tuple(real),
        tuple(each for each in claims if each.text in vague),
        any(len(each.text) > 200 or not _UNFILLED.fullmatch(each.text) for each in request.samples)
        or any(subjects(each.text) - term_list("form_words") for each in request.all(Kind.REPRODUCTION)),
        _is_english(lowered(" ".join(each.text for each in said[:100]))),
    )


def is_answer(statement: Statement) -> bool:
    return statement.citation.path == ANSWERS


def is_expected(statement: Statement) -> bool:
    """Tell whether it stands under "Expected behaviour", or says "I expect"."""
    heading = sections.named(statement.headings[-1]) if statement.headings else None
    return heading is sections.Section.EXPECTED or cues.is_expectation(lowered(statement.text))


def is_bare_title(statement: Statement) -> bool:
    """Tell whether it is a title that asks for nothing, and is a goal only for want of another."""
    text = lowered(statement.text)
    return statement.is_title and not (verbs.verb(text) or cues.is_wish(text) or _ABILITY.match(text))


def _once(statements: list[Statement]) -> tuple[Statement, ...]:
    firsts: dict[str, Statement] = {}
    for each in statements:
        firsts.setdefault(each.text, each)
    return tuple(firsts.values())


def _is_wish(statement: Statement) -> bool:
    text = lowered(statement.text)
    if statement.kind not in _WANTED:
        return statement.is_title and bool(_ABILITY.match(text))
    if is_bare_title(statement):
        return not cues.is_fault(text)
    return statement.kind is Kind.CRITERION or not phrases("forecast").search(text)


def _is_fault(statement: Statement, is_wished: bool) -> bool:
    if statement.kind is Kind.PROBLEM:
        return not (is_wished and statement.is_title)
    return statement.kind in (Kind.GOAL, Kind.QUESTION) and not is_wished and cues.is_fault(lowered(statement.text))


def _promises(wish: Statement) -> bool:
    return wish.kind in (Kind.GOAL, Kind.CONSTRAINT) and (
        is_expected(wish) or bool(phrases("promise").search(lowered(without_reason(wish.text))))
    )


def _is_filled(criterion: Statement) -> bool:
    if _NONE.fullmatch(criterion.text):
        return False
    return bool(subjects(criterion.text) - {"test"} or re.search(r"\d|`|pass", filled_in(criterion.text)))


def _is_english(text: str) -> bool:
    if phrases("english").search(text):
        return cues.is_english(text)
    return cues.is_english(text) and len(text.split()) < _LONG_ENOUGH_TO_TELL and not phrases("foreign").search(text)
