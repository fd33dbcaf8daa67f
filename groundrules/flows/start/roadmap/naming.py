"""Names a phase after its areas, its domains or the words of its requirements."""

from collections import Counter
from collections.abc import Sequence

from groundrules.flows.start import tables
from groundrules.flows.start.roadmap.domains import Item
from groundrules.flows.start.roadmap.phrases import (
    is_english,
    nouns,
    object_words,
    opening,
    starts_with_verb,
    without_verbs,
)
from groundrules.flows.start.roadmap.wording import capital, mid_sentence, series
from groundrules.text.patterns import lazy
from groundrules.text.words import distinct, folded, headline

WIDTH = 56

_MOST_NAMED = 3  # parts of a phase
_EMPTY_NAME = lazy(
    r"(?i)(?:(?:phase|milestone|stage|step|part|sprint) ?\w{0,3}|set-?up|core|misc\w*|other|general|stuff|basics?|main"
    r"|(?:(?:core|key|main|other|additional|functional|general) )?(?:features?|requirements?|functionality))?"
)

Parts = Sequence[Sequence[Item]]


def is_empty(text: str) -> bool:
    """Tell whether a name says nothing about the work, as "Phase 2" and "Setup" do."""
    return bool(_EMPTY_NAME.fullmatch(text))


def unique_names(phases: Sequence[Parts]) -> list[str]:
    """Name each phase. One whose name is taken or empty is named after its first requirement."""
    taken: dict[str, str] = {}
    for parts in phases:
        first = parts[0][0]
        start = capital(headline(first.said.text, WIDTH))
        free = (each for each in (name(parts), start) if folded(each) not in taken and not is_empty(each))
        chosen = next(free, f"{start} (R{first.number})".strip())
        taken[folded(chosen)] = chosen
    return list(taken.values())


def name(parts: Parts) -> str:
    """List as many of the parts as fit, preferring the large ones."""
    parts = [part for part in parts if part[0].area or not all(item.said.is_negative for item in part)] or parts
    if actions := _as_actions([item for part in parts for item in part]):
        return capital(actions)
    labels = dict(enumerate(map(_label, parts)))
    chosen: list[int] = []
    for at in sorted(labels, key=lambda at: (labels[at].endswith("…"), -len(parts[at]))):
        if not chosen or (len(chosen) < _MOST_NAMED and len(series([labels[n] for n in (*chosen, at)])) <= WIDTH):
            chosen.append(at)
    named = distinct(labels[at] for at in sorted(chosen))
    if len(named) == len(distinct(labels.values())) or not is_english(named[0]):
        return capital(series(named))
    return capital(f"{', '.join(named)} and more")


def _as_actions(items: Sequence[Item]) -> str:
    """Return a name such as "Lend a book and return a book", if the requirements are a few plain actions."""
    if len(items) > _MOST_NAMED or any(item.area or item.domain for item in items):
        return ""
    openings = [opening(item.said) for item in items]
    listed = series(distinct(map(mid_sentence, openings)))
    return listed if all(map(starts_with_verb, openings)) and len(listed) <= WIDTH else ""


def _label(part: Sequence[Item]) -> str:
    """Name one part of a phase, with a noun phrase if it has one."""
    first, start = part[0], opening(part[0].said)
    if not is_empty(first.area):
        return headline(first.area, WIDTH)
    is_name = first.said.title or (len(first.said.text.split()) <= 3 and not starts_with_verb(first.said.text))
    if len(part) == 1 and is_name:
        return mid_sentence(headline(first.said.title or first.said.text, WIDTH))
    if first.domain:
        return first.domain.name
    if len(part) > 1 and (shared := _shared_words([opening(item.said) for item in part])):
        return mid_sentence(shared)
    has_object = (
        len(start.split()) > 2 and starts_with_verb(start) and tables.words("connectives").isdisjoint(start.split())
    )
    return headline((has_object and without_verbs(start)) or mid_sentence(start), WIDTH)


def _shared_words(openings: list[str]) -> str:
    """Return the words that most of the openings have, as they are typed, in the plural if one has that."""
    objects = [object_words(text) for text in openings]
    counts = Counter(stems for words in objects for stems in set(map(nouns, words)))
    most = max(2, *counts.values(), 0)
    shared = (" ".join(word for word in words if counts[nouns(word)] == most) for words in objects)
    return max(shared, key=lambda text: (bool(text), text.endswith("s")))
