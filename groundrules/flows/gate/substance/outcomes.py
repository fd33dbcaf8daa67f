"""Whether a sentence says what would be seen once the work is done."""

import re

from groundrules.flows.gate.substance.vagueness import vague_words
from groundrules.flows.gate.substance.vocabulary import any_of, filled_in, names_code, particulars, subjects, words
from groundrules.model.request import Statement
from groundrules.request import cues, verbs

# These give a direction and no end.
_DIRECTION = re.compile(
    r"(?:^\W{0,3}(?:please |let's )?|\b(?:should|must|needs?|could|can|to|you|we) (?:be |some )?)"
    r"(?P<verb>improv|enhanc|optimi[sz]|refactor|rework|revamp|redesign|rewrit|overhaul|moderni[sz]|polish|tidy|clean"
    r"|simplif|speed|streamlin|minimi[sz]|reduc|increas|tweak|tun|revisit|review|investigat|look(?= (?:into|at))"
    r"|sort(?= out)|fix|updat|address|work(?= on)|harden)(?:e|ed|y|ied|ing|ements?)?\b"
    r"|\b(?:make|be|feel|look) (?:\w+ ){0,4}?(?:better|faster|nicer|easier|cleaner|smarter|prettier|more \w+|work)\b"
    r"|^better |\b(?:improvements?|enhancements?|cleanup|fixes|tweaks|issues|needs work)\W*$"
)
_END = re.compile(
    r"\b(?:by \w+ing|so(?: that)?|to(?! the | an? )|into|until|when|if|instead of|rather than|from|with|using|where"
    r"|that|which)\b(.{1,200})|[:;—](.{1,200})"
)
_FIGURE = re.compile(r"(?<![\w#.-])v?\d")
_SELF_EVIDENT = any_of(r"remove|delete|drop|rename|revert|bump|pin|deprecate|disable|hide|upgrade")
_SYMPTOM = any_of(
    r"crash(?:es|ed|ing)?|hangs?|freezes?|raises?|throws?|panics?|segfaults?|\w{2,40}(?:error|exception)|exception"
    r"|traceback|[45]\d\d|typos?|misspel\w+|twice|duplicat\w+|leaks?|loses|lost|drops|ignores|times out|timeout"
    r"|does nothing|nothing happens|blank|missing|dead|broken links?|off[- ]by[- ]one|overlaps?|cut off|race|deadlock"
    r"|truncat\w+|(?:lint|mypy|type|compiler|deprecation) (?:errors?|warnings?)|(?:failing|flaky) test\w*"
    r"|(?:n't|not|never|cannot|no longer|fails to|unable to) (?!work|function|behav|handl|support|seem|look|be |really"
    r"|good|great|right|sure|know|think|very|quite|the |an? )\w+"
)
_TRIGGER = re.compile(r"\b(?:when(?:ever)?|if|after|unless|with|for|on)\b(.{1,200})")
_INSTEAD = any_of(r"instead|rather than|expected|correct (?:value|result|answer)|ought|used to|good:|but not")
_CHATTER = any_of(
    r"you|your|we|us|i'm|i'll|i've|i (?:am|was|will|have|had|think|hope)|my|me|let's|anyone|anybody|everyone|folks|guys"
    r"|lol|haha|lunch|coffee|weekend|meeting|standup|discussed|chat|ping|fyi|tomorrow|yesterday|hello|hey|thanks"
    r"|lorem ipsum|see|per our"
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
    if _ERRAND.search(text) and _CHATTER.search(text) and len(found) < 6:
        return False
    if verbs.is_work(text) or cues.is_wish(text) or cues.is_fault(text) or _DIRECTION.search(text):
        return bool(found)
    return len(found) > 1 and not (_CHATTER.search(text) and len(found) < 6)


def direction(wish: Statement) -> str:
    """The words that ask for more or less of something, as "improve" does."""
    return match[0] if (match := _DIRECTION.search(words(wish.text))) else ""


def wish_tells_outcome(wish: Statement) -> bool:
    text = words(filled_in(wish.text))
    if match := _DIRECTION.search(text):
        rest = text[match.end() :]
        if _FIGURE.search(rest) or (match["verb"] in ("fix", "address") and _describes_fault(wish.text)):
            return True
        ends = [found[1] or found[2] for found in _END.finditer(rest)]
        return len(particulars(text[: match.start()])) > 3 or any(_is_an_end(end) for end in ends)
    if vague_words(wish.text) and len(particulars(wish.text)) < 4:
        return False
    needed = 1 if names_code(wish.text) or _FIGURE.search(text) else 2
    return len(particulars(wish.text)) >= needed or bool(_SELF_EVIDENT.match(text) and subjects(wish.text))


def fault_tells_outcome(fault: Statement) -> bool:
    """What should happen follows from what goes wrong: a crash is to stop, and what is lost is to be kept."""
    return _describes_fault(fault.text)


def says_instead(statement: Statement) -> bool:
    return bool(_INSTEAD.search(words(statement.text)))


def _is_an_end(clause: str) -> bool:
    return "`" in clause or (len(particulars(clause)) > 1 and not vague_words(clause))


def _describes_fault(sentence: str) -> bool:
    text = words(filled_in(sentence))
    trigger = _TRIGGER.search(text)
    has_trigger = bool(trigger and ("`" in trigger[1] or len(particulars(trigger[1])) > 1))
    if _SYMPTOM.search(text):
        return has_trigger or names_code(sentence) or len(particulars(sentence)) > 2
    return has_trigger and not re.search(r"\b(?:slow|confusing|ugly|bad|poor|weird|odd|strange)", text)
