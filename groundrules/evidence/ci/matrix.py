"""Expands the matrix of a GitHub Actions job into its combinations."""

from collections.abc import Mapping
from itertools import islice, product
from typing import Any

from groundrules.evidence.ci import expressions
from groundrules.evidence.shapes import dig, items

MAX_COMBINATIONS = 256  # GitHub's own limit


def combinations(job: Any, contexts: Mapping[str, Any]) -> list[Any]:
    """Return the values of `matrix` for each run of the job, after `exclude` and `include`."""
    written = expressions.value(dig(job, "strategy", "matrix"), contexts)
    if not isinstance(written, dict):
        return [written]
    matrix = {name: expressions.value(choices, contexts) for name, choices in written.items()}
    included, excluded = items(matrix.pop("include", None)), items(matrix.pop("exclude", None))
    if any(entry is expressions.UNKNOWN for entry in included) and not matrix:
        return [expressions.UNKNOWN]
    every = islice(product(*map(items, matrix.values())), MAX_COMBINATIONS if matrix else 0)
    found = [dict(zip(matrix, values, strict=True)) for values in every]
    found = [each for each in found if not any(_is_part(entry, each) for entry in excluded[:MAX_COMBINATIONS])]
    added = []
    for entry in (entry for entry in included[:MAX_COMBINATIONS] if isinstance(entry, dict)):
        fitting = [each for each in found if _is_part({k: v for k, v in entry.items() if k in matrix}, each)]
        for each in fitting:
            each.update(entry)
        if not fitting:
            added.append(entry)
    return [*found, *added] or [expressions.UNKNOWN]


def _is_part(part: Any, whole: Any) -> bool:
    if isinstance(part, dict) and isinstance(whole, dict):
        return all(_is_part(wanted, whole.get(name)) for name, wanted in part.items())
    return bool(part == whole)
