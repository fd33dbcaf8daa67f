"""Gathers the commands that CI runs and the docs show. They rank the candidates, and supply flags."""

from groundrules.evidence.ci import circleci, docs, github, gitlab
from groundrules.evidence.commands.findings import SeenCommand
from groundrules.evidence.repository import Repository


def gather(repository: Repository) -> list[SeenCommand]:
    return [seen for source in (docs, github, gitlab, circleci) for seen in source.commands(repository)]
