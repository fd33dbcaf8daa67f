"""Reads the tables in `banks/evidence/`, and applies the rules in them and in `banks/languages/`.

A rule is a mapping with a regular expression, an example that it must `match`, and one that it must `miss`.
The key of the expression says how it is applied: `search` anywhere, at the `start`, to the `whole` text, or to the end
of a path (`path_end`). An expression may be a list of alternatives, and may use the pieces of `pieces.yaml`.
"""

import functools
import re
from collections.abc import Callable, Iterable
from typing import Any

from groundrules.system.resources import packaged
from groundrules.text import negation

Rule = dict[str, Any]

KINDS = ("search", "start", "whole", "path_end")


def entry(name: str) -> Any:
    """Return an entry of a table by the names of both, as in `commands.housekeeping`."""
    file, _, key = name.partition(".")
    return packaged("banks", f"evidence/{file}.yaml")[key]


def matches(name: str, text: str) -> re.Match[str] | None:
    """Apply the rule that has this name."""
    return _named(name)(text)


def matcher(rule: Rule) -> Callable[[str], re.Match[str] | None]:
    if "path_end" in rule:
        return re.compile(rf"(?:^|(?<=/)|(?=\.))(?:{pattern(rule)})$").search
    compiled = re.compile(pattern(rule), re.MULTILINE)
    return compiled.search if "search" in rule else compiled.match if "start" in rule else compiled.fullmatch


def pattern(rule: Rule) -> str:
    """Return the rule's regular expression, with its alternatives joined and its pieces filled in."""
    written = next(rule[kind] for kind in KINDS if kind in rule)
    return _filled("|".join(written) if isinstance(written, list) else str(written))


def any_of(words: Iterable[str]) -> str:
    """Return a regular expression for exactly these words. It tries the longest first."""
    return "|".join(map(re.escape, sorted(words, key=len, reverse=True)))


@functools.cache
def _named(name: str) -> Callable[[str], re.Match[str] | None]:
    return matcher(entry(name))


@functools.cache
def _filled(written: str) -> str:
    return re.sub(r"\{\{(\w+)\}\}", lambda slot: _piece(slot[1]), written)


def _piece(name: str) -> str:
    shared = {"not": negation.NOT, "do_not": negation.DO_NOT, "negation": negation.NEGATION}
    return shared.get(name) or _filled(entry(f"pieces.{name}"))
