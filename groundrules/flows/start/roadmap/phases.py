"""Gives a phase its goal, criteria, roles and estimate."""

import math
from collections.abc import Sequence

from groundrules.flows.start.roadmap.milestones import name_by_goal
from groundrules.flows.start.roadmap.phrases import is_english, phrases, starts_with_verb
from groundrules.flows.start.roadmap.roles import recommend
from groundrules.flows.start.roadmap.wording import capital, mid_sentence, one_line, series, template
from groundrules.model.kickoff import Milestone, Phase, Project, ProjectKind, Requirement
from groundrules.text.sentences import split_sentences
from groundrules.text.words import distinct, folded, headline, sentence, unstopped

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
            criteria.append(_criterion(requirement.text, project.kind))
    criteria = distinct(map(one_line, criteria or [_criterion(milestone.goal or name, project.kind)]))
    goal = _first_sentence(milestone.goal) or _goal(name, requirements)
    roles = recommend(project, f"{name} {milestone.goal}", numbers, lead)
    return Phase(name, sentence(goal), tuple(numbers), roles, tuple(criteria), _plans(requirements))


def _milestone(project: Project, name: str, requirements: Sequence[Requirement]) -> Milestone:
    """Find the milestone of that name or, if the phase was renamed, the one whose requirements it has."""
    by_name = {folded(milestone.name): milestone for milestone in project.milestones}
    given = [requirement.milestone for requirement in requirements if requirement.milestone]
    if folded(name) in by_name:
        return by_name[folded(name)]
    if not given:  # a milestone without a name or requirements of its own goes by its goal
        return next((each for each in project.milestones if each.goal and name == name_by_goal(each)), Milestone(name))
    if len(set(given)) == 1 and len(given) == sum(each.milestone == given[0] for each in project.requirements):
        return by_name.get(folded(given[0]), Milestone(name))
    return Milestone(name)


def _criterion(requirement: str, kind: ProjectKind) -> str:
    """Keep the requirement's words, and say how it is checked unless it already says who does what."""
    text, said = one_line(requirement), phrases(requirement)
    if not is_english(text):
        return text
    text = unstopped(text) or text
    if said.lead_in and not said.lead_in.endswith(("want ", "need ")) and len(said.action.split()) > 2:
        return capital(text)
    return str(template("criterion")["shown" if kind == "software" else "delivered"].format(thing=text))


def _goal(name: str, requirements: Sequence[Requirement]) -> str:
    """List the requirements in their own words, or as many of them as one sentence holds."""
    said = [phrases(_first_sentence(requirement.text)) for requirement in requirements] or [phrases(name)]
    are_sentences = all(not each.title and (each.lead_in or starts_with_verb(each.text)) for each in said)
    are_alike = are_sentences and len({each.lead_in for each in said}) == 1
    lead_in = said[0].lead_in if are_alike else ""
    whole = (each.title or each.text.removeprefix(lead_in) for each in said)
    width = _WIDTH if len(said) == 1 else _WIDTH // 2
    texts = distinct(mid_sentence(headline(text.partition(" so that ")[0], width)) for text in whole)
    named: list[str] = []
    for text in [text for text in texts if not text.endswith("…")] or texts[:1]:
        if sum(map(len, named)) + len(text) <= _WIDTH or not named:
            named.append(text)
    is_series = are_alike or all(len(text.split()) <= 4 for text in named)
    listed = mid_sentence(lead_in) + (series(named) if is_series else "; ".join(named))
    if not is_english(listed):
        return "; ".join(named) + ("" if named == texts else "…")
    if named != texts:
        return str(template("goal")["some"].format(count=len(requirements), things=listed))
    return capital(listed) if are_sentences else str(template("goal")["all"].format(things=listed))


def _first_sentence(text: str) -> str:
    return next(iter(split_sentences(one_line(text))), "")


def _plans(requirements: Sequence[Requirement]) -> int:
    """Estimate the plans. A requirement with many criteria is more work, and a plan stays within one area."""
    weights: dict[str, float] = {}
    for requirement in requirements:
        weights[requirement.area] = weights.get(requirement.area, 0) + max(1, len(requirement.criteria) / 2)
    return max(1, sum(math.ceil(weight / _PER_PLAN) for weight in weights.values()))
