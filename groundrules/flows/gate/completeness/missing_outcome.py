"""Finds out whether a request has anything that a test could be written from."""

from groundrules.flows.gate.completeness import indecision, open_ended, outcomes, questions
from groundrules.flows.gate.completeness.sorting import SortedStatements, is_bare_title, is_expected
from groundrules.flows.gate.completeness.vocabulary import literals, lowered, specifics, subjects, without_literals
from groundrules.flows.gate.repo_conflicts import names
from groundrules.flows.gate.word_lists import pattern, phrases
from groundrules.model.gate import Finding
from groundrules.model.request import Kind, Request, Statement
from groundrules.request import cues, verbs
from groundrules.text.patterns import lazy

_CONDITIONAL = lazy(
    r"(?:^|[;:] )(?:when(?:ever)?|if|once) (?!possible|needed|necessary|so\b|not\b)"
    r"(?:[^,;]{1,160}, (?:then )?|[^,;]{1,80}? (?:then |(?=(?:the|an?|it) )))(?P<result>[^?]{1,200})$"
)
_ENOUGH_TO_TELL = 3  # words, beside a name


def finding(request: Request, statements: SortedStatements) -> Finding | None:
    if statements.criteria or statements.has_reproduction:
        return None
    if not statements.is_english:
        is_shown = any(each.is_listed or literals(each.text) for each in statements.all)
        return None if is_shown else questions.no_outcome(statements.all, is_fault=False)
    # Other checks ask about vague criteria, and about a request that has no end.
    if statements.vague_criteria or open_ended.unbounded(statements):
        return None
    faults = _reported(request, statements)
    wishes = [each for each in statements.wishes if not (faults and is_bare_title(each))]
    if any(map(_states_result, wishes)) or any(map(_is_conditional_rule, statements.all)):
        return None
    if _is_plain_fault(faults, wishes):
        return None
    if pointers := [each for each in statements.wishes if outcomes.points_elsewhere(each)]:
        return questions.only_elsewhere(pointers)
    is_fault = bool(faults) and (faults[0].is_title or request.change == "fix")
    about = faults if is_fault else statements.wishes or statements.all
    return questions.no_outcome(about, is_fault=is_fault)


def _reported(request: Request, statements: SortedStatements) -> list[Statement]:
    """List the faults that are to be mended. In a request for something new, they are only its background."""
    is_ordered = any(verbs.is_work(lowered(each.text)) and subjects(each.text) for each in statements.wishes)
    if request.change == "feature" or (is_ordered and request.change != "fix"):
        return [each for each in statements.faults if each.is_title and outcomes.is_crash(each)]
    return list(statements.faults)


def _is_plain_fault(faults: list[Statement], wishes: list[Statement]) -> bool:
    """Tell whether the opening complaint implies its fix. A long text has some "doesn't" in passing."""
    is_contrasted = any(phrases("instead").search(lowered(each.text)) for each in faults)
    opening = [*faults[:1], *(each for each in faults[1:2] if wishes or outcomes.is_crash(each))]
    return is_contrasted or any(map(outcomes.fault_tells_outcome, opening))


def _states_result(wish: Statement) -> bool:
    """Tell whether a wish can serve as a criterion: it is set down as a requirement, or it has a name or a value."""
    if open_ended.is_only_catch_all(wish) or indecision.is_tentative(wish) or not outcomes.wish_tells_outcome(wish):
        return False
    text, found = lowered(wish.text), literals(wish.text)
    is_set_down = wish.label or wish.kind is Kind.CRITERION or (wish.is_listed and not verbs.verb(text))
    if is_set_down or is_expected(wish) or phrases("self_evident").match(text) or phrases("typo").search(text):
        return True
    if len(found) > 1 or any(each[0].isdigit() or each[0] in '"“' for each in found):
        return True
    says_more = len(specifics(without_literals(wish.text))) >= _ENOUGH_TO_TELL
    is_visible = bool(pattern("result").search(text))
    if not found:
        return says_more and is_visible and not verbs.verb(text)
    # One name alone says where the work is, unless it is the very thing to be added.
    is_told = says_more or is_visible or phrases("promise").search(text) or phrases("supporting_work").search(text)
    return bool(is_told) or any(names.added(wish.text))


def _is_conditional_rule(statement: Statement) -> bool:
    """Recognise "When the list is empty, print a hint", but not an account of a fault."""
    match = _CONDITIONAL.search(text := lowered(statement.text))
    if not match or phrases("first_person").search(text) or cues.is_fault(match["result"]):
        return False
    return len(specifics(match["result"])) > (0 if phrases("order_verbs").match(match["result"]) else 1)
