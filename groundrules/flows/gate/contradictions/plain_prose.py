"""Reads plain prose, which may tell how things are as well as how they are to be."""

from collections import defaultdict

from groundrules.flows.gate.contradictions.places import without_places
from groundrules.flows.gate.word_lists import phrases
from groundrules.model.request import Kind, Request, Statement
from groundrules.request import cues, verbs
from groundrules.request.inline import folded
from groundrules.text.negation import NOT
from groundrules.text.patterns import lazy

# A rule has these words as often as a complaint does.
_SPOILT = r"(?:failed|invalid|wrong|incorrect)(?= (?!(?:for|on|in|at|with|after|to|as|its)\b)[a-z]+(?: [a-z]+)?s\b)"
_MILD = lazy(rf"\b(?:{NOT}|unable|{_SPOILT})")
_HANDLING = lazy(rf"(?:retry|resend|requeue|reject|discard|skip|log|keep) {_SPOILT}")
_REMEDIES = (Kind.GOAL, Kind.STEP, Kind.CRITERION, Kind.DECISION, Kind.QUESTION)


def is_plain(statement: Statement) -> bool:
    """Tell whether it is neither a wish, an instruction nor an item of a list."""
    is_prose = statement.is_title or statement.kind in (Kind.CONTEXT, Kind.PROBLEM)
    return is_prose and not statement.is_listed and not _is_a_demand(statement)


def asks_for_change(statement: Statement) -> bool:
    """Tell whether it is a wish that makes a plain sentence before it the state to be left behind."""
    is_firm = bool({"must", "shall"} & set(folded(statement.text).split()))
    return not statement.is_listed and not is_firm and _is_a_demand(statement)


def handles_faults(statement: Statement) -> bool:
    """Tell whether it is an instruction such as "Retry failed jobs", and so no complaint."""
    return bool(_HANDLING.match(folded(statement.text))) and _is_mild(statement)


def _is_a_demand(statement: Statement) -> bool:
    words = folded(statement.text)
    return cues.is_wish(words) or verbs.is_work(words) or verbs.is_work(without_places(words[:400])[0])


def possible_rules(request: Request) -> list[Statement]:
    """List the plain sentences of tickets whose only sign of a fault is a "cannot" that nobody wants fixed."""
    tickets = defaultdict(list)
    for statement in request.statements:
        tickets[statement.citation.path].append(statement)
    for source in request.sources:
        if source.name in tickets and phrases("bug_report").search(source.text.lower()):
            del tickets[source.name]
    return [each for ticket in tickets.values() if _only_denies(ticket) for each in ticket if is_plain(each)]


def _only_denies(ticket: list[Statement]) -> bool:
    faults = [each for each in ticket if each.kind in (Kind.PROBLEM, Kind.REPRODUCTION)]
    if not faults or not all(map(_is_mild, faults)):
        return False
    later = ticket[ticket.index(faults[0]) + 1 :]
    is_headline = faults[0].is_title and any(each.citation != faults[0].citation for each in later)
    return not is_headline and not any(each.kind in _REMEDIES for each in later)


def _is_mild(fault: Statement) -> bool:
    words = folded(fault.text)
    rest, count = _MILD.subn("", words)
    return (
        fault.kind is Kind.PROBLEM
        and bool(count)
        and not cues.is_fault(rest)
        and not phrases("grievance").search(words)
    )
