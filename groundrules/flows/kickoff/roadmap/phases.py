"""Fills in a phase from its name and its requirements."""

import math
from collections.abc import Sequence

from groundrules.flows.gate.substance.vagueness import vague_words
from groundrules.flows.kickoff.roadmap.criteria import observable
from groundrules.flows.kickoff.roadmap.grammar import Clause, clause
from groundrules.flows.kickoff.roadmap.roles import team
from groundrules.flows.kickoff.roadmap.wording import capital, one_line, series, small, template
from groundrules.model.kickoff import Milestone, Phase, Project, Requirement
from groundrules.request import cues
from groundrules.system.words import distinct, first_sentences, folded, headline, sentence

_MOST_NAMED = 4  # requirements in a goal
_PER_PLAN = 3  # requirements, where none has many criteria


def phase(project: Project, name: str, numbers: Sequence[int], lead: str = "") -> Phase:
    """`lead` is the role that the user picked, if they were asked."""
    requirements = [project.requirements[number - 1] for number in numbers]
    milestone = _milestone(project, name, requirements)
    criteria = list(milestone.criteria)
    for requirement in requirements:
        criteria += requirement.criteria
        is_covered = milestone.criteria and folded(requirement.milestone) == folded(milestone.name)
        if not is_covered and all(map(vague_words, requirement.criteria)):
            criteria.append(observable(requirement.text, project.kind))
    criteria = distinct(map(one_line, criteria or [observable(milestone.goal or name, project.kind)]))
    goal = first_sentences(one_line(milestone.goal), 60) or _goal(name, requirements)
    roles = team(project, f"{name} {milestone.goal}", numbers, lead)
    return Phase(name, sentence(goal), tuple(numbers), roles, tuple(criteria), _plans(requirements))


def _milestone(project: Project, name: str, requirements: Sequence[Requirement]) -> Milestone:
    """The one of that name; or, if the phase was renamed, the one whose requirements it has."""
    by_name = {folded(milestone.name): milestone for milestone in project.milestones}
    given = [requirement.milestone for requirement in requirements if requirement.milestone]
    if folded(name) in by_name:
        return by_name[folded(name)]
    if len(set(given)) == 1 and len(given) == sum(each.milestone == given[0] for each in project.requirements):
        return by_name.get(folded(given[0]), Milestone(name))
    return Milestone(name)


def _goal(name: str, requirements: Sequence[Requirement]) -> str:
    words = template("goal")
    clauses = [clause(requirement.text) for requirement in requirements] or [clause(name)]
    named = clauses if len(clauses) <= _MOST_NAMED else clauses[: _MOST_NAMED - 1]
    more = [words["more"].format(count=len(clauses) - len(named))] * (len(clauses) > len(named))
    if not cues.is_english(" ".join(each.text for each in named).lower()):
        return "; ".join(_short(each.text) for each in named) + "…" * bool(more)
    if len({(each.form, each.actor.lower()) for each in named}) == 1 and all(each.verbs for each in named):
        first = named[0]
        if first.form in ("able", "bound", "order"):
            opening = {"able": f"{first.actor} can ", "bound": f"{first.actor} must "}.get(first.form, "")
            return capital((opening + series([*distinct(_short(_action(each)) for each in named), *more])).strip())
    if all(each.form == "thing" or each.title for each in named):
        things = distinct(small(_short(each.title or each.text)) for each in named)
        return str(words["deliver"].format(things=series([*things, *more])))
    return capital("; ".join([*distinct(map(_gist, named)), *(f"and {each}" for each in more)]))


def _action(said: Clause) -> str:
    return (said.action[:1].lower() + said.action[1:]).replace(" my ", " their ")


def _gist(said: Clause) -> str:
    if said.title:
        return small(said.title)
    if said.form == "able" and said.verbs:
        return small(f"{said.actor} can {_short(_action(said))}")
    return _short(_action(said) if said.form == "order" or (said.verbs and said.action) else small(said.text))


def _short(text: str) -> str:
    return headline(first_sentences(text, 40).partition(". ")[0], 72)


def _plans(requirements: Sequence[Requirement]) -> int:
    """A requirement with many criteria is more work, and a plan stays within one of the author's areas."""
    weights: dict[str, float] = {}
    for requirement in requirements:
        weights[requirement.area] = weights.get(requirement.area, 0) + max(1, len(requirement.criteria) / 2)
    return max(1, sum(math.ceil(weight / _PER_PLAN) for weight in weights.values()))
