"""Tells whether a sentence says what would be seen once the work is done."""

import re

from groundrules.flows.gate.completeness.vagueness import vague_words
from groundrules.flows.gate.completeness.vocabulary import (
    filled_in,
    lowered,
    names_code,
    specifics,
    subjects,
    without_reason,
)
from groundrules.flows.gate.word_lists import pattern, phrases, term_list
from groundrules.model.request import Kind, Statement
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
_FIGURE = lazy(r"(?<![\w#.-])v?\d")
_TRIGGER = lazy(r"\b(?:when(?:ever)?|if|after|unless|with|for|on)\b(.{1,200})")


def has_subject(statement: Statement) -> bool:
    """Tell whether it is about something, unlike "it's broken"."""
    text, found = lowered(statement.text), subjects(statement.text)
    if names_code(statement.text):
        return True
    if verbs.is_work(text) or cues.is_wish(text) or _DIRECTION.search(text):
        return bool(found)
    if cues.is_fault(text):
        return bool(found - term_list("form_words") or (found and re.search(r" (?:is|are|does|do)(?:n't)? ", text)))
    return len(found - term_list("form_words")) > (0 if text.endswith("?") and statement.kind is Kind.GOAL else 1)


def points_elsewhere(wish: Statement) -> bool:
    """Tell whether what is wanted is in a picture or behind a link."""
    match = pattern("shown_elsewhere").search(lowered(wish.text))
    return bool(match) and len(specifics(pattern("shown_elsewhere").sub("", lowered(wish.text)))) < 4


def wish_tells_outcome(wish: Statement) -> bool:
    if points_elsewhere(wish):
        return False
    asked = without_reason(wish.text)
    text = lowered(filled_in(asked))
    if match := _DIRECTION.search(text):
        rest = text[match.end() :]
        if _FIGURE.search(rest) or (match["verb"] in ("fix", "address") and _describes_fault(wish.text)):
            return True
        if match["verb"] in _ALSO_FEATURES and (len(specifics(rest)) > 2 or text.startswith("as ")):
            return True
        ends = [found[1] or found[2] for found in _END.finditer(rest)]
        return len(specifics(text[: match.start()])) > 3 or any(_is_an_end(end) for end in ends)
    if vague_words(asked) and len(specifics(asked)) < 4:
        return False
    needed = 1 if names_code(wish.text) or _FIGURE.search(text) or phrases("ability").search(text) else 2
    return len(specifics(wish.text)) >= needed or bool(phrases("self_evident").match(text) and subjects(wish.text))


def fault_tells_outcome(fault: Statement) -> bool:
    """Tell whether the fix follows from the fault: a crash is to stop, and lost data is to be kept."""
    return _describes_fault(fault.text)


def is_crash(fault: Statement) -> bool:
    return bool(phrases("crash").search(lowered(fault.text)))


def shows_crash(output: str) -> bool:
    return bool(pattern("crash_output").search(output))


def _is_an_end(clause: str) -> bool:
    return "`" in clause or (len(specifics(clause)) > 1 and not vague_words(clause))


def _describes_fault(sentence: str) -> bool:
    text = lowered(filled_in(sentence))
    trigger = _TRIGGER.search(text)
    has_trigger = bool(trigger and ("`" in trigger[1] or len(specifics(trigger[1])) > 1))
    if phrases("typo").search(text):
        return len(specifics(sentence)) > 1
    if phrases("symptom").search(text):
        return has_trigger or names_code(sentence) or len(specifics(sentence)) > 2
    return has_trigger and bool(phrases("occasion").search(text)) and not phrases("taste").search(text)
