"""Tells whether two sentences can both hold."""

import itertools
from typing import NamedTuple

from groundrules.flows.gate.contradictions.claim import Claim
from groundrules.flows.gate.contradictions.lexicon import VERB_AXES, choice, stem, stems
from groundrules.flows.gate.contradictions.limits import are_comparable, count_the_same, differing, exclude
from groundrules.flows.gate.contradictions.parsing import claims
from groundrules.flows.gate.contradictions.places import are_apart
from groundrules.flows.gate.contradictions.same_subject import are_alike, covers, extra_words, shared
from groundrules.flows.gate.word_lists import word_list


class Clash(NamedTuple):
    how: str
    values: tuple[str, str] = ("", "")  # of the first and of the second, where each has one


def clash(first: str, second: str) -> str:
    """Say in a few words how two sentences clash, or return an empty string."""
    found = (between(one, other) for one, other in itertools.product(claims(first), claims(second)))
    return next((each.how for each in found if each), "")


def between(first: Claim, second: Claim) -> Clash | None:
    if first.topic.isdisjoint(second.topic) and first.choices.keys().isdisjoint(second.choices):
        return None
    if are_apart(first.places, second.places) or _is_exception(first, second) or _is_exception(second, first):
        return None
    rules = (_order, _amounts, _choices, _need, _only, _negation)
    return next(filter(None, (rule(first, second) for rule in rules)), None)


def _is_exception(local: Claim, general: Claim) -> bool:
    """Tell whether one place departs from a default, or is kept out of work that is done elsewhere."""
    if not local.places or general.places:
        return False
    is_override = bool((general.wording - local.wording) & {"default", "defaults", "elsewhere", "otherwise", "other"})
    return is_override or (local.is_negated and general.is_instruction)


def _against(first: str, second: str) -> Clash:
    return Clash(f"{first} against {second}", (first, second))


def _order(first: Claim, second: Claim) -> Clash | None:
    one, two = first.order, second.order
    if not one or not two or one.relation != two.relation or first.is_negated != second.is_negated:
        return None
    if first.is_negated or ("can" in first.wording and "can" in second.wording) or differing(first, second) != ([], []):
        return None
    if (extra_words(first, second) and extra_words(second, first)) or (first.topic ^ second.topic) & stems("scopes"):
        return None
    moved = (one.first - one.second) & (two.second - two.first), (one.second - one.first) & (two.first - two.second)
    is_same_subject = next(iter(first.leads)) == next(iter(second.leads))
    if one.relation == "time" and is_same_subject and next(iter(first.leads)) in stems("repeatable"):
        return None
    return Clash("opposite orders") if all(moved) and len(first.topic ^ second.topic) <= 2 else None


def _amounts(first: Claim, second: Claim) -> Clash | None:
    if first.is_negated or second.is_negated or not (first.amounts and second.amounts) or _other_choices(first, second):
        return None
    ones, twos = differing(first, second)
    pairs = [(one, two) for one in ones for two in twos if are_comparable(one, two)]
    is_range = any(len(each) == 2 and {a.bound for a in each} == {"most", "least"} for each in (ones, twos))
    if (len(pairs) > 1 and not is_range) or not are_alike(first, second):
        return None
    is_menu = first.is_possibility and second.is_possibility
    is_offer = first.is_possibility or second.is_possibility
    is_menu |= is_offer and ("default" in first.wording) != ("default" in second.wording)
    for one, two in pairs:
        is_converse = one.counted != two.counted and {one.counted, two.counted} <= first.topic & second.topic
        if is_converse or any(a.selects for a in (*ones, *twos) if a not in (one, two)):
            continue
        if count_the_same(one, two, first.topic & second.topic) and exclude(one, two, is_menu=is_menu):
            return _against(one.words, two.words)
    return None


def _other_choices(first: Claim, second: Claim) -> list[str]:
    """List the axes on which the two differ."""
    return [axis for axis, own in first.choices.items() if second.choices.get(axis, own).value != own.value]


def _choices(first: Claim, second: Claim) -> Clash | None:
    axes = _other_choices(first, second)
    if len(axes) != 1 or first.is_negated or second.is_negated or any(differing(first, second)):
        return None
    one, two = first.choices[axes[0]], second.choices[axes[0]]
    both = first.wording & second.wording
    is_default = [bool(claim.wording & {"default", "defaults"}) for claim in (first, second)]
    is_firm = all(is_default) or one.axis == "need" or bool({"always", "only"} & (first.wording | second.wording))
    is_firm |= one.axis == "uniqueness" or (
        one.axis == "visibility" and bool((first.wording | second.wording) & word_list("seeing"))
    )
    if (first.is_possibility or second.is_possibility) and not is_firm:
        return None
    is_list = one.is_one_of_many and first.is_instruction and second.is_instruction
    if is_list and not is_firm and not stems("single_choice_verbs") & set(map(stem, both)):
        return None
    if set(one.value.split()) & set(two.value.split()) and one.axis != "name":
        return None
    if not shared(first, second) and all(is_default) and not first.topic ^ second.topic:
        return _against(one.words, two.words)
    is_exact = one.axis in VERB_AXES and not (first.is_universal or second.is_universal)
    if is_exact and (extra_words(first, second) or extra_words(second, first)):
        return None
    return _against(one.words, two.words) if are_alike(first, second) else None


