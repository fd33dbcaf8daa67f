"""Whether two claims speak of the same thing in the same cases."""

from groundrules.flows.gate.contradictions import lexicon
from groundrules.flows.gate.contradictions.claim import Claim

_MOST_EXTRA = 2  # words that one side may add and still be about the same thing
_IDLE_CHOICES = lexicon.stems(
    "show include required enable keep automatic"
)  # what a sentence means unless it says otherwise
_PLAIN_ACTS = lexicon.stems("show display send receive return create enter wait")  # no topic, yet not any other verb
_USERS = lexicon.stems("user person")
_GENERAL_ROLES = lexicon.stems("customer agent")


def beyond(claim: Claim, other: Claim) -> set[str]:
    """The words that `claim` has and `other` lacks."""
    own = claim.topic | {c.value for axis, c in claim.choices.items() if axis not in other.choices and axis != "need"}
    extra = own - other.topic - {choice.value for choice in other.choices.values()}
    extra -= _IDLE_CHOICES - claim.topic
    if "region" in claim.choices or "store" in claim.choices:
        extra -= {lexicon.stem("store")}
    if not (other.topic - claim.topic) & lexicon.ROLES:
        extra -= lexicon.ANYBODY - claim.conditions
    if claim.amounts or other.amounts:
        extra -= lexicon.MEASURES - claim.conditions
    if any(amount.dimension == "size" for amount in claim.amounts) and "download" not in other.topic:
        extra -= {"upload"}
    if not other.topic & (lexicon.ROLES | _USERS):
        extra -= _GENERAL_ROLES
    return extra


def shared(first: Claim, second: Claim) -> set[str]:
    values = [{choice.value for choice in claim.choices.values()} - _IDLE_CHOICES for claim in (first, second)]
    return (first.topic | values[0]) & (second.topic | values[1]) - lexicon.ANYBODY


def covers(general: Claim, special: Claim, *, is_ban: bool = False) -> bool:
    """Whether what `general` says holds in the cases that `special` speaks of."""
    common = shared(general, special)
    if beyond(general, special) or not common or _is_reversed(general, special):
        return False
    extra = beyond(special, general)
    if not extra:
        return True
    is_other_thing = any(special.heads.get(word) in extra for word in common - general.heads.keys())
    is_other_act = bool(extra & lexicon.ACTIONS - {"upload"} and _said(general, special) & _PLAIN_ACTS)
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
    """The same words with the parties swapped, or in cases that exclude each other."""
    leads = [{first.leads[word], second.leads[word]} for word in first.leads.keys() & second.leads.keys()]
    if any(pair in ({"from", "to"}, {"before", "after"}, {"inside", "outside"}, {"at", "in"}) for pair in leads):
        return True
    said = _said(first, second), _said(second, first)
    if any(lead == "to" and word in _USERS for claim in (first, second) for word, lead in claim.leads.items()):
        said = said[0] - {"send"}, said[1] - {"send"}  # what is sent to them is what they receive
    if any((said[0] & a and said[1] & b) or (said[0] & b and said[1] & a) for a, b in lexicon.COUNTERPARTS):
        return True
    parties = lexicon.ROLES | lexicon.ANYBODY
    one, two = ([w for w, lead in c.leads.items() if w in parties and lead != "by"] for c in (first, second))
    return len(one) > 1 and one == two[::-1]


def _said(claim: Claim, other: Claim) -> set[str]:
    """Every word of `claim` that `other` lacks, the light ones included."""
    return set(map(lexicon.stem, claim.wording)) - set(map(lexicon.stem, other.wording))
