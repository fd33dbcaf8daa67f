"""Finds the ids by which a slice refers to goals and to other slices."""

import re

from groundrules.text.patterns import lazy

_TO = r" ?(?:\.{2,3}|…|[-–—→]|to|through) ?"
_BEHAVIOURS = lazy(rf"(?<![A-Za-z\d])([A-Z]{{1,3}}-)(\d{{1,4}})(?:{_TO}(?:\1)?(\d{{1,4}}))?(?!\d)", re.ASCII)
_GOALS = lazy(rf"\b(G)(\d{{1,4}})(?:{_TO}G(\d{{1,4}}))?\b", re.ASCII)
_SLICES = lazy(rf"\b(F)(\d{{1,3}})(?:{_TO}F(\d{{1,3}}))?\b", re.ASCII)
_SPELT_GOALS = lazy(r"\bgoals? #?\d{1,3}(?:(?:,? and |, ?| ?[&+/] ?)#?\d{1,3}){0,20}\b", re.IGNORECASE)
_LONGEST_RANGE = 200


def requirements_in(text: str) -> list[str]:
    """Find ids such as `B-1` and `FR-012`, with ranges written out."""
    return _expanded(_BEHAVIOURS, text)


def goals_in(text: str) -> list[str]:
    """Find the ids of goals. "Goal 2" gives `G2`."""
    spelt = [f"G{number}" for phrase in _SPELT_GOALS.findall(text) for number in re.findall(r"\d+", phrase)]
    return list(dict.fromkeys(_expanded(_GOALS, text) + spelt))


def slices_in(text: str) -> list[str]:
    return _expanded(_SLICES, text)


def _expanded(pattern: re.Pattern[str], text: str) -> list[str]:
    found = []
    for prefix, first, last in pattern.findall(text):
        more = range(int(first) + 1, min(int(last or 0), int(first) + _LONGEST_RANGE) + 1)
        found += [prefix + first, *(prefix + str(number).zfill(len(first)) for number in more)]
    return list(dict.fromkeys(found))
