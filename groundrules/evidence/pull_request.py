"""Works out the way from a clone to a green pull request: the set-up, the checks and the recipes."""

from collections.abc import Sequence

from groundrules.evidence.commands.findings import SeenCommand
from groundrules.evidence.projects import Survey
from groundrules.evidence.repository import Repository


def added_to(survey: Survey, repository: Repository, seen_commands: Sequence[SeenCommand]) -> Survey:
    return survey
