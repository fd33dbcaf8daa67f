"""Works out the way from a clone to a green pull request: the set-up, the checks and the recipes."""

from collections.abc import Sequence

from groundrules.evidence.commands.findings import SeenCommand
from groundrules.evidence.projects import Survey
from groundrules.evidence.pull_request import checks, guide_commands, recipes, services, setup
from groundrules.evidence.pull_request.project import Project
from groundrules.evidence.repository import Repository


def added_to(survey: Survey, repository: Repository, seen_commands: Sequence[SeenCommand]) -> Survey:
    project = Project(repository, survey, seen_commands)
    found = checks.find(project)
    needed = list(services.needed(project))
    facts = [*needed, *setup.steps(project, found, needed), *recipes.find(project)]
    commands = [*survey.commands, *found]
    return Survey([*survey.facts, *facts, *guide_commands.find(project, commands, facts)], commands, survey.book)
