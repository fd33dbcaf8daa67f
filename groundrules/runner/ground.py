"""Reads what the gate holds a request against."""

import functools
from collections.abc import Iterable
from pathlib import Path

from groundrules.evidence.precedents.conventions import conventions
from groundrules.evidence.precedents.decisions import decisions
from groundrules.evidence.repository import Repository
from groundrules.evidence.search.finder import open_search
from groundrules.flows.gate.case import Ground
from groundrules.flows.plan.paths import Tree
from groundrules.model.evidence import Evidence
from groundrules.model.gate import Precedent
from groundrules.system.masking import masked


def ground(root: Path, evidence: Evidence, logged: Iterable[Precedent] = ()) -> Ground:
    """`logged` are the decisions of the gate's own log."""
    repository = Repository(root)
    precedents = (*decisions(repository), *logged), tuple(conventions(repository))
    return Ground(
        evidence,
        Tree(repository.files),
        open_search(root),
        functools.cache(lambda path: masked(repository.text(path))),
        *precedents,
        tuple(map(str, repository.problems)),
    )
