"""How likely each kind of file is to be the one that a request changes."""

import re

from groundrules.evidence.search.kinds import Kind

# In the points of `ranking.WEIGHTS`.
_USUAL = {
    Kind.SOURCE: 0.0,
    Kind.CONFIG: -0.7,
    Kind.DOCS: -1.5,
    Kind.EXAMPLE: -1.5,
    Kind.TEST: -3.5,
    Kind.FIXTURE: -3.5,
    Kind.CHANGELOG: -4.0,
    Kind.BORROWED: -5.0,
    Kind.OPAQUE: -3.0,
}
_WHEN_ASKED_FOR = 1.3
_ASKS_FOR = {
    Kind.CONFIG: r"\b(ci|workflows?|github actions|docker\w*|makefile|packaging|pre-commit)\b|^(build|chore|deps)\b",
    Kind.DOCS: r"\b(docs?|documentation|readme|guide|tutorial)\b|^document\b",
    Kind.EXAMPLE: r"\b(examples?|demo|sample app|benchmarks?)\b",
    Kind.TEST: r"\bflak[ye]|\b(add|write|missing|more) (\w+ ){0,2}tests?\b|^tests?[:(]|\btest coverage\b",
    Kind.CHANGELOG: r"\b(change ?log|release notes)\b",
}


def priors(title: str) -> dict[int, float]:
    title = title.lower().lstrip("#[* ")
    asked_for = {kind: _WHEN_ASKED_FOR for kind, pattern in _ASKS_FOR.items() if re.search(pattern, title)}
    return {int(kind): points for kind, points in (_USUAL | asked_for).items()}
