"""Chooses a version within a range, as npm, pip, Poetry, Composer, Bundler and Mix write them."""

import math
import re
from collections.abc import Sequence

from groundrules.text.patterns import lazy

_Numbers = tuple[float, ...]
_CLAUSE = lazy(r"(?<![\w.])([<>=!~^]*) *v?(\d{1,9}(?:\.\d{1,9})*)")


def choose(bounds: str, published: Sequence[str]) -> str:
    """Return the series that the range starts in if it is published, else the newest that fits, else the range's start.

    The answer is empty for a range that has no start, and that nothing published fits.
    """
    starts = [version for sign, version in _CLAUSE.findall(bounds) if not sign.startswith(("<", "!"))]
    start = min(starts, key=_numbers, default="")
    own = [version for version in published if f"{start}.".startswith(f"{version}.")]
    series = ".".join(start.split(".")[: published[-1].count(".") + 1 if published else 2])
    wanted = [*own, *reversed(published), series, ".".join(start.split(".")[:2])]
    return next((version for version in wanted if version and accepts(bounds, version)), start)


def accepts(bounds: str, series: str) -> bool:
    """Tell whether the range accepts the last release of a series, which is what the series' tag stands for."""
    last = (*_numbers(series), math.inf)
    choices = re.split(r"\|+| or ", re.sub(r"([\d.]+) - ", r">=\1 <=", bounds))
    return any(all(_holds(sign, _numbers(limit), last) for sign, limit in _CLAUSE.findall(each)) for each in choices)


def _holds(sign: str, limit: _Numbers, version: _Numbers) -> bool:
    """Where the tools read a sign differently, as they do `~8.2` and `>3.9`, take the narrower reading."""
    cut = version[: len(limit)]
    if sign in ("<", "<="):
        return cut < limit or (sign == "<=" and cut == limit and len(limit) == 1)
    if sign in (">", "!="):
        return cut > limit if sign == ">" else cut != limit
    kept = {">=": 0, "^": 1, "~": 2, "~=": len(limit) - 1, "~>": max(len(limit) - 1, 1)}.get(sign, len(limit))
    return cut >= limit and cut[:kept] == limit[:kept]


def _numbers(version: str) -> _Numbers:
    return tuple(map(int, version.split(".")))
