"""Whether a sentence says what would be seen once the work is done."""

import re

from groundrules.flows.gate.completeness.vagueness import vague_words
from groundrules.flows.gate.completeness.vocabulary import (
    FORM_WORDS,
    any_of,
    filled_in,
    names_code,
    particulars,
    subjects,
    without_reason,
    words,
)
from groundrules.model.request import Statement
from groundrules.request import cues, verbs
from groundrules.text.patterns import lazy

# These give a direction and no end.
_DIRECTION = lazy(
    r"(?:^\W{0,3}(?:please |let's |(?:can|could) (?:you|we|someone) )?|\b(?:should|must|could|can|to) be "
    r"|\bneeds (?:some )?|\b(?:we|i|someone)(?: should| must| need to| want to| have to|(?: would|'d) like to) )"
    r"(?P<verb>improv|enhanc|optimi[sz]|refactor|rework|revamp|redesign|rewrit|overhaul|moderni[sz]|polish|tidy|clean"
    r"|simplif|speed|streamlin|minimi[sz]|reduc|increas|tweak|tun|revisit|review|investigat|look(?= (?:into|at))"
    r"|sort(?= out)|fix|updat|address|work(?= on)|harden)(?:e|ed|y|ied|ing|ements?)?\b"
    r"|\b(?:make|be|feel|look) (?:\w+ ){0,4}?(?:better|faster|nicer|easier|cleaner|smarter|prettier|more \w+|work)\b"
    r"|^better |\b(?:needs (?:some )?(?:love|attention)|improvements?|enhancements?"
    r"|cleanup|fixes|tweaks|issues|needs work)\W*$"
)
_END = lazy(
    r"\b(?:by \w+ing|so(?: that)?|to(?! the | an? )|into|until|when|if|instead of|rather than|from|with|using|where"
    r"|that|which)\b(.{1,200})|[:;—](.{1,200})"
)
_ALSO_FEATURES = ("clean", "updat", "review", "reduc", "increas", "address")  # "Clean up expired sessions nightly"
_ELSEWHERE = lazy(
    r"\b(?:like|match(?:es)?|per|follow|according to|implement|(?:as )?(?:shown |described |specified )?(?:in|at))"
    r" (?:(?:the|this|my|our|attached|linked|new) ){0,3}"
    r"(?:(?:screenshot|mock-?up|wireframe|figma|attachment)s?\b|https?://\S+)"
)
_ACTION = any_of(r"able to|can")
_FIGURE = lazy(r"(?<![\w#.-])v?\d")
_SELF_EVIDENT = any_of(r"remove|delete|drop|rename|revert|bump|pin|deprecate|disable|hide|upgrade")
_CRASH = any_of(
    r"crash(?:es|ed|ing)?|hangs?|freezes?|raise[sd]?|throws?|thrown|panics?|segfaults?|\w{2,40}error|\w{0,40}exception"
)
_SYMPTOM = any_of(
    rf"{_CRASH.pattern}"
    r"|traceback|[45]\d\d|twice|duplicat\w+|leaks?|loses|lost|drops|ignores|times out|timeout"
    r"|does nothing|nothing happens|blank|miss(?:es|ing)|dead|broken links?|off[- ]by[- ]one|overlaps?|cut off|race"
    r"|deadlock|truncat\w+|(?:lint|mypy|type|compiler|deprecation) (?:errors?|warnings?)|(?:failing|flaky) test\w*"
    r"|(?:\w{2,6}n't|not|never|cannot|no longer|fails to|unable to) (?!work|function|behav|handl|support|seem|look"
    r"|be |really|good|great|right|sure|know|think|very|quite|the |an? )\w+"
)
_CRASH_OUTPUT = lazy(r"Traceback|(?:Error|Exception|Warning)\b|(?i:\b(?:error|fatal|panicked|panic)\b)")
_TYPO = any_of(r"typos?|misspel\w+|spelling")
_TRIGGER = lazy(r"\b(?:when(?:ever)?|if|after|unless|with|for|on)\b(.{1,200})")
_OCCASION = any_of(r"when(?:ever)?|if|after|unless|(?:work|fails?) (?:with|for|on)")
_TASTE = any_of(r"slow|confusing|ugly|bad|poor|weird|odd|strange")  # no occasion says what the opposite would be
_INSTEAD = any_of(
    r"instead|rather than|expected|correct (?:value|result|answer)|ought|used to|good:|but not"
    r"|\d[^.]{0,80} but [^.]{0,80}\d+"
)
_CHATTER = any_of(
    r"you|your|we|us|i'm|i'll|i've|i (?:am|was|will|have|had|think|hope)|my|me|let's|anyone|anybody|everyone|folks|guys"
    r"|lol|haha|lunch|coffee|weekend|meeting|standup|discussed|chat|ping|fyi|tomorrow|yesterday|hello|hey|thanks"
    r"|lorem ipsum|^see|per our"
)
_ERRAND = any_of(
    r"(?:talk|chat|discuss|meet|sync up|catch up|grab|ping|get back|circle back|follow up|take a look|have a look"
    r"|let me know|call me)(?! (?:page|button|window|feature))"
)


