"""Reads the limits that a claim sets, and tells whether two of them can both be met."""

import math

from groundrules.flows.gate.contradictions.amounts import FOREVER, Amount
from groundrules.flows.gate.contradictions.claim import Claim
from groundrules.flows.gate.contradictions.lexicon import stem, stems


def normalise_limits(claim: Claim) -> None:
    _normalise_lifetime(claim)
    _normalise_bounds(claim)
    if claim.amounts:
        claim.topic = (claim.topic - stems("measures")) | (claim.topic & claim.conditions) or claim.topic
        if "visibility" in claim.choices and claim.choices["visibility"].value == "show":
            del claim.choices["visibility"]


def _normalise_lifetime(claim: Claim) -> None:
    """Read "keep for a time" as "delete after it", and "never expires" as "lasts for ever"."""
    fate = claim.choices.get("fate")
    is_kept = bool(fate and fate.value == stem("keep"))
    if not any(amount.dimension == "time" for amount in claim.amounts):
        ends = stem("expire") in claim.topic or (fate and not is_kept)
        if claim.wording & {"forever", "indefinitely"} or (ends and "never" in claim.wording):
            claim.amounts.append(FOREVER)
            claim.is_negated = claim.is_negated and not ends
        elif "immediately" in claim.wording and not is_kept:
            claim.amounts.append(Amount("time", 0, 0, "immediately"))
    if "unlimited" in claim.wording or (claim.is_negated and "limit" in claim.wording and not claim.amounts):
        claim.amounts.append(Amount("", math.inf, math.inf, "no limit"))
        claim.is_negated = False
    is_stored = stem("store") in claim.topic and any(amount.lead == "for" for amount in claim.amounts)
    if (fate or is_stored or stem("expire") in claim.topic) and any(a.dimension == "time" for a in claim.amounts):
        if fate or is_stored:
            claim.choices.pop("fate", None)
            claim.topic = claim.topic - {stem("store")} | {stem("keep")}
        is_age = bool(fate) and not is_kept
        claim.amounts = [
            a._replace(lead="", bound="exact", is_strict=False, selects=False)
            if is_age and a.selects
            else a._replace(lead=a.lead if a.lead == "every" else "")
            for a in claim.amounts
        ]


def _normalise_bounds(claim: Claim) -> None:
    said = set(map(stem, claim.wording))
    for at, amount in enumerate(claim.amounts):
        if amount.is_strict and claim.is_negated:
            claim.amounts[at], claim.is_negated = amount.turned(), False
        elif amount.bound == "exact" and said & (stems("ceilings") | stems("floors")) and amount.low < math.inf:
            claim.amounts[at] = amount._replace(bound="least" if said & stems("floors") else "most")


def differing(first: Claim, second: Claim) -> tuple[list[Amount], list[Amount]]:
    def unmatched(claim: Claim, other: Claim) -> list[Amount]:
        return [a for a in claim.amounts if not any(_is_same(a, b) for b in other.amounts)]

    return unmatched(first, second), unmatched(second, first)


def _is_same(one: Amount, two: Amount) -> bool:
    return are_comparable(one, two) and one.bound == two.bound and one.equals(two)


def are_comparable(one: Amount, two: Amount) -> bool:
    if not one.dimension or not two.dimension or (FOREVER in (one, two) and one.dimension == two.dimension):
        return True
    is_same_role = one.lead == two.lead or ("every" not in (one.lead, two.lead) and not (one.lead and two.lead))
    return one.dimension == two.dimension and bool(one.period) == bool(two.period) and is_same_role


def count_the_same(one: Amount, two: Amount, shared: set[str]) -> bool:
    """Tell whether two counts are of one thing, unlike rows and header rows. `shared` has the common words."""
    if one.dimension != "count" or not one.things or not two.things:
        return True
    heads = {one.things[-1], two.things[-1]}
    if heads <= stems("attempts"):
        return True
    is_same_sort = len(heads) == 1 or bool(heads & (stems("any_item") | shared))
    return is_same_sort and set(one.things[:-1]) ^ set(two.things[:-1]) <= shared


def exclude(one: Amount, two: Amount, *, is_menu: bool) -> bool:
    if math.inf in (one.low, two.low):
        return one.low != two.low and "least" not in (one.bound, two.bound)
    if one.period != two.period:
        # A burst limit may stand beside a daily one, as long as the longer period allows more.
        short, long = sorted((one, two), key=lambda amount: amount.period)
        return one.bound == two.bound and long.high <= short.low
    if one.equals(two):
        return {one.bound, two.bound} == {"most", "least"} and one.is_strict != two.is_strict and one.low == two.low
    if one.bound == two.bound:
        return one.bound != "exact" or not (is_menu or one.dimension == "version")
    small, large = sorted((one, two), key=lambda amount: amount.low)
    return small.bound != "least" and large.bound != "most" and not (one.selects and two.selects)