def _need(first: Claim, second: Claim) -> Clash | None:
    """Find a clash in which one makes optional what the other requires."""
    for loose, firm in ((first, second), (second, first)):
        need = loose.choices.get("need")
        if not need or (need.value == "optional") == loose.is_negated or "need" in firm.choices:
            continue
        if "must" in firm.wording and not firm.is_negated and not firm.amounts:
            is_about_form = [c for c in firm.choices.values() if not c.words.startswith("includ")]
            is_supplied = bool(firm.wording & word_list("supplying")) and extra_words(firm, loose) <= set(
                list(firm.leads)[:1]
            )
            if not is_about_form and (covers(firm, loose) or (is_supplied and covers(loose, firm))):
                return _against(*(("optional", "required") if loose is first else ("required", "optional")))
    return None


def _only(first: Claim, second: Claim) -> Clash | None:
    for sole, other in ((first, second), (second, first)):
        if not sole.only or sole.is_negated or other.is_negated or any(differing(first, second)):
            continue
        lacking, extra = extra_words(sole, other), extra_words(other, sole)
        rivals = _same_axis(sole.only, extra)
        if rivals and lacking <= sole.only and extra - rivals <= stems("uploading") and shared(sole, other) - sole.only:
            return Clash("one allows only what the other goes beyond")
        named = sole.only - stems("anybody")
        if not named or not named <= lacking or lacking - sole.only or not shared(sole, other):
            continue
        if not _other_choices(sole, other) and _is_rival(sole, other, extra):
            return Clash("one allows only what the other goes beyond")
    return None


def _same_axis(named: set[str], words: set[str]) -> set[str]:
    axes = {chosen.axis for word in named if (chosen := choice(word))}
    return {word for word in words if (chosen := choice(word)) and chosen.axis in axes}


def _is_rival(sole: Claim, other: Claim, extra: set[str]) -> bool:
    """Tell whether `other` names someone or something else in the place that `sole` reserves."""
    if sole.only & stems("roles"):
        is_open = bool(other.wording & {"anyone", "everyone", "anybody"}) or (
            other.is_universal and "user" in other.topic
        )
        if extra - stems("roles") - stems("anybody") - {"team", "regular"}:
            return False
        return is_open or bool(extra & (stems("outsiders") if sole.only & stems("insiders") else stems("roles")))
    if not 0 < len(extra) <= 2 or extra & (other.conditions | stems("roles")):
        return False
    is_same_place = {sole.leads[word] for word in sole.only} == {other.leads.get(word) for word in extra} != {""}
    return is_same_place or bool(other.wording & {"also", "too"})


def _tells_how_it_is_refused(ban: Claim, other: Claim) -> bool:
    """Recognise "an expired loan gives 401" beside "reject expired loans": only accepting would clash."""
    is_refusal = bool(stems("rejecting") & set(map(stem, ban.wording)))
    accepts = other.is_possibility or bool(stems("accepting") & set(map(stem, other.wording)))
    return is_refusal and not accepts and bool(extra_words(other, ban) or differing(ban, other)[1])


def _only_keeps_some_out(ban: Claim, wish: Claim) -> bool:
    """Recognise "add deletion" beside "customers cannot delete": the first does not say for whom."""
    return (
        wish.is_instruction
        and bool(ban.topic & stems("roles"))
        and not wish.topic & (stems("roles") | stems("anybody"))
    )


def _negation(first: Claim, second: Claim) -> Clash | None:
    if first.is_negated == second.is_negated or _other_choices(first, second):
        return None
    ban, wish = (first, second) if first.is_negated else (second, first)
    if wish.only or ban.only or differing(ban, wish)[0]:
        return None
    if ("default" in ban.wording and wish.is_possibility) or ("need" in ban.choices and "need" not in wish.choices):
        return None
    if "need" in wish.choices and wish.choices["need"].value == "optional" and "need" not in ban.choices:
        return None
    if any(amount.selects for amount in wish.amounts) and not ban.is_universal and not ban.amounts:
        return None
    if _tells_how_it_is_refused(ban, wish) or _only_keeps_some_out(ban, wish):
        return None
    # "Don't hide it" and "don't delete it" say nothing against a sentence that has no such verb.
    if any(
        axis in VERB_AXES
        and not chosen.words.startswith("includ")
        and axis not in wish.choices
        and chosen.value not in wish.topic
        for axis, chosen in ban.choices.items()
    ):
        return None
    if covers(ban, wish, is_ban=True) or (wish.is_universal and covers(wish, ban)):
        return Clash("one rules out what the other asks for")
    return None
