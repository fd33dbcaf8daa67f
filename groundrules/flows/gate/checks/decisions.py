"""Does the request go against something that the project has already decided?"""

import posixpath
import re

from groundrules.flows.gate.context import CheckContext
from groundrules.flows.gate.repo_conflicts import disputes
from groundrules.flows.gate.repo_conflicts.asks import asks, is_denied, quoted
from groundrules.flows.gate.repo_conflicts.rulebook import Breach, decided, unrelated
from groundrules.model.gate import CheckResult, Remark
from groundrules.model.request import Kind, Statement
from groundrules.text.patterns import lazy
from groundrules.text.words import terms

CHECK = "decisions"

_REPLACES = lazy(
    r"(?i)\b(?:super[sc]ed|overturn|overrid|overrul|revers|replac|revisit|amend|revok)\w*\b[^.;]{0,60}?"
    r"\b(?:adrs?|decisions?|decided)(?![a-z])|\b(?:adr|decision)\b[^.;]{0,60}? (?:is|be) (?:super[sc]eded|overturned"
    r"|replaced|reversed)|\bsuper[sc]edes\b"
)
_NUMBER = lazy(r"(?i)\b(?:adrs?|decisions?)[ /#-]{0,2}0*(\d+)\b(?!-\d\d-)")


def examine(context: CheckContext) -> CheckResult:
    if not context.repo_context.decisions:
        return CheckResult("no past decisions are written down")
    book = decided(context.repo_context)
    replacing = [statement for statement in context.request.statements if _replaces_one(statement)]
    breaches: list[Breach] = []
    remarks: dict[str, Remark] = {}
    for statement in asks(context.request, Kind.CONSTRAINT, Kind.CRITERION):
        # A request may be the very record that it would be held against.
        found = (b for b in book.breaches(statement) if b.precedent.citation.path != statement.citation.path)
        for breach in unrelated(b for b in found if b.kind == "technology" or not book.sides_with(b)):
            if notice := next((notice for notice in replacing if _is_about(notice, breach)), None):
                remarks[breach.precedent.citation.path] = Remark(
                    "The request says that it replaces a decision, whose record will need an update.",
                    (quoted(notice), disputes.cited(breach.precedent)),
                )
            else:
                breaches.append(breach)
    count = len({precedent.citation.path for precedent in context.repo_context.decisions})
    return CheckResult(
        f"the request against the past decisions in {count} file{'s' * (count != 1)}",
        tuple(disputes.findings(CHECK, "decision", breaches, context.request)),
        (*remarks.values(), *disputes.remarks("decision", breaches)),
    )


def _replaces_one(statement: Statement) -> bool:
    match = _REPLACES.search(statement.text)
    return bool(match and statement.kind is not Kind.NON_GOAL and not is_denied(statement.text, match.start()))


def _is_about(notice: Statement, breach: Breach) -> bool:
    """A notice that gives a number replaces only that record."""
    precedent = breach.precedent
    own = re.search(r"[1-9]\d*", posixpath.basename(precedent.citation.path))
    if own and (numbers := _NUMBER.findall(notice.text)):
        return own[0] in numbers
    is_beside = notice.citation.path == breach.statement.citation.path
    return is_beside or bool(terms(notice.text) & terms(f"{precedent.title} {precedent.text}"))
