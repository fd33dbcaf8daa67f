"""Finds requests that have no end, and lists that are left open."""

from groundrules.flows.gate.completeness.outcomes import fault_tells_outcome, wish_tells_outcome
from groundrules.flows.gate.completeness.sorting import SortedStatements
from groundrules.flows.gate.completeness.vocabulary import lowered, names_place, things
from groundrules.flows.gate.word_lists import pattern, phrases
from groundrules.model.request import Kind, Statement
from groundrules.text.negation import negates_next
from groundrules.text.patterns import lazy

# A place says where the cases arise, not which they are.
_ENDLESS = lazy(r"(?:support|handle|cover|work).*\b(?:possible|everything|anything|cases?|scenarios?|situations?)\b")
_ENUMERATED = lazy(r" (?:of|from|that|which|where|listed|named|described|given|above|below)\b")
_PATH = lazy(r"(?<!\S)[\w.-]*/\S+")
_PRONOUN = lazy(r"(?:make|improve) (?:it|this)\b")
_NARROWED = lazy(r" (?:in|of|on|under|from|listed|labell?ed|tagged|reported)\b(.{1,80})")
_MEANS = lazy(r"\d|[:(].{1,200}(?:,| and )|\bby \w+ing\b")


def catch_all(statement: Statement) -> str:
    """Return the words that ask for everything, or an empty string."""
    text = lowered(statement.text)
    match = phrases("whole_product").search(text) or phrases("everything").search(text)
    return match[0] if match and not negates_next(text[: match.start()]) else ""


def is_only_catch_all(wish: Statement) -> bool:
    """Tell whether it asks for everything without saying how, as "by skipping the row" would."""
    return bool(catch_all(wish)) and not _MEANS.search(lowered(wish.text))


def unbounded(statements: SortedStatements) -> list[Statement]:
    catch_alls = [each for each in statements.wishes if catch_all(each)]
    if not catch_alls or statements.criteria or statements.has_reproduction:
        return []
    others = [each for each in statements.all if each.kind is not Kind.NON_GOAL and not catch_all(each)]
    if sum(each.is_listed for each in others) > 1:
        return []
    if any(names_place(each.text) for each in others):
        catch_alls = [each for each in catch_alls if len(others) == 1 and _is_endless(each)]
    is_concrete = any(wish_tells_outcome(each) for each in statements.wishes if not catch_all(each)) or any(
        map(fault_tells_outcome, statements.faults)
    )
    has_subject = any(things(each.text) for each in others if each.is_title)
    if has_subject:  # "it" is what the title names
        catch_alls = [each for each in catch_alls if not _PRONOUN.match(catch_all(each))]
    return [
        each
        for each in catch_alls
        if not _bounds_itself(each) and (not is_concrete or phrases("whole_product").search(lowered(each.text)))
    ]


def open_lists(statements: SortedStatements) -> list[Statement]:
    return [
        each
        for each in statements.wishes
        if each.kind is not Kind.DECISION and pattern("open_list").search(lowered(each.text))
    ]


def _is_endless(wish: Statement) -> bool:
    _, found, after = lowered(wish.text).partition(catch_all(wish))
    return bool(_ENDLESS.match(found)) and not (_ENUMERATED.match(after) or _MEANS.search(_PATH.sub("", after)))


def _bounds_itself(wish: Statement) -> bool:
    before, found, after = lowered(wish.text).partition(catch_all(wish))
    if _is_endless(wish):
        return len(things(_PATH.sub("", before))) > 2
    if names_place(wish.text) or _MEANS.search(after):
        return True
    if not phrases("whole_product").search(found) and len(things(before)) > 2:
        return True
    narrowed = _NARROWED.match(after)
    is_place = bool(narrowed and things(narrowed[1]))
    return is_place and not found.startswith(("rewrite", "rebuild"))  # "in Rust" is no place
