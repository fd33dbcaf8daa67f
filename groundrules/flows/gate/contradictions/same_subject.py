"""Tells whether two claims speak of the same thing in the same cases."""

from groundrules.flows.gate.contradictions.claim import Claim
from groundrules.flows.gate.contradictions.lexicon import actions, stem, stems, stems_in
from groundrules.flows.gate.word_lists import table

_MOST_EXTRA = 2  # words that one side may add and still be about the same thing


def extra_words(claim: Claim, other: Claim) -> set[str]:
    """Return the words that `claim` has and `other` lacks."""
    own = claim.topic | {c.value for axis, c in claim.choices.items() if axis not in other.choices and axis != "need"}
    extra = own - other.topic - {choice.value for choice in other.choices.values()}
    extra -= stems("implied") - claim.topic
    if "store" in claim.choices:
        extra -= {stem("store")}
    if not (other.topic - claim.topic) & stems("roles"):
        extra -= stems("anybody") - claim.conditions
    if claim.amounts or other.amounts:
        extra -= stems("measures") - claim.conditions
    if any(amount.dimension == "size" for amount in claim.amounts) and "download" not in other.topic:
        extra -= {"upload"}
    if not other.topic & (stems("roles") | stems("users")):
        extra -= stems("general_roles")
    return extra


def shared(first: Claim, second: Claim) -> set[str]:
    values = [{choice.value for choice in claim.choices.values()} - stems("implied") for claim in (first, second)]
    return (first.topic | values[0]) & (second.topic | values[1]) - stems("anybody")


def covers(general: Claim, special: Claim, *, is_ban: bool = False) -> bool:
    """Tell whether what `general` says holds in the cases that `special` speaks of."""
    common = shared(general, special)
    if extra_words(general, special) or not common or _is_reversed(general, special):
        return False
    extra = extra_words(special, general)
    if not extra:
        return True
    is_other_thing = any(special.heads.get(word) in extra for word in common - general.heads.keys())
    is_other_act = bool(extra & actions() - {"upload"} and _said(general, special) & stems("plain_actions"))
    if is_other_thing or is_other_act or extra & {"unless", "except", "otherwise", "not"}:
        return False
    if general.conditions and extra & special.conditions:
        return False  # each has a case of its own
    if general.is_universal and len(common) > 1:
        return len(extra) <= len(common) + _MOST_EXTRA
    if len(common) < 2 or len(extra) > _MOST_EXTRA:
        return False
    if is_ban and "default" not in general.wording:
        return not extra & special.conditions and not any(word[0] == "`" for word in extra)
    return not extra & special.narrowing and extra <= special.topic


def are_alike(first: Claim, second: Claim) -> bool:
    return covers(first, second) or covers(second, first)


def _is_reversed(first: Claim, second: Claim) -> bool:
    """Tell whether the same words have the parties swapped, or stand in cases that exclude each other."""
    leads = [{first.leads[word], second.leads[word]} for word in first.leads.keys() & second.leads.keys()]
    if any(pair in ({"from", "to"}, {"before", "after"}, {"inside", "outside"}, {"at", "in"}) for pair in leads):
        return True
    said = _said(first, second), _said(second, first)
    counterparts = [(stems_in(one), stems_in(two)) for one, two in table("counterparts")]
    if any((said[0] & a and said[1] & b) or (said[0] & b and said[1] & a) for a, b in counterparts):
        return True
    parties = stems("roles") | stems("anybody")
    one, two = ([w for w, lead in c.leads.items() if w in parties and lead != "by"] for c in (first, second))
    return len(one) > 1 and one == two[::-1]


def _said(claim: Claim, other: Claim) -> set[str]:
    """Return every word of `claim` that `other` lacks, the light ones included."""
    return set(map(stem, claim.wording)) - set(map(stem, other.wording))
