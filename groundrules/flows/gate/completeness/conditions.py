"""Sentences that say what happens on an occasion: "When X, Y"."""

from groundrules.flows.gate.completeness import hesitation, outcomes
from groundrules.flows.gate.completeness.reading import Reading
from groundrules.flows.gate.completeness.vagueness import vague_words
from groundrules.flows.gate.completeness.vocabulary import subjects, words
from groundrules.flows.gate.word_lists import phrases
from groundrules.model.request import Statement
from groundrules.request import cues, verbs
from groundrules.text.patterns import lazy

_CONDITIONAL = lazy(
    r"(?:^|[;:] )(?:when(?:ever)?|if|once) (?!possible|needed|necessary|so\b|not\b)"
    r"(?:[^,;]{1,160}, (?:then )?|[^,;]{1,80}? (?:then |(?=(?:the|an?|it) )))(?P<result>.{1,200})"
)


def state_an_outcome(reading: Reading) -> bool:
    """An order does anywhere. A bare description does only where nothing else complains, or it may be the fault."""
    results = {each.text: result for each in reading.said if (result := _result(each))}
    if any(phrases("order_verbs").match(result) or verbs.verb(result) for result in results.values()):
        return True
    complaints = {each.text for each in reading.faults}
    is_calm = complaints <= results.keys() and not any(
        phrases("personal").search(words(each.text)) for each in reading.said
    )
    return is_calm and any(text not in complaints and not cues.is_fault(result) for text, result in results.items())


def _result(statement: Statement) -> str:
    text = words(statement.text)
    match = _CONDITIONAL.search(text)
    if not match or "?" in text or phrases("personal").search(text) or hesitation.is_tentative(statement):
        return ""
    result = match["result"]
    is_empty = vague_words(result) or outcomes.only_points_a_way(result) or not (subjects(result) or "`" in result)
    return "" if is_empty or phrases("complaint").search(result) or cues.is_about_today(text) else result
