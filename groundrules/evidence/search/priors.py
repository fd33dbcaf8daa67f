"""Tells how likely each kind of file is to be the one that a request changes."""

from groundrules.evidence import rules
from groundrules.evidence.kinds import Kind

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


def priors(title: str) -> dict[int, float]:
    title = title.lower().lstrip("#[* ")
    asks_for = rules.entry("search.asks_for").items()
    asked_for = {Kind[kind.upper()]: _WHEN_ASKED_FOR for kind, rule in asks_for if rules.matcher(rule)(title)}
    return {int(kind): points for kind, points in (_USUAL | asked_for).items()}
