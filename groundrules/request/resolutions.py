"""Applies the answers given at the gate to a request."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from difflib import SequenceMatcher

from groundrules.model.evidence import Citation
from groundrules.model.gate import ANSWERS, NO_GOAL
from groundrules.model.readiness import Resolution
from groundrules.model.request import Kind, Part, Request, Statement
from groundrules.request import cues
from groundrules.request.inline import folded
from groundrules.text.words import headline

_WORK = (Kind.GOAL, Kind.STEP)
_LEAD_IN = len("After that, ")


def applied(request: Request, resolutions: Sequence[Resolution]) -> Request:
    """Rewrite, drop and add statements as the answers say. Each answer is cited as a line of its own."""
    now: dict[str, str] = {}  # the answers of one pass all speak of a sentence as it stood before the first
    for line, resolution in enumerate(resolutions, 1):
        new = {now.get(old, old): _edited(now.get(old, old), old, text) for old, text in resolution.rewrites}
        dropped = {now.get(text, text) for text in resolution.retracts} - new.keys()
        now = {old: new.get(text, text) for old, text in now.items()} | new
        request = _without(_rewritten(request, new, Citation(ANSWERS, line)), dropped, resolution, line)
    return request


def _edited(text: str, old: str, new: str) -> str:
    """Make the change from `old` to `new` in a text that another answer has changed elsewhere."""
    if text == old:
        return new
    before, after = old.split(" "), new.split(" ")
    for tag, start, end, new_start, new_end in SequenceMatcher(None, before, after).get_opcodes():
        if tag != "equal" and start < end:
            text = text.replace(" ".join(before[start:end]), " ".join(after[new_start:new_end]), 1)
    return " ".join(text.split())


def _rewritten(request: Request, new: Mapping[str, str], citation: Citation) -> Request:
    """Reword statements in place, so that a step keeps its slice and its turn."""
    if not new:
        return request
    statements = (_reworded(s, new[s.text], citation) if s.text in new else s for s in request.statements)

    def title(old: str) -> str:
        """Reword a title too. It may lack the sentence's first word, such as "Then", and its end."""
        starts = ((text.lower().find(old.removesuffix("…").lower()), text) for text in new if old)
        found = next((new[text][start:] for start, text in starts if 0 <= start <= _LEAD_IN), "")
        return headline(found[0].upper() + found[1:] if found and old[0].isupper() else found).rstrip(",") or old

    reworded = {statement.part for statement in request.statements if statement.text in new}
    parts = tuple(replace(part, title=title(part.title)) if part.id in reworded else part for part in request.parts)
    is_title_new = all(statement.text in new for statement in request.statements if statement.is_title)
    name = title(request.title) if is_title_new else request.title
    return replace(request, title=name, statements=tuple(dict.fromkeys(statements)), parts=parts)


def _reworded(statement: Statement, text: str, citation: Citation) -> Statement:
    """Give a statement other words. One that was a question only for its marker, such as TBD, is none any more."""
    before, after = (cues.implied(folded(each)) for each in (statement.text, text))
    is_settled = statement.kind is before is Kind.QUESTION and after is not Kind.QUESTION
    kind = (Kind.GOAL if after is Kind.GOAL else Kind.DECISION) if is_settled else statement.kind
    return replace(statement, kind=kind, text=text, citation=citation)


def _without(request: Request, dropped: Collection[str], resolution: Resolution, line: int) -> Request:
    """Drop the retracted statements, and add those that the answer brings."""
    gone = [statement for statement in request.statements if statement.text in dropped]
    part = next((statement.part for statement in gone if statement.part), "") if resolution.adds else ""
    added = [Statement(Kind(kind), text, Citation(ANSWERS, line), part=part) for kind, text in resolution.adds]
    statements = (*(statement for statement in request.statements if statement.text not in dropped), *added)
    parts = [*filter(None, (_what_is_left(each, gone, statements) for each in request.parts))]
    left = {each.id for each in parts}
    for lost in (each for each in reversed(request.parts) if each.id not in left):
        parts = [_handed_on(lost, each) for each in parts]
    is_title_gone = any(statement.is_title for statement in gone)
    title = next((headline(s.text) for s in statements if s.kind in _WORK), "") if is_title_gone else request.title
    return replace(request, title=title, statements=statements, parts=tuple(parts))


def _handed_on(lost: Part, part: Part) -> Part:
    """Make a part that waited for the `lost` one wait for what that one did."""
    if lost.id not in (part.after or ()):
        return part
    after = (name for name in (*(part.after or ()), *(lost.after or ())) if name != lost.id)
    return replace(part, after=tuple(dict.fromkeys(after)))


def _what_is_left(part: Part, gone: Sequence[Statement], statements: Sequence[Statement]) -> Part | None:
    """Drop a part that has lost its work, and rename one that was named after a retracted sentence."""
    if not (own := [statement for statement in gone if statement.part == part.id]):
        return part
    work = [statement for statement in statements if statement.part == part.id and statement.kind in _WORK]
    is_named_so = any(statement.text.startswith(part.title.removesuffix("…")) for statement in own)
    return None if not work else replace(part, title=headline(work[0].text)) if is_named_so else part


def with_minutes(request: Request, resolutions: Sequence[Resolution]) -> Request:
    """Apply the answers, and record each that is no statement by itself as a decision, beside its question."""
    decisions = [
        Statement(Kind.DECISION, _as_decision(resolution), Citation(ANSWERS, line))
        for line, resolution in enumerate(resolutions, 1)
        if _needs_recording(resolution)
    ]
    request = applied(request, [replace(each, adds=()) if _is_only_a_reply(each) else each for each in resolutions])
    return replace(request, statements=(*request.statements, *decisions))


def _needs_recording(resolution: Resolution) -> bool:
    """Tell whether the plan would lose the answer. Own words that only reword the request are in it already."""
    if resolution.id == NO_GOAL:
        return False
    if not resolution.key:
        return bool(resolution.adds) and (bool(resolution.retracts) or _is_only_a_reply(resolution))
    # The question about a wrong name would repeat that name.
    is_a_renaming = resolution.id.startswith("reality-") and bool(resolution.rewrites)
    return not resolution.adds and not is_a_renaming


def _is_only_a_reply(resolution: Resolution) -> bool:
    """Tell whether the user's own words, such as "the one in the cart", say little without their question."""
    return not resolution.key and all(kind == Kind.DECISION for kind, _ in resolution.adds)


def _as_decision(resolution: Resolution) -> str:
    """Write the question with its answer, and quote the sentences that the user's own words replace."""
    gone = [text for text in resolution.retracts if text not in dict(resolution.rewrites)]
    replaced = "" if resolution.key else " ".join(f"“{text}”" for text in gone)
    decision = f"{resolution.question} {resolution.said}"
    return f"{decision} (in place of {replaced})" if replaced else decision
