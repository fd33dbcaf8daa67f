"""Reads what the gate checks a request against."""

import functools
from collections.abc import Iterable
from pathlib import Path

from groundrules.evidence.decisions.conventions import conventions
from groundrules.evidence.decisions.decisions import decisions
from groundrules.evidence.repository import Repository
from groundrules.evidence.search.finder import open_search
from groundrules.flows.gate.context import RepoContext
from groundrules.model.evidence import Evidence
from groundrules.model.gate import WrittenRule
from groundrules.plans.paths import Tree
from groundrules.text.masking import masked


def repo_context(root: Path, evidence: Evidence, logged: Iterable[WrittenRule] = ()) -> RepoContext:
    """`logged` are the decisions of the gate's own log."""
    repository = Repository(root)
    precedents = (*decisions(repository), *logged), tuple(conventions(repository))
    return RepoContext(
        evidence,
        repository,
        Tree(repository.files),
        open_search(root),
        functools.cache(lambda path: masked(repository.text(path))),
        *precedents,
        tuple(map(str, repository.problems)),
    )
