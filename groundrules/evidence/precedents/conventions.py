"""The conventions that a repository has written down."""

from groundrules.evidence.repository import Repository
from groundrules.model.gate import Precedent


def conventions(repository: Repository) -> list[Precedent]:
    return []
