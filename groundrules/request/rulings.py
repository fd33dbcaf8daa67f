"""A request as the answers to the gate have left it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from groundrules.model.evidence import Citation
from groundrules.model.gate import ANSWERS
from groundrules.model.readiness import Ruling
from groundrules.model.request import Kind, Part, Request, Statement
from groundrules.system.words import headline

_WORK = (Kind.GOAL, Kind.STEP)


def applied(request: Request, rulings: Sequence[Ruling]) -> Request:
    """Each answer is a line of its own in the citations."""
    for line, ruling in enumerate(rulings, 1):
        request = _rewritten(request, dict(ruling.rewrites), Citation(ANSWERS, line))
        gone = [statement for statement in request.statements if statement.text in ruling.retracts]
        gone = [statement for statement in gone if statement.citation != Citation(ANSWERS, line)]
        kept = [statement for statement in request.statements if statement not in gone]
        part = next((statement.part for statement in gone if statement.part), "") * bool(ruling.adds)
        added = [Statement(Kind(kind), text, Citation(ANSWERS, line), part=part) for kind, text in ruling.adds]
        statements = (*kept, *added)
        parts = tuple(filter(None, (_what_is_left(each, gone, statements) for each in request.parts)))
        is_title_gone = any(statement.is_title for statement in gone)
        title = next((headline(s.text) for s in statements if s.kind in _WORK), "") if is_title_gone else request.title
        request = replace(request, title=title, statements=statements, parts=parts)
    return request


def _rewritten(request: Request, new: Mapping[str, str], citation: Citation) -> Request:
    """In place, so that a step keeps its slice and its turn."""
    statements = (replace(s, text=new[s.text], citation=citation) if s.text in new else s for s in request.statements)

    def title(old: str) -> str:
        return next((headline(new[text]) for text in new if old and text.startswith(old.removesuffix("…"))), old)

    parts = tuple(replace(part, title=title(part.title)) for part in request.parts)
    is_title_new = all(statement.text in new for statement in request.statements if statement.is_title)
    return replace(
        request,
        title=title(request.title) if is_title_new else request.title,
        statements=tuple(dict.fromkeys(statements) if new else request.statements),
        parts=parts,
    )


def _what_is_left(part: Part, gone: Sequence[Statement], statements: Sequence[Statement]) -> Part | None:
    """A part that loses its work goes, and one that is named after a retracted sentence takes the next."""
    if not (own := [statement for statement in gone if statement.part == part.id]):
        return part
    work = [statement for statement in statements if statement.part == part.id and statement.kind in _WORK]
    is_named_so = any(statement.text.startswith(part.title.removesuffix("…")) for statement in own)
    return None if not work else replace(part, title=headline(work[0].text)) if is_named_so else part


def with_minutes(request: Request, rulings: Sequence[Ruling]) -> Request:
    """For a plan: an answer that is no statement by itself is put down as a decision, beside its question."""
    minutes = [
        Statement(Kind.DECISION, _minute(ruling), Citation(ANSWERS, line))
        for line, ruling in enumerate(rulings, 1)
        if _needs_a_minute(ruling)
    ]
    request = applied(request, [replace(each, adds=()) if _is_only_a_reply(each) else each for each in rulings])
    return replace(request, statements=(*request.statements, *minutes))


def _needs_a_minute(ruling: Ruling) -> bool:
    """Own words that add nothing went into the request's sentences, which then say it all."""
    return not ruling.adds if ruling.key else bool(ruling.adds) and (bool(ruling.retracts) or _is_only_a_reply(ruling))


def _is_only_a_reply(ruling: Ruling) -> bool:
    """A decision in the user's own words, such as "the one in the cart", says little without its question."""
    return not ruling.key and all(kind == Kind.DECISION for kind, _ in ruling.adds)


def _minute(ruling: Ruling) -> str:
    """The user's own words may only amend the sentences that they replace, so those stay in sight."""
    gone = [text for text in ruling.retracts if text not in dict(ruling.rewrites)]
    replaced = "" if ruling.key else " ".join(f"“{text}”" for text in gone)
    return f"{ruling.question} {ruling.said}" + f" (in place of {replaced})" * bool(replaced)
