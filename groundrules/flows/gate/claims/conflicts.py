"""The one question that all the clashes of a request become."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from groundrules.flows.gate.claims.clash import Clash, between
from groundrules.flows.gate.claims.requirements import Requirement
from groundrules.model.gate import ANSWERS, Concern, Effect, Quote, Severity, Way
from groundrules.model.request import Kind, Request, Statement
from groundrules.system.words import headline

_MOST_SHOWN = 10  # pairs


class _Conflict(NamedTuple):
    first: Statement
    second: Statement
    clash: Clash


def conflicts(request: Request, pairs: Iterable[tuple[Requirement, Requirement]]) -> list[Concern]:
    found: dict[tuple[Statement, Statement], _Conflict] = {}
    firsts: set[Statement] = set()
    seconds: set[Statement] = set()
    for one, two in pairs:
        is_covered = one.statement in firsts and two.statement in seconds  # either option settles it already
        if not is_covered and (clash := between(one.claim, two.claim)):
            firsts.add(one.statement)
            seconds.add(two.statement)
            if Kind.NON_GOAL in (one.statement.kind, two.statement.kind):
                clash = Clash("asked for and out of scope")
            found.setdefault((one.statement, two.statement), _Conflict(one.statement, two.statement, clash))
    answered = [each for each in found.values() if _has_answer(each)]
    written = [each for each in found.values() if not _has_answer(each)]
    groups = (("coherence-ticket-conflict", written), ("coherence-answer-conflict", answered))
    return [_concern(name, group, request) for name, group in groups if group]


def quote(statement: Statement) -> Quote:
    return Quote(statement.citation, statement.text if len(statement.text) <= 200 else f"{statement.text[:199]}…")


def with_twins(request: Request, statements: Iterable[Statement]) -> tuple[Statement, ...]:
    """A sentence of two kinds is two statements, and goes as a whole."""
    places = {(statement.citation, statement.text) for statement in statements}
    return tuple(each for each in request.statements if (each.citation, each.text) in places)


def _has_answer(conflict: _Conflict) -> bool:
    return ANSWERS in (conflict.first.citation.path, conflict.second.citation.path)


def _concern(name: str, found: list[_Conflict], request: Request) -> Concern:
    firsts, seconds = [each.first for each in found], [each.second for each in found]
    lead = found[0]
    if len(found) == 1:
        one, two = _names(lead)
        question = f"Which holds: {one} or {two}?"
        labels = f"Keep {one} and drop {two}", f"Keep {two} and drop {one}"
    else:
        question = f"{len(found)} pairs of requirements contradict each other. Which side of each holds?"
        labels = "Keep the earlier statement of each pair", "Keep the later statement of each pair"
    ways = [
        Way("first", labels[0], retracts=with_twins(request, seconds)),
        Way("second", labels[1], retracts=with_twins(request, firsts)),
    ]
    if _has_answer(lead) and lead.second.citation.path == ANSWERS:
        ways.reverse()  # an answer is the user's latest word
    hows = "; ".join(dict.fromkeys(each.clash.how for each in found[:3]))
    return Concern(
        name,
        Severity.BLOCKER,
        "coherence",
        question,
        tuple(quote(side) for each in found[:_MOST_SHOWN] for side in (each.first, each.second)),
        f"No acceptance criteria can be written that meet both sides ({hows}).",
        (*ways, Way("both", "Both hold, in different cases: say which", Effect.WANTS_TEXT)),
        "Planning cannot start until one side is dropped or the cases are told apart.",
        Kind.CONSTRAINT,
        with_twins(request, firsts + seconds),
    )


def _as_written(value: str, statement: Statement) -> str:
    """Empty where the sentence puts it in other words."""
    match = re.search(re.escape(value.removeprefix("not ")), statement.text, re.IGNORECASE)
    return "not " * value.startswith("not ") + match[0] if match else ""


def _names(conflict: _Conflict) -> tuple[str, str]:
    """Each side by its value, or else by as much of its wording as tells it from the other."""
    one, two = map(_as_written, conflict.clash.values, (conflict.first, conflict.second))
    if not one or not two or one == two or len(one + two) > 80:
        words = [side.text.rstrip(".").split() for side in (conflict.first, conflict.second)]
        same = next((at for at, (a, b) in enumerate(zip(*words, strict=False)) if a != b), 0)
        start = same - 1 if same > 3 else 0
        one, two = (headline("…" * bool(start) + " ".join(each[start:]), 42) for each in words)
    kinds = conflict.first.kind, conflict.second.kind
    one, two = (
        f"out of scope: {name}" if k is Kind.NON_GOAL and "scope" not in name else name
        for name, k in zip((one, two), kinds, strict=True)
    )
    return f'"{one}"', f'"{two}"'
