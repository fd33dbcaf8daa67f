"""Compares two wordings of a request, by the place and the likeness of their passages."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from heapq import nlargest
from typing import NamedTuple

from groundrules.plans.passages import CRITERION, GOAL, NON_GOAL, OTHER, QUESTION, SAMPLE, STEP, TITLE, Passage, core
from groundrules.text.code_spans import CODE_SPAN
from groundrules.text.words import terms

TOKEN = re.compile(r"`[^`\n]+`|[\u3040-\u9fff]|\w+(?:[.,]\d+)*|\S")
ALIKE = 0.6
_ALIKE_IN_PLACE = 0.3
_SAME_NAMES = 0.8
_CANDIDATES = 6  # for each passage, by the words that they share, since comparing their order is slow
_MAX_COMPARED = 500  # words


class Edit(NamedTuple):
    """A passage that was reworded, removed (no `new`) or added (no `old`)."""

    old: Passage | None
    new: Passage | None


def between(earlier: Sequence[Passage], now: Sequence[Passage]) -> list[Edit]:
    gone, come = _missing(earlier, now), _missing(now, earlier)
    matcher = SequenceMatcher(None, [each.mark for each in earlier], [each.mark for each in now], autojunk=False)
    in_place = {
        (old.key, new.key)
        for tag, start, end, new_start, new_end in matcher.get_opcodes()
        if tag == "replace"
        for old, new in _opposite(earlier[start:end], now[new_start:new_end])
    }
    words = {each: set(TOKEN.findall(each.text.lower())) for each in (*gone, *come)}

    def candidates(old: Passage) -> list[Passage]:
        nearest = nlargest(_CANDIDATES, come, lambda new: len(words[old] & words[new]) / len(words[old] | words[new]))
        return [new for new in come if new in nearest or (old.key, new.key) in in_place]

    scores = ((_score(old, new, (old.key, new.key) in in_place), old, new) for old in gone for new in candidates(old))
    pairs: dict[Passage, Passage] = {}
    for _, old, new in sorted((each for each in scores if each[0]), key=lambda each: -each[0]):
        if old not in pairs and new not in pairs.values():
            pairs[old] = new
    return [*(Edit(old, pairs.get(old)) for old in gone), *(Edit(None, n) for n in come if n not in pairs.values())]


def reordered(earlier: Sequence[Passage], now: Sequence[Passage]) -> list[Passage]:
    """Return the steps that have another turn among those that both have."""
    shared = {each.key for each in earlier if each.kind == STEP} & {each.key for each in now}
    before, after = ([each for each in side if each.key in shared] for side in (earlier, now))
    return [new for old, new in zip(before, after, strict=False) if old.key != new.key]


def likeness(one: str, other: str) -> float:
    words, others = (TOKEN.findall(core(text).lower())[:_MAX_COMPARED] for text in (one, other))
    return SequenceMatcher(None, words, others, autojunk=False).ratio()


def _missing(passages: Sequence[Passage], others: Sequence[Passage]) -> list[Passage]:
    """Return those that the others lack. One that moved into or out of the work counts as another."""
    kinds: dict[str, list[str]] = {}
    for each in others:
        kinds.setdefault(each.mark, []).append(each.kind)

    def has_moved(one: str, other: str) -> bool:
        return (one == NON_GOAL) != (other == NON_GOAL) or {one, other} == {STEP, OTHER}

    return [each for each in passages if all(has_moved(each.kind, kind) for kind in kinds.get(each.mark, ()))]


def _opposite(earlier: Sequence[Passage], now: Sequence[Passage]) -> Iterator[tuple[Passage, Passage]]:
    for kind in {each.kind for each in earlier}:
        before, after = ([each for each in side if each.kind == kind] for side in (earlier, now))
        yield from zip(before, after, strict=True) if len(before) == len(after) else ()


def _score(old: Passage, new: Passage, is_in_place: bool) -> float:
    """Say how surely the one is a rewording of the other, or 0 if it is none."""
    is_apart = old.kind != new.kind and {old.kind, new.kind} & {NON_GOAL, QUESTION, SAMPLE, TITLE}
    if not old.text or is_apart or old.mark == new.mark:
        return 0
    if old.kind not in (STEP, GOAL, CRITERION):
        alike = likeness(old.text, new.text) if is_in_place or terms(old.text) & terms(new.text) else 0
        return alike + is_in_place / 10 if is_in_place or alike >= ALIKE else 0
    # Steps and criteria are often built alike. Other names of code make other work, in another slice.
    names, others = ({match[0] for match in CODE_SPAN.finditer(each.text)} for each in (old, new))
    if names and others and names.isdisjoint(others):
        spelt = SequenceMatcher(None, " ".join(sorted(names)), " ".join(sorted(others))).ratio()
        if spelt < _SAME_NAMES and likeness(old.text, new.text) < _SAME_NAMES:
            return 0
    alike = likeness(old.text, new.text)
    is_related = is_in_place and (names & others or (alike >= _ALIKE_IN_PLACE and terms(old.text) & terms(new.text)))
    return alike + is_in_place / 10 if is_related or alike >= ALIKE else 0
