"""Gives a phase its goal and its criteria."""

from collections.abc import Sequence

from groundrules.flows.start.roadmap.wording import one_line, summed_up
from groundrules.model.kickoff import Milestone, Phase, Project, Requirement
from groundrules.text.words import distinct, folded, sentence

_WIDTH = 180  # of a goal


def phase(project: Project, name: str, numbers: Sequence[int], roles: Sequence[str] = ()) -> Phase:
    requirements = [project.requirements[number - 1] for number in numbers]
    milestone = _milestone(project, name, requirements)
    criteria = [*milestone.criteria, *(text for each in requirements for text in each.criteria or [each.text])]
    criteria = distinct(map(one_line, criteria or [milestone.goal or name]))
    goal = one_line(milestone.goal) or summed_up([each.text for each in requirements] or [name], _WIDTH)
    return Phase(name, sentence(goal), tuple(numbers), tuple(roles), tuple(criteria))


def _milestone(project: Project, name: str, requirements: Sequence[Requirement]) -> Milestone:
    """Find the milestone of that name or, if the phase was renamed, the one whose requirements it has."""
    by_name = {folded(milestone.name): milestone for milestone in project.milestones}
    given = [requirement.milestone for requirement in requirements if requirement.milestone]
    if folded(name) in by_name:
        return by_name[folded(name)]
    if len(set(given)) == 1 and len(given) == sum(each.milestone == given[0] for each in project.requirements):
        return by_name.get(folded(given[0]), Milestone(name))
    return Milestone(name)
