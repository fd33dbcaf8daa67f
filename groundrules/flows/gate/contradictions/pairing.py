"""Picks the pairs of requirements that are worth comparing."""

from collections import defaultdict
from collections.abc import Iterator

from groundrules.flows.gate.contradictions.claim import Claim
from groundrules.flows.gate.contradictions.lexicon import stems
from groundrules.flows.gate.contradictions.plain_prose import asks_for_change, is_plain
from groundrules.flows.gate.contradictions.requirements import Requirement
from groundrules.flows.gate.contradictions.same_subject import extra_words
from groundrules.flows.gate.word_lists import word_list
from groundrules.model.gate import ANSWERS
from groundrules.model.request import Kind
from groundrules.text.patterns import lazy
from groundrules.text.words import terms

_MOST_PEERS = 40  # of one claim; it keeps the work linear where thousands of sentences share their words
_STAGE = lazy(r"(?i)\W*(?:phase|stage|milestone|release|sprint|week|day) ?(?:\d|one\b|two\b|three\b)")
_TRIAL = lazy(r"(?i)\W*(?:test plan|manual test\w*|how to (?:test|verify)|(?:qa|test\w*|verification) steps)\b")


def pairs(found: list[Requirement]) -> Iterator[tuple[Requirement, Requirement]]:
    """Yield each pair once, in the order of the text. One of two related claims has all the words of the other."""
    holders = defaultdict(list)
    for at, each in enumerate(found):
        for word in each.claim.topic | each.claim.choices.keys():
            holders[word].append(at)
    seen = set()
    for at, each in enumerate(found):
        core = (
            each.claim.topic - each.claim.only - stems("anybody") - stems("measures")
            or each.claim.topic
            or each.claim.choices.keys()
        )
        for word in sorted(core, key=lambda word: (len(holders[word]) == 1, len(holders[word]), word))[:1]:
            seen |= {(min(at, peer), max(at, peer)) for peer in holders[word][:_MOST_PEERS] if peer != at}
    for one, two in sorted(seen):
        if _share_a_setting(found[one], found[two]) and _hold_at_once(found[one], found[two]):
            yield found[one], found[two]


def _share_a_setting(first: Requirement, second: Requirement) -> bool:
    """Tell whether the headings agree. Under "Free plan" and "Paid plan", the same words differ."""
    one, two = first.statement, second.statement
    if one.citation == two.citation and one.text == two.text:
        return False
    if ANSWERS in (one.citation.path, two.citation.path):
        return True
    if one.citation.path != two.citation.path:
        own = first.ticket - second.ticket, second.ticket - first.ticket
        if own[0] & stems("scopes") and own[1] & stems("scopes"):
            return False
        # "The timeout is 5 s" takes its subject from its ticket.
        is_apart = all(own) and not (first.ticket & second.ticket) - word_list("grammar")
        return not (is_apart and first.claim.topic & second.claim.topic <= stems("need_a_subject"))
    return not (first.setting - second.setting - terms(two.text) and second.setting - first.setting - terms(one.text))


def _hold_at_once(first: Requirement, second: Requirement) -> bool:
    """Tell whether both are to hold together, unlike a description of today and the wish to change it."""
    one, two = first.statement, second.statement
    if one.citation.path == two.citation.path and _are_stages(first, second):
        return False
    if first.is_doubtful or second.is_doubtful:
        is_mirrored = not extra_words(first.claim, second.claim) and not extra_words(second.claim, first.claim)
        return is_mirrored and is_plain(one) and is_plain(two)
    if one.citation.path != two.citation.path:
        return True
    if {one.kind, two.kind} <= {Kind.CRITERION, Kind.STEP} and first.work != second.work:
        return not (_is_a_tally(first.claim) and _is_a_tally(second.claim))
    return not (is_plain(one) and asks_for_change(two))


def _are_stages(first: Requirement, second: Requirement) -> bool:
    """Tell whether they are stages of a rollout or of a manual test, which hold one after the other."""
    headings = ["".join(side.statement.headings[-1:]) for side in (first, second)]
    tried = [side for side, heading in zip((first, second), headings, strict=True) if _TRIAL.match(heading)]
    if len(tried) == 2 or any(side.claim.is_negated for side in tried):
        return True
    return headings[0] != headings[1] and all(map(_STAGE.match, headings))


def _is_a_tally(claim: Claim) -> bool:
    """Recognise a count such as "prints three rows", which depends on what the slice starts from."""
    is_count = all(each.dimension == "count" and each.bound == "exact" and not each.lead for each in claim.amounts)
    is_rule = claim.is_instruction or bool(claim.wording & {"must", "always", "default", "defaults", "per"})
    return bool(claim.amounts) and is_count and not is_rule