def has_subject(statement: Statement) -> bool:
    """It is about something: neither "it's broken" nor small talk."""
    text = words(statement.text)
    if names_code(statement.text):
        return True
    found = subjects(statement.text)
    if verbs.is_work(text) and not text.startswith("let me know"):
        return bool(found)
    if _ERRAND.search(text) and _CHATTER.search(text) and len(found) < 6:
        return False
    if cues.is_wish(text) or _DIRECTION.search(text):
        return bool(found)
    if cues.is_fault(text):
        return bool(found - FORM_WORDS or (found and re.search(r" (?:is|are|does|do)(?:n't)? ", text)))
    found -= FORM_WORDS
    return len(found) > 1 and not (_CHATTER.search(text) and len(found) < 6)


def points_elsewhere(wish: Statement) -> bool:
    """What is wanted is in a picture or behind a link."""
    match = _ELSEWHERE.search(words(wish.text))
    return bool(match) and len(particulars(_ELSEWHERE.sub("", words(wish.text)))) < 4


def wish_tells_outcome(wish: Statement) -> bool:
    if points_elsewhere(wish):
        return False
    asked = without_reason(wish.text)
    text = words(filled_in(asked))
    if match := _DIRECTION.search(text):
        rest = text[match.end() :]
        if _FIGURE.search(rest) or (match["verb"] in ("fix", "address") and _describes_fault(wish.text)):
            return True
        if match["verb"] in _ALSO_FEATURES and (len(particulars(rest)) > 2 or text.startswith("as ")):
            return True
        ends = [found[1] or found[2] for found in _END.finditer(rest)]
        return len(particulars(text[: match.start()])) > 3 or any(_is_an_end(end) for end in ends)
    if vague_words(asked) and len(particulars(asked)) < 4:
        return False
    needed = 1 if names_code(wish.text) or _FIGURE.search(text) or _ACTION.search(text) else 2
    return len(particulars(wish.text)) >= needed or bool(_SELF_EVIDENT.match(text) and subjects(wish.text))


def only_points_a_way(text: str) -> bool:
    return bool(_DIRECTION.search(text))


def fault_tells_outcome(fault: Statement) -> bool:
    """What should happen follows from what goes wrong: a crash is to stop, and what is lost is to be kept."""
    return _describes_fault(fault.text)


def is_crash(fault: Statement) -> bool:
    return bool(_CRASH.search(words(fault.text)))


def shows_crash(output: str) -> bool:
    return bool(_CRASH_OUTPUT.search(output))


def says_instead(statement: Statement) -> bool:
    return bool(_INSTEAD.search(words(statement.text)))


def _is_an_end(clause: str) -> bool:
    return "`" in clause or (len(particulars(clause)) > 1 and not vague_words(clause))


def _describes_fault(sentence: str) -> bool:
    text = words(filled_in(sentence))
    trigger = _TRIGGER.search(text)
    has_trigger = bool(trigger and ("`" in trigger[1] or len(particulars(trigger[1])) > 1))
    if _TYPO.search(text):
        return len(particulars(sentence)) > 1
    if _SYMPTOM.search(text):
        return has_trigger or names_code(sentence) or len(particulars(sentence)) > 2
    return has_trigger and bool(_OCCASION.search(text)) and not _TASTE.search(text)
