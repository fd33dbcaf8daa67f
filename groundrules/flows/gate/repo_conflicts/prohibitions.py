"""Reads what a sentence rules out, and tells whether another sentence asks for just that."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from groundrules.evidence.decisions.records import NOT_CHOSEN, NOT_IN_SCOPE
from groundrules.evidence.technologies import mentions
from groundrules.flows.gate.repo_conflicts.requested import is_denied
from groundrules.flows.gate.word_lists import phrases, term_list
from groundrules.text.code_spans import code_hidden
from groundrules.text.negation import DO_NOT, INSTEAD_OF
from groundrules.text.patterns import lazy
from groundrules.text.words import terms

_FORBIDS = lazy(
    rf"(?i)(?:(?:^\W*|[;:,—] ?| - | and | but )(?:please |we |you )?(?:{DO_NOT}|no)"
    r"|\b(?:we|you) (?:will not|won['’]t|shall not|decided (?:not to|against)|chose not to|are not going to|rejected"
    r"|ruled out|will never)|\bthere (?:will be|is to be) no"
    r"|(?P<subject>^[^,;:]{1,60}?) (?:(?:must|shall|may|should|will) (?:not|never)|mustn['’]t|won['’]t|never)"
    rf"|^{NOT_CHOSEN}|^{NOT_IN_SCOPE}):? (?P<what>.+)"
)
_PASSIVE = lazy(r"(?i)(?P<what>[^,;:]{1,60}?) (?:is|are) (?:forbidden|banned|prohibited|not allowed|ruled out)\b")
_INSTEAD = lazy(
    r"(?i)\b(?:use|prefer|chose|choose|chosen|picked|adopt)\b[^;]{1,80}?"
    rf"(?:,? not|,? never| {INSTEAD_OF}| over) (?P<what>.+)"
)
_END = lazy(r"(?i)[;(—]|[.:!](?: |$)| [-–] |,? \b(?:because|since|so|as|but|instead|which|use|prefer|it|they)\b")
_EMPTY_VERB = lazy(
    r"(?i)^(?:(?:ever|to) )?(?:us(?:e|ing)|add(?:ing)?|introduc(?:e|ing)|build|implement|provide|offer|support|create"
    r"|adopt|call(?:ing)?(?= `)|rely on|include)\b ?"
)
_SCOPE = lazy(r"(?i) (?=(?:in|for|from|inside|within|on|to|into|outside|at|with) )")
_CHOICES = lazy(r",? (?:or|and|nor) |, ")
_CODE = lazy(r"(?:an? |the |bare |raw )*`([^`]+)`(?: \w+)?")
_USES = (
    r"(?i)\b(?:us(?:e|ing)|call(?:ing)?|add(?:ing)?|import|introduce|adopt|implement|build|create|provide|offer|support"
    r"|enable|switch to|via|with|collect|send|ship|develop|want|need)(?: (?:an?|the|new|some|support for))* "
)
_TOO_SHORT_FOR_A_TERM = lazy(r"\b[A-Z][A-Z\d]\b")
_REFERS_BACK = lazy(r"(?i)\b(?:them|these|those)$|^this\b")
_WORD = lazy(r"\w+")


class Prohibition(NamedTuple):
    words: str  # as they are written
    needs: frozenset[str]  # the terms that a sentence must have to go against it
    name: str = ""  # the code that it forbids, if it forbids code
    is_thing: bool = False  # it forbids having something, not doing something
    is_title: bool = False  # its capital says nothing

    def is_broken_by(self, text: str) -> bool:
        is_product = self.is_thing and re.fullmatch(r"[A-Z]\w+", self.words) and not self.is_title
        if not self.needs <= terms(text) or (is_product and self.words not in text):
            return False
        if any(short not in text for short in _TOO_SHORT_FOR_A_TERM.findall(self.words)):
            return False
        if self.name:
            uses = re.finditer(rf"{_USES}`?{re.escape(self.name)}(?![\w.-]\w|\w)", text)
            return any(not is_denied(text, use.end()) for use in uses)
        places = [word for word in _WORD.finditer(text) if terms(word[0]) & self.needs]
        if not places or any(is_denied(text, word.start()) for word in places):
            return False
        if not self.is_thing:
            return True
        stems = iter([terms(word[0]) for word in places])
        head = [terms(word) & self.needs for word in _WORD.findall(_SCOPE.split(self.words)[0])]
        if not all(stem in stems for stem in head if stem):
            return False  # a regression test is no test regression
        # A thing is asked for where it is the object of a verb; anywhere else it is only spoken of.
        objects = (" ".join(text[use.end() :].split()[:3]) for use in re.finditer(_USES, text))
        return any(terms(_SCOPE.split(words)[0]) & self.needs for words in objects)


def prohibitions(text: str) -> Iterator[Prohibition]:
    """Yield what the text rules out. A rule with an exception gives nothing, since it may not apply."""
    match = _FORBIDS.search(text) or _PASSIVE.match(text) or _INSTEAD.search(text)
    if not match or phrases("exception").search(text[: match.start("what")]):
        return
    end = _END.search(code_hidden(match["what"]))
    what = match["what"][: end.start() if end else None].strip()
    is_conduct = phrases("conduct").match(what) and not text.startswith((NOT_CHOSEN, NOT_IN_SCOPE))
    if phrases("exception").search(what) or is_conduct or _REFERS_BACK.search(what) or what.count("`") % 2:
        return
    subject = terms(match.groupdict().get("subject") or "") - terms("tool system product service agents")
    things = _EMPTY_VERB.sub("", what)
    opening = match.string[: match.start("what")].lower()
    is_thing = (
        things != what
        or match.re.pattern != _FORBIDS.pattern
        or bool(re.search(r"(no|chosen:|scope:|against|out|ed) $", opening))
    )
    head, *scope = _SCOPE.split(things, maxsplit=1)
    for choice in _CHOICES.split(head) if is_thing else [head]:
        code = _CODE.fullmatch(choice)
        around = (subject | terms(" ".join(scope))) - term_list("rule_filler")
        if is_thing and mentions(choice):
            continue  # technologies have rules of their own
        if code and (is_thing or "avoid" in opening):
            yield Prohibition(choice, around, code[1].removesuffix("()"), True)
        elif needs := terms(choice) - (terms("support") if text.startswith(NOT_IN_SCOPE) else term_list("rule_filler")):
            # A preference between two plain words is style, unless the loser is a product's name.
            is_style = match.re.pattern == _INSTEAD.pattern and not choice[:1].isupper() and len(needs) < 2
            if not is_style and (is_thing or len(needs | around) > 1):
                yield Prohibition(" ".join([choice, *scope]), needs | around, "", is_thing, opening.endswith(": "))
