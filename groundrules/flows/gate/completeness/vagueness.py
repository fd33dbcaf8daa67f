"""Finds wording that nobody could check."""

from groundrules.flows.gate.completeness.vocabulary import specifics
from groundrules.flows.gate.word_lists import pattern, phrases, word_list
from groundrules.request import cues, verbs
from groundrules.request.inline import folded
from groundrules.text.patterns import lazy

_QUOTED = lazy(r"\"[^\"]{1,200}+\"|“[^”]{1,200}+”|(?<!\w)'[^']{1,80}+'(?!\w)")
_VALUE = lazy(r"[`\d]")
_VERB = lazy(r"\b(?:(?:should|shall|must|can|will|not|and|to) (?=([a-z]++) )|([a-z]{2,20})s (?!of |is |are |work))")
_REACH = 160  # characters after a verb in which its object is looked for


def vague_words(criterion: str) -> list[str]:
    """List the words that make a criterion vague, unless it also says something that can be seen or measured."""
    outcome = _QUOTED.sub("`x`", folded(criterion)).rpartition(" then ")[2]
    found = list(dict.fromkeys(phrases("vague").findall(outcome)))
    return [] if not found or not cues.is_english(outcome) or _is_observable(outcome) else found


def _is_observable(outcome: str) -> bool:
    if pattern("measure").search(outcome) or phrases("tested").search(outcome):
        return True
    actions = (verbs.known() | word_list("visible_actions")) - word_list("invisible_actions")
    for match in _VERB.finditer(outcome):
        verb = match[1] or match[2]
        if verb in actions or verb.removesuffix("e") in actions:
            rest = outcome[match.end() + len(match[1] or "") : match.end() + _REACH].strip()
            if not phrases("vague").match(rest) and (
                _VALUE.search(rest) or len(specifics(phrases("vague").sub("", rest))) > 1
            ):
                return True
    return False
