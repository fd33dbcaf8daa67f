"""Finds the sentences in which the author has not made up their mind."""

import re

from groundrules.flows.gate.completeness.sorting import SortedStatements, is_answer, is_expected
from groundrules.flows.gate.completeness.vocabulary import lowered
from groundrules.flows.gate.word_lists import phrases
from groundrules.model.request import Kind, Statement
from groundrules.text.patterns import lazy

_SPLIT = lazy(r",? or (?:else |maybe |perhaps |alternatively,? )?", re.IGNORECASE)
# An "or" between two courses of action, unlike the one in "a name or an id".
_FORK = lazy(
    r"\bor,? (?:at (?:the very )?least|else|maybe|perhaps|alternatively|(?:\w+ly )?just|(?:we|it) (?:could|should)"
    r"|should(?! not)|(?:be )?(?:raise|throw|warn|remove|document|deprecate|remain|return|fail)(?:e?d)?)\b"
    r"|, or (?:an? (?:\w+ )?(?:error|warning|message|exception))\b"
)
_ANOTHER = lazy(r"(?:another (?:option|possibility|way) (?:would|could|might)|alternatively,? (?:we|one|it) could)")
_EITHER = lazy(r"\beither\b(?! of| way| case).{3,300}?\bor\b")


def doubts(statements: SortedStatements) -> list[Statement]:
    """Find the sentences that ask whether anything should change at all."""
    return [each for each in _open(statements) if phrases("doubt").search(lowered(each.text))]


def undecided_choices(statements: SortedStatements) -> list[Statement]:
    """Find the sentences that offer several outcomes and choose none."""
    return [each for each in _open(statements) if _offers_alternatives(each)]


def is_tentative(statement: Statement) -> bool:
    return bool(phrases("tentative").search(lowered(statement.text)))


def _open(statements: SortedStatements) -> list[Statement]:
    """List the sentences that may hold a doubt. A specification with listed requirements has none."""
    firm = [each for each in statements.wishes if each.label or " shall " in lowered(each.text) or _is_agreed(each)]
    if firm or any(phrases("decided").search(lowered(each.text)) for each in statements.all):
        return []
    return [each for each in statements.all if each.kind is not Kind.NON_GOAL and not is_answer(each)]


def _is_agreed(wish: Statement) -> bool:
    return wish.is_listed and wish.kind in (Kind.CRITERION, Kind.STEP) and not is_expected(wish)


def _offers_alternatives(statement: Statement) -> bool:
    text = lowered(statement.text)
    if _ANOTHER.match(text):
        return True
    if not _SPLIT.search(text) or phrases("user_chooses").search(text):
        return False
    is_weighing = bool(phrases("weighing").search(text))
    if not (is_weighing or is_expected(statement) or phrases("should").search(text)):
        return False
    match = _EITHER.search(text) or _FORK.search(text)
    if (
        match and not is_weighing and phrases("condition").search(text, match.end())
    ):  # "or raise if there is none" is one rule
        return False
    return bool(match) or (text.startswith("should ") and text.endswith("?"))
