"""Which words of an English sentence name something, and which could stand in any ticket."""

import functools
import re

from groundrules.request.inline import folded
from groundrules.text.patterns import lazy
from groundrules.text.words import terms

_EMPTY = terms(
    """
    able above acceptance actual actually again ago already always anybody anymore anyone anything app application apps
    aren around asap attached attachment attention away bad badly based behavior behaviour being below best better big
    bit broke broken bug buggy cannot case change clean code codebase completely correct correctly couldn criteria
    current currently describe didn discussed doesn don done easier easily easy either else etc even ever every everyone
    everything everywhere expect expected fail failing failure fast faster feature few fine fix fixme general getting
    going good great guys happen hard help her here him his idea implement improve improvement incorrect isn issue kind
    know let like look lot love making many maybe might modern most much need never nice nicer none nothing odd off
    often okay one over overall please possible pretty problem proper properly put quick quickly quite really reproduce
    reproduction right same screenshot see seem should shouldn slow software somehow someone something sometimes
    somewhere soon still strange stuff support sure system take tbd thank thing think those today too totally try
    untitled update urgent using very way weird well whatever whole why wip won work wrong yesterday yet
    """
)
# A thing to build in one request, and part of the form in another.
FORM_WORDS = terms(
    """
    browser description detail environment error image link picture product project report request step subject summary
    task ticket title todo version video
    """
)
# A technique says how, and nothing of what anyone would see.
_TECHNIQUES = terms(
    """
    analytics automation caching cache documentation handling integration limiting logging metrics monitoring
    observability optimisation optimization performance quality rate reliability scalability security stability
    telemetry usability validation layer functionality capability mechanism error
    """
)
# Every program has these, so they do not tell one part of it from another.
_FURNITURE = terms(
    """
    appear before blue box button click color colour confirmation data date day default delete dialog display empty
    field file green hour icon input instead invalid item label less limit list maximum message millisecond minimum
    minute name number occur option output print red response result retry retries return save second show size success
    text three time timeout two under value warning within wait crash hang freeze load
    """
)
_LINK = lazy(r"(?:https?://|www\.)\S+")
_BLANK = lazy(r"(?<![\w`])(?:\[[^\[\]]{0,200}+\]|<[^<>]{0,200}+>|\{\{[^{}]{0,200}+\}\})")
_PICTURE = lazy(r"(?<![\w.-])[\w.-]{1,80}\.(?:png|jpe?g|gif|mov|mp4)\b", re.IGNORECASE)
_NAME = lazy(
    r"`[^`]|\w\(|(?<![\w-])--?[a-z]|[a-z\d]_[a-z]|[A-Z]_[A-Z]|\b[a-z]{2,40}[A-Z][a-z]|\b[A-Z][a-z]{2,40}[A-Z][a-z]"
    r"| to v?\d+\.\d"  # a version, which makes a dependency of the word before it
    r"|\w\w\.[a-z]{2}|\w\.[ch]\b|(?<!\S)/\w|\b(?:README|CHANGELOG|LICENSE|Dockerfile|Makefile)\b"
)
_PLACE = lazy(
    r"\b(?!(?:the|an?|this|that|every|each|any|some|all|whole) )[a-z]{2,40} (?:page|screen|command|endpoint|module"
    r"|form|view|tab|menu|panel|service|table|class|function|method|script|package|component|job)s?\b"
)

words = functools.lru_cache(maxsize=8192)(folded)


def any_of(phrases: str) -> re.Pattern[str]:
    return lazy(rf"\b(?:{phrases})(?!\w)")


@functools.lru_cache(maxsize=8192)
def filled_in(text: str) -> str:
    """Without links, pictures and the blanks of a template."""
    return _BLANK.sub("", _PICTURE.sub("", _LINK.sub("", text)))


def without_reason(text: str) -> str:
    """A user story without its "so that", where "easily" is a hope and no requirement."""
    return text.partition(" so that ")[0] if text.lower().startswith("as ") else text


def subjects(text: str) -> frozenset[str]:
    """The stems that say what the text is about."""
    return terms(filled_in(text)) - _EMPTY


def particulars(text: str) -> frozenset[str]:
    return subjects(text) - _TECHNIQUES


def things(text: str) -> frozenset[str]:
    """The stems that could tell one part of a program from another."""
    return particulars(text) - _FURNITURE


def names_code(text: str) -> bool:
    """Holds a path, a flag or an identifier."""
    return bool(_NAME.search(filled_in(text)))


def names_place(text: str) -> bool:
    return names_code(text) or bool(_PLACE.search(words(text)))
