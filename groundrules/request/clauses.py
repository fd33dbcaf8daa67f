"""Finds what else a wish says: a result that can be checked, the trouble behind it, or what it leaves out."""

from itertools import islice

from groundrules.request import cues, verbs
from groundrules.request.inline import folded
from groundrules.request.wording import pattern, says
from groundrules.text.code_spans import code_hidden
from groundrules.text.patterns import lazy

_REASON = lazy(r"(?i),? (?:(but)|because|since) ")
_JOINT = lazy(r"(?i)(?:[,;]| [-–—]) (?:and |but )?| (?:and|but) | (?=without )")
_MOST_JOINTS = 20


def promised(sentence: str) -> str:
    """Return the clause that names a result and its value: "it should print 3" of "Add a flag: it should print 3"."""
    words = folded(sentence)
    if not ((promise := pattern("promises_result").search(words)) and pattern("value").search(words, promise.end())):
        return ""
    clause = pattern("before_promise").search(code_hidden(sentence)) if verbs.is_work(words) else None
    return (
        sentence[clause.end() :] if clause and says("promises_result", folded(sentence[clause.end() :])) else sentence
    )


def tells_result(sentence: str, wish: str) -> bool:
    """Tell whether the sentence states, in the present tense, the result of the `wish` before it."""
    words = folded(sentence)
    if not wish or cues.is_about_today(words) or says("already", words):
        return False
    if says("once_built", words):
        return says("tells_result", words)
    return says("it_gives_result", words) and not cues.is_fault(words) and says("adds_something", folded(wish))


def complaint(sentence: str) -> str:
    """Return the fault named after "because", or after the "but" of "I would like…, but…"."""
    if not (joint := _REASON.search(code_hidden(sentence))):
        return ""
    words = folded(clause := sentence[joint.end() :])
    if (joint[1] and not says("own_wish", folded(sentence[: joint.start()]))) or says("hedge", words):
        return ""
    is_demand = cues.is_wish(words) or verbs.verb(words) or cues.sets_limit(words) or cues.declared(words)
    return clause if cues.is_fault(words) and not is_demand else ""


def exception(instruction: str) -> str:
    """Return what the instruction leaves out: "touching the schema" of "Add export without touching the schema"."""
    joints = list(islice(_JOINT.finditer(code_hidden(instruction)), _MOST_JOINTS))
    starts = [joint.end() for joint in joints if cues.declared(folded(instruction[joint.end() :]))]
    if not starts:
        return ""
    further = (j.start() for j in joints if j.start() > starts[-1] and verbs.is_work(folded(instruction[j.end() :])))
    return instruction[starts[-1] : next(further, None)].removeprefix("without ")
