"""Where a repository shows commands in use: CI and docs. They rank the candidates, and supply flags."""

from groundrules.evidence.ci import circleci, docs, github, gitlab
from groundrules.evidence.commands.findings import Witness
from groundrules.evidence.repository import Repository


def gather(repository: Repository) -> list[Witness]:
    return [witness for source in (docs, github, gitlab, circleci) for witness in source.witnesses(repository)]
