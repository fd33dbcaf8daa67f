"""Turns all the clashes of a request into one question."""

import re
from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

from groundrules.flows.gate import rewording
from groundrules.flows.gate.contradictions.clash import Clash, between
from groundrules.flows.gate.contradictions.requirements import Requirement
from groundrules.flows.gate.wording import in_quotes, quote
from groundrules.model.gate import ANSWERS, Effect, Finding, GateOption, Rewrites, Severity
from groundrules.model.request import Kind, Request, Statement
from groundrules.text.words import headline, terms

TICKET_CONFLICT = "coherence-ticket-conflict"

_MOST_SHOWN = 10  # pairs
_WIDTH = 160  # of the two sentences in a question
_LABEL_WIDTH = 42


class Conflict(NamedTuple):
    first: Statement
    second: Statement
    clash: Clash


def clash_findings(
    request: Request, pairs: Iterable[tuple[Requirement, Requirement]], known: Iterable[Conflict]
) -> list[Finding]:
    found = {(each.first, each.second): each for each in known}
    firsts: set[Statement] = set()
    seconds: set[Statement] = set()
    for one, two in pairs:
        is_covered = one.statement in firsts and two.statement in seconds  # either option settles it already
        if not is_covered and (clash := between(one.claim, two.claim)):
            firsts.add(one.statement)
            seconds.add(two.statement)
            if Kind.NON_GOAL in (one.statement.kind, two.statement.kind):
                clash = Clash("asked for and out of scope")
            found.setdefault((one.statement, two.statement), Conflict(one.statement, two.statement, clash))
    answered = [each for each in found.values() if _has_answer(each)]
    written = [each for each in found.values() if not _has_answer(each)]
    groups = ((TICKET_CONFLICT, written), ("coherence-answer-conflict", answered))
    return [_finding(name, group, request) for name, group in groups if group]


def with_all_kinds(request: Request, statements: Iterable[Statement]) -> tuple[Statement, ...]:
    """Add the other statements of the same sentences: one of two kinds is two statements, and goes whole."""
    places = {(statement.citation, statement.text) for statement in statements}
    return tuple(each for each in request.statements if (each.citation, each.text) in places)


def _has_answer(conflict: Conflict) -> bool:
    return ANSWERS in (conflict.first.citation.path, conflict.second.citation.path)


def _finding(name: str, found: list[Conflict], request: Request) -> Finding:
    firsts, seconds = [each.first for each in found], [each.second for each in found]
    lead = found[0]
    if len(found) == 1:
        one, two = _names(lead)
        question = _question(lead)
        labels = f"Keep {one} and drop {two}", f"Keep {two} and drop {one}"
    else:
        subject = in_quotes(lead.first.text, 40)
        question = f"{len(found)} pairs of requirements clash, the first on {subject}. Which side of each holds?"
        labels = "Keep the earlier statement of each pair", "Keep the later statement of each pair"
    choices = [
        GateOption(
            "first", labels[0], retracts=with_all_kinds(request, seconds), rewrites=_rewritten_losers(seconds, firsts)
        ),
        GateOption(
            "second", labels[1], retracts=with_all_kinds(request, firsts), rewrites=_rewritten_losers(firsts, seconds)
        ),
    ]
    if _has_answer(lead) and lead.second.citation.path == ANSWERS:
        choices.reverse()  # an answer is the user's latest word
    hows = "; ".join(dict.fromkeys(each.clash.how for each in found[:3]))
    return Finding(
        name,
        Severity.BLOCKER,
        "coherence",
        question,
        tuple(quote(side) for each in found[:_MOST_SHOWN] for side in (each.first, each.second)),
        f"No acceptance criteria can be written that meet both sides ({hows}).",
        (*choices, GateOption("both", "Both hold, in different cases: say which", Effect.WANTS_TEXT)),
        "Planning cannot start until one side is dropped or the cases are told apart.",
        Kind.CONSTRAINT,
        with_all_kinds(request, firsts + seconds),
        partial(rewording.with_typed_answer, [*zip(firsts, seconds, strict=True)]),
    )


def _rewritten_losers(losers: list[Statement], winners: list[Statement]) -> Rewrites:
    """Put the winners' values into the losers, unless one is out of scope or would only repeat the other."""
    pairs = [pair for pair in zip(losers, winners, strict=True) if all(side.kind is not Kind.NON_GOAL for side in pair)]
    repeats = {(one.text, terms(two.text)) for one, two in pairs if one.kind is two.kind}
    found = rewording.with_winning_values((one, two.text) for one, two in pairs)
    return tuple((old, new) for old, new in found if (old, terms(new)) not in repeats)


def _question(conflict: Conflict) -> str:
    """Quote both sides, since the question is also shown without its evidence."""
    one, two = (_scoped(side.text.rstrip("."), side) for side in (conflict.first, conflict.second))
    if len(one + two) <= _WIDTH:
        return f"Which holds: {one} or {two}?"
    return f"Which holds for {in_quotes(conflict.first.text)}: {' or '.join(_names(conflict))}?"


def _scoped(name: str, statement: Statement) -> str:
    return f'"out of scope: {name}"' if statement.kind is Kind.NON_GOAL and "scope" not in name else f'"{name}"'


def _as_written(value: str, statement: Statement) -> str:
    """Return the value as the sentence writes it, or an empty string if it uses other words."""
    match = re.search(re.escape(value.removeprefix("not ")), statement.text, re.IGNORECASE)
    prefix = "not " if value.startswith("not ") else ""
    return prefix + match[0] if match else ""


def _names(conflict: Conflict) -> tuple[str, str]:
    """Name each side by its value, or else by as much of its wording as tells it from the other."""
    one, two = map(_as_written, conflict.clash.values, (conflict.first, conflict.second))
    if not one or not two or one == two or len(one + two) > 2 * _LABEL_WIDTH:
        words = [side.text.rstrip(".").split() for side in (conflict.first, conflict.second)]
        same = next((at for at, (a, b) in enumerate(zip(*words, strict=False)) if a != b), 0)
        start = same - 1 if same > 3 else 0
        one, two = (headline(("…" if start else "") + " ".join(each[start:]), _LABEL_WIDTH) for each in words)
    return _scoped(one, conflict.first), _scoped(two, conflict.second)
