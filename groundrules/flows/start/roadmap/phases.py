"""Gives a phase its goal, criteria, roles and estimate."""

import math
from collections.abc import Sequence

from groundrules.flows.start.roadmap.roles import recommend
from groundrules.flows.start.roadmap.wording import one_line, summed_up
from groundrules.model.kickoff import Milestone, Phase, Project, Requirement
from groundrules.text.words import distinct, folded, sentence

_WIDTH = 180  # of a goal
_PER_PLAN = 3  # requirements, where none has many criteria


def phase(project: Project, name: str, numbers: Sequence[int], lead: str = "") -> Phase:
    """Build a phase. `lead` is the role that the user picked, if they were asked."""
    requirements = [project.requirements[number - 1] for number in numbers]
    milestone = _milestone(project, name, requirements)
    criteria = list(milestone.criteria)
    for requirement in requirements:
        criteria += requirement.criteria
        is_covered = milestone.criteria and folded(requirement.milestone) == folded(milestone.name)
        if not (is_covered or requirement.criteria):
            criteria.append(requirement.text)
    criteria = distinct(map(one_line, criteria or [milestone.goal or name]))
    goal = one_line(milestone.goal) or summed_up([each.text for each in requirements] or [name], _WIDTH)
    roles = recommend(project, f"{name} {milestone.goal}", numbers, lead)
    return Phase(name, sentence(goal), tuple(numbers), roles, tuple(criteria), _plans(requirements))


def _milestone(project: Project, name: str, requirements: Sequence[Requirement]) -> Milestone:
    """Find the milestone of that name or, if the phase was renamed, the one whose requirements it has."""
    by_name = {folded(milestone.name): milestone for milestone in project.milestones}
    given = [requirement.milestone for requirement in requirements if requirement.milestone]
    if folded(name) in by_name:
        return by_name[folded(name)]
    if len(set(given)) == 1 and len(given) == sum(each.milestone == given[0] for each in project.requirements):
        return by_name.get(folded(given[0]), Milestone(name))
    return Milestone(name)


def _plans(requirements: Sequence[Requirement]) -> int:
    """Estimate the plans. A requirement with many criteria is more work, and a plan stays within one area."""
    weights: dict[str, float] = {}
    for requirement in requirements:
        weights[requirement.area] = weights.get(requirement.area, 0) + max(1, len(requirement.criteria) / 2)
    return max(1, sum(math.ceil(weight / _PER_PLAN) for weight in weights.values()))
