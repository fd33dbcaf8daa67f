"""Tells what a request asks for from what it reports, rules out or has done."""

import re

from groundrules.flows.gate.word_lists import phrases
from groundrules.model.gate import Quote
from groundrules.model.request import Kind, Request, Statement
from groundrules.text.code_spans import CODE_SPAN
from groundrules.text.negation import has_negation
from groundrules.text.patterns import lazy
from groundrules.text.words import first_sentences

LONGEST = 600
QUOTED_WORDS = 30
NOTHING_REQUESTED = "no sentence was recognised that asks for work"

_BREAK = lazy(
    r"(?i);|[.!?] | [-–—]+ |—|\)|\b(?:but|because|since|so|however|then|except|in favou?r of)\b"
    r"|(?:[,:]| and) (?=(?:we |always |just |please )?(?:use|prefer|keep|add|store|write|choose|switch|run|call)\b)"
)
_SET_ASIDE = lazy(r"(?i)alternative|rejected|considered|trade-?off|risk|prior art|workaround|before\b|current")
_TODAY = lazy(r"(?i)\W*(today|currently|at present|right now|at the moment|previously)\b")


def requested(request: Request, *more: Kind) -> list[Statement]:
    """List the sentences that ask for work, once each, though a sentence can have two kinds."""
    found: dict[tuple[object, str], Statement] = {}
    for statement in request.all(Kind.GOAL, Kind.STEP, Kind.DECISION, *more):
        heading = statement.headings[-1] if len(statement.headings) > 1 else ""
        is_aside = _SET_ASIDE.match(heading) or _TODAY.match(statement.text)
        if not statement.is_done and not is_aside and len(statement.text) <= LONGEST:
            found.setdefault((statement.citation, statement.text), statement)
    return list(found.values())


def clause_before(text: str, position: int) -> str:
    """Return the text from the start of the clause to `position`, with the code in it blanked."""
    return _BREAK.split(CODE_SPAN.sub("`x`", text[:position]))[-1]


def is_denied(text: str, position: int) -> bool:
    """Tell whether the sentence turns down what stands at `position`."""
    clause = re.sub(r"(?i)\bnot only\b", "", clause_before(text, position))
    return has_negation(clause) or bool(phrases("turning_down").search(clause))


def quoted(statement: Statement) -> Quote:
    return Quote(statement.citation, first_sentences(statement.text, QUOTED_WORDS))


def and_more(name: str, count: int) -> str:
    return f"{name} (and {count - 1} more)" if count > 1 else name
