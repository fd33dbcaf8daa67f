"""Finds work that is asked for twice, and things that have two owners."""

import re
from collections import defaultdict
from collections.abc import Iterator

from groundrules.flows.gate.contradictions.claim import Claim
from groundrules.flows.gate.contradictions.question import with_all_kinds
from groundrules.flows.gate.contradictions.requirements import Requirement, is_spec_file, statements
from groundrules.flows.gate.word_lists import phrases
from groundrules.flows.gate.wording import quote
from groundrules.model.gate import ANSWERS, Effect, Finding, GateOption, Severity
from groundrules.model.request import Kind, Request, Statement
from groundrules.text.patterns import lazy
from groundrules.text.words import headline, terms

_NAME = r"[^,.;:()]{2,60}?"
_END = r"(?=[,.;:(]|$| (?:and|but|so|which)\b)"
_TRUTH = r"(?:the )?(?:single |only |sole )?(?:source of truth|system of record|owner|authority)"
_IS = r"(?:is|are|(?:will|must|should|shall) be|remains?|becomes?)"
_OWNERSHIPS = [
    lazy(pattern, re.IGNORECASE)
    for pattern in (
        rf"^{_TRUTH} (?:for|of) (?P<thing>{_NAME}) {_IS} (?P<owner>{_NAME}){_END}",
        rf"^(?P<owner>{_NAME}) {_IS} (?:{_TRUTH}|authoritative|solely responsible) (?:for|of) (?P<thing>{_NAME}){_END}",
        rf"^(?P<thing>{_NAME}) {_IS} owned by (?P<owner>{_NAME}){_END}",
        rf"^(?P<owner>{_NAME}) (?:owns|(?:will|must|should|shall) own) (?P<thing>{_NAME}){_END}",
    )
]


def overlaps(request: Request, asked: list[Requirement]) -> Iterator[Finding]:
    titles = {(part.citation, part.id) for part in request.parts}
    firsts: dict[object, Statement] = {}
    found: dict[Statement, Statement] = {}
    for statement, claim, setting, *_ in asked:
        is_work = statement.kind in (Kind.GOAL, Kind.STEP) and not statement.is_done and not claim.is_negated
        if not is_work or len(claim.topic) + len(claim.choices) < 2 or statement.citation.path == ANSWERS:
            continue
        first = firsts.setdefault(_gist(claim), statement)
        if first.citation.path == statement.citation.path:
            is_twice = first.part != statement.part and {(s.citation, s.part) for s in (first, statement)} <= titles
        else:
            is_twice = not any(is_spec_file(s.citation.path) for s in (first, statement))
        if is_twice and (statement.is_title or not setting or len(claim.topic) > 2):
            found.setdefault(statement, first)
    if not found:
        return
    later, earlier = next(iter(found.items()))
    yield Finding(
        "coherence-overlap",
        Severity.MINOR,
        "coherence",
        f'"{headline(earlier.text, 56)}" is asked for twice. Is it one piece of work?',
        tuple(quote(side) for again in list(found)[:5] for side in (found[again], again)),
        "Two slices would claim the same behaviour.",
        (
            GateOption("once", f"Build it once, as {earlier.citation} has it", retracts=with_all_kinds(request, found)),
            GateOption("differ", "They differ: say how", Effect.WANTS_TEXT),
        ),
        f"{later.citation} repeats {earlier.citation}, and the work is done once.",
    )


def _gist(claim: Claim) -> object:
    amounts = frozenset((amount.dimension, amount.low, amount.bound) for amount in claim.amounts)
    ends = frozenset((word, lead) for word, lead in claim.leads.items() if lead == "from")
    values = frozenset(choice.value for choice in claim.choices.values())
    return frozenset(claim.topic), values, amounts, claim.order, ends, claim.places


def double_owners(request: Request) -> Iterator[Finding]:
    owners: dict[frozenset[str], list[tuple[re.Match[str], Statement]]] = defaultdict(list)
    for statement, _ in statements(request):
        text = statement.text[:300]
        match = next(filter(None, (pattern.match(text) for pattern in _OWNERSHIPS)), None)
        if match and statement.kind is not Kind.NON_GOAL and not phrases("nobody_in_particular").search(match["owner"]):
            owners[terms(match["thing"]) - terms("data records")].append((match, statement))
    found = [
        (first, rival)
        for thing, (first, *others) in owners.items()
        for rival in [each for each in others if thing and _are_rivals(first[0]["owner"], each[0]["owner"])][:1]
    ]
    if not found:
        return
    (one, _), (two, _) = found[0]
    thing, first, second = (headline(words, 30) for words in (one["thing"], one["owner"], two["owner"]))
    first, second = (re.sub("^The ", "the ", name) for name in (first, second))
    earlier, later = ([pair[side][1] for pair in found] for side in (0, 1))
    more = ", and likewise for the others" if len(found) > 1 else ""
    yield Finding(
        "coherence-double-ownership",
        Severity.MAJOR,
        "coherence",
        f"Which owns {thing}: {first} or {second}?",
        tuple(quote(statement) for pair in found[:5] for _, statement in pair),
        "The design cannot say where it is written, or which copy wins when they differ.",
        (
            GateOption("first", f"Keep {first}{more}", retracts=with_all_kinds(request, later)),
            GateOption("second", f"Keep {second}{more}", retracts=with_all_kinds(request, earlier)),
            GateOption("split", "Each owns a part: say which", Effect.WANTS_TEXT),
        ),
        f"The owner of {thing} is {first}{more}.",
        replaces=with_all_kinds(request, earlier + later),
    )


def _are_rivals(first: str, second: str) -> bool:
    """Tell whether two owners differ. "Billing" is only short for "the billing service"."""
    one, two = (set(re.findall(r"\w+", name.lower())) - {"the", "our"} for name in (first, second))
    return not (one <= two or two <= one)
