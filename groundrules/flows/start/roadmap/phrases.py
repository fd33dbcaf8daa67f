"""Picks the words of a requirement by which it is grouped and named. No word is changed."""

import functools
import itertools
from typing import NamedTuple

from groundrules.flows.start import tables
from groundrules.flows.start.roadmap.wording import one_line
from groundrules.request import cues, verbs
from groundrules.text.negation import is_prohibition
from groundrules.text.patterns import lazy
from groundrules.text.words import terms, unstopped

_ID = lazy(r"^(?:\W{0,2}[A-Z]{1,6}[- ]?\d[\d.]{0,6}\W{0,3}\s|(?i:description|user stor(?:y|ies)|requirement): )")
_TITLE = lazy(r"((?:[^\s:`.,\"]{1,30} ){0,4}[^\s:`.,\"]{2,30})(?::| [-–—]) (.+)")
_LEAD_IN = lazy(
    r"(?i)(?:as [^,]{1,80}?,? (?:i|we)(?: want| need| would like|'d like| can| should| must)(?: to)?"
    r"|(?:[\w'-]+ ){1,3}?(?:can|shall|must|should|will))"
    r"(?: be able to| (?:allow|let|enable) (?:\w+ ){1,3}?to)? "
)
_VERB_SERIES = lazy(r"(\w+)(?:(?:,? (?:and|or)|,) \w+){0,5}\b")
_WORD = lazy(r"`[^`]*`\S*|\S+")
_MOST_WORDS = 8  # of an opening


class Phrases(NamedTuple):
    text: str  # the whole requirement, without an id or a full stop
    title: str  # what stands before a colon
    lead_in: str  # such as "Users can " or "As a cook, I want to "
    action: str  # what follows those two
    is_negative: bool  # a part of it would say the opposite of the whole


@functools.lru_cache(maxsize=16384)
def phrases(requirement: str) -> Phrases:
    text = unstopped(_ID.sub("", one_line(requirement)).rstrip(";。")) or one_line(requirement)
    titled = _TITLE.fullmatch(text)
    title, rest = titled.groups() if titled and not _LEAD_IN.match(titled[1]) else ("", text)
    lead_in = _LEAD_IN.match(rest)
    action = rest[lead_in.end() :] if lead_in else rest
    is_negative = not title and (action.lower().startswith("not ") or is_prohibition(action))
    if is_negative or action.startswith("be "):  # it needs its subject
        action = rest
    return Phrases(text, title, rest.removesuffix(action), action, is_negative)


def opening(said: Phrases) -> str:
    """Return the title, or the action up to the end of its first noun phrase: "Lend a book" of "Lend a book to Ann"."""
    if said.title or said.is_negative:
        return said.title or said.text
    kept: list[str] = []
    for word in _WORD.findall(said.action)[: _MOST_WORDS + 1]:
        is_end = word.lower() in tables.words("connectives") or not (word[0].isalnum() or word[0] in '`"“')
        if len(kept) > 1 and (is_end or kept[-1][-1] in ",;:") and object_words(" ".join(kept)):
            return " ".join(kept).rstrip(",;:")
        kept.append(word)
    return said.action


def object_words(phrase: str) -> list[str]:
    """Return the telling words of what a phrase acts on."""
    return [word.strip(",;:") for word in _WORD.findall(without_verbs(phrase))[:_MOST_WORDS] if nouns(word)]


def without_verbs(phrase: str) -> str:
    """Return what follows the opening verbs and determiners: "notes" of "Add, edit and delete my notes"."""
    verbs = _VERB_SERIES.match(phrase)
    if not (verbs and is_verb(verbs[1]) and " " in phrase):
        return phrase
    return " ".join(itertools.dropwhile(tables.words("determiners").__contains__, phrase[verbs.end() :].split()))


def is_verb(word: str) -> bool:
    word = word.lower().rstrip(",")
    return word in verbs.known() or word in tables.words("verbs", "more_verbs")


def starts_with_verb(text: str) -> bool:
    """Tell "Search books" from "Search page" and from the title "Search Books"."""
    first, *rest = text.split()[:2] or [""]
    return is_verb(first) and bool(rest) and rest[0] not in tables.words("noun_endings") and not text.istitle()


@functools.lru_cache(maxsize=16384)
def nouns(text: str) -> frozenset[str]:
    """Return the stems that could tell one part of a project from another."""
    return terms(text) - tables.stems("general_nouns", "connectives", "determiners")


def is_english(text: str) -> bool:
    words = text[:400].lower()
    return any("a" <= letter <= "z" for letter in words) and cues.is_english(words)
