"""Where a repository shows commands in use: CI and docs. They rank the candidates, and supply flags."""

from groundrules.evidence.commands.findings import Witness
from groundrules.evidence.repository import Repository
from groundrules.evidence.witnesses import docs, github


def gather(repository: Repository) -> list[Witness]:
    return [*docs.witnesses(repository), *github.witnesses(repository)]
