"""Reads which technologies a sentence takes up, and which it turns down."""

import re
from typing import NamedTuple

from groundrules.evidence.technologies import Mention, Technology, mentions
from groundrules.flows.gate.repo_conflicts.requested import clause_before, is_denied
from groundrules.flows.gate.word_lists import pattern, phrases
from groundrules.text.negation import INSTEAD_OF, NOT
from groundrules.text.patterns import lazy

_LEFT_BEHIND = lazy(r"(?i)\b(?:from|replac(?:e|es|ing)|off)(?: (?:the|our|existing|current))* [`\"]?$")
_PASSED_OVER = lazy(
    r"(?i)\b(?:cho(?:o?se|sen)|prefer\w*|pick\w*|select\w*|favou?r\w*|use)\b.{0,200} over\b|\w over \W?$"
)
_REFUSAL = lazy(
    rf"(?i)\b(?:{NOT}|no|nor|avoid|{INSTEAD_OF}|over|from|replac\w+|drop\w*|reject\w*|out|against|stop)"
    r"(?:\W|\b(?:us(?:e|ing)|add(?:ing)?|introduc\w+|adopt|run|import|chosen|in scope|longer|an?|the|any"
    r"|new|or|and|nor|be|to|depend on|rely on|switch to|(?:write|store|keep)(?: \w+){0,3} (?:in|as|with))\b)*$"
)
_STANDS_ALONE = lazy(
    r"(?i)[`\"]?(?:$|[.,;:)/]| [-–—(]| (?:or|and|nor|for|in|as|to|with|anywhere|here|at all"
    r"|library|database|api|support\W*$)\b)"
)
_OF_ITS_OWN = lazy(
    r"(?i)`? (?:registry|repositor\w+|packages?|\w*install script|global|scripts?|releases?|version|cache)\b"
)
_CONDITION = lazy(r"(?i)^\W*(?:when|if|while|given)\b[^,]*,")


class Choices(NamedTuple):
    chosen: tuple[Technology, ...]
    refused: tuple[Technology, ...]


def choices_in(text: str) -> Choices:
    """Read a decision or a rule, where to name something is to choose it. Its reasons choose nothing."""
    text = re.split(r"(?i)\b(?:because|since|which|so that)\b", text)[0]
    firm = [mention for mention in mentions(text) if not _is_in_passing(text, mention)]
    refused = tuple(m.technology for m in firm if _is_refused(text, m) and _is_the_object(text, m))
    chosen = tuple(mention.technology for mention in firm if not _is_refused(text, mention))
    return Choices(chosen, tuple(technology for technology in refused if technology not in chosen))


def taken_up(text: str) -> list[Technology]:
    """List what a request wants the project built with, as opposed to what it is to work with."""
    return [
        mention.technology
        for mention in mentions(text)
        if pattern("use_before_name").search(text[: mention.start][-40:])
        and not (mention.technology.family.endswith(("manager", "build tool")) and _OF_ITS_OWN.match(text, mention.end))
        and not (_is_refused(text, mention) or _is_in_passing(text, mention) or _is_for_others(text, mention))
    ]


def says_it_moves(text: str, technology: Technology) -> bool:
    """Tell whether the sentence calls its use of `technology` a migration."""
    named = [mention for mention in mentions(text) if mention.technology.family == technology.family]
    leaves_one = any(_is_refused(text, mention) for mention in named if mention.technology != technology)
    return any(mention.technology == technology for mention in named) and bool(
        leaves_one or phrases("migration").search(text)
    )


def _is_refused(text: str, mention: Mention) -> bool:
    clause = clause_before(text, mention.start)
    is_left = _LEFT_BEHIND.search(clause) or _PASSED_OVER.search(clause)
    return bool(is_denied(text, mention.start) or is_left or pattern("refusal_after_name").match(text, mention.end))


def _is_the_object(text: str, mention: Mention) -> bool:
    """Tell "don't use pip", which turns pip down, from "don't pass flags to pip", which does not."""
    before = text[: mention.start]
    for other in reversed(mentions(before)):
        before = before[: other.start] + before[other.end :]
    family = mention.technology.family
    has_rival = any(m.technology.family == family and m.technology != mention.technology for m in mentions(text))
    is_whole = has_rival or _STANDS_ALONE.match(text, mention.end)
    return bool((is_whole and _REFUSAL.search(before[-80:])) or pattern("refusal_after_name").match(text, mention.end))


def _is_in_passing(text: str, mention: Mention) -> bool:
    clause = _CONDITION.sub("", clause_before(text, mention.start))
    return bool(phrases("in_passing").search(clause.replace("rather than", "")))


def _is_for_others(text: str, mention: Mention) -> bool:
    clause = clause_before(text, mention.start)
    if mention.technology.family == "time zone":  # it can be stored in one and shown in another
        return bool(re.search(r"(?i)\b(show|display|print|render|convert)", clause))
    clause = re.sub(r"(?i)\bupdate(?=.{0,200} to use )", "", clause)
    return bool(phrases("for_others").search(f"{clause} {' '.join(text[mention.end :].split()[:2])}"))
