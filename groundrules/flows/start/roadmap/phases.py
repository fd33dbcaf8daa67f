"""Fills in a phase from its name and its requirements."""

import math
from collections.abc import Sequence

from groundrules.flows.gate.completeness.vagueness import vague_words
from groundrules.flows.start.roadmap.criteria import observable, told
from groundrules.flows.start.roadmap.grammar import Clause, clause, is_english
from groundrules.flows.start.roadmap.lexicon import BREAKS, DETERMINERS
from groundrules.flows.start.roadmap.naming import by_goal
from groundrules.flows.start.roadmap.roles import team
from groundrules.flows.start.roadmap.wording import capital, one_line, series, small, template
from groundrules.model.kickoff import Milestone, Phase, Project, Requirement
from groundrules.text.sentences import sentences
from groundrules.text.words import distinct, folded, headline, sentence

_MOST_READ = 12  # requirements, for a goal
_WIDTH = 180  # of a goal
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
    goal = _first_sentence(milestone.goal) or _goal(name, requirements)
    roles = team(project, f"{name} {milestone.goal}", numbers, lead)
    return Phase(name, sentence(goal), tuple(numbers), roles, tuple(criteria), _plans(requirements))


def _milestone(project: Project, name: str, requirements: Sequence[Requirement]) -> Milestone:
    """The one of that name; or, if the phase was renamed, the one whose requirements it has."""
    by_name = {folded(milestone.name): milestone for milestone in project.milestones}
    given = [requirement.milestone for requirement in requirements if requirement.milestone]
    if folded(name) in by_name:
        return by_name[folded(name)]
    if not given:  # a milestone without a name or requirements of its own goes by its goal
        return next((each for each in project.milestones if each.goal and name == by_goal(each)), Milestone(name))
    if len(set(given)) == 1 and len(given) == sum(each.milestone == given[0] for each in project.requirements):
        return by_name.get(folded(given[0]), Milestone(name))
    return Milestone(name)


def _goal(name: str, requirements: Sequence[Requirement]) -> str:
    """The requirements in short, or as many of them as one sentence holds."""
    words = template("goal")
    clauses = [clause(_first_sentence(requirement.text)) for requirement in requirements[:_MOST_READ]] or [clause(name)]
    first = clauses[0]
    are_things = all(map(_is_noun_phrase, clauses))
    are_alike = all(
        each.action and each.verbs and (each.form, each.actor) == (first.form, first.actor) for each in clauses
    )
    are_alike = are_alike and not any(each.is_negative for each in clauses)
    are_alike = are_alike and not are_things and (first.form == "able" or not first.actor)
    gists = distinct(_short(_uncapped(each.action) if are_alike else _gist(each)) for each in clauses)
    named = _fitting(gists)
    listed = series(named) if are_things or are_alike else "; ".join(named)
    is_whole = len(named) == len(gists) and len(requirements) <= _MOST_READ
    if not is_english(listed):
        return "; ".join(named) + "…" * (not is_whole)
    if are_alike and first.actor:
        listed = f"{small(first.actor)} can {listed}"
    if not is_whole:
        return str(words["some"].format(count=len(requirements), things=listed))
    if are_things:
        return str(words["things"].format(things=listed))
    if len(named) > 1 and not are_alike and any(each.title or each.form in ("thing", "wanted") for each in clauses):
        return str(words["mixed"].format(count=len(requirements), things=listed))
    return capital(listed)


def _is_noun_phrase(said: Clause) -> bool:
    """Beyond doubt: "Email invoices to clients" and the title "Analyze from URL" may be instructions."""
    named = clause(said.title) if said.title else said
    words = named.text.lower().split()
    return named.form == "thing" and (BREAKS | DETERMINERS).isdisjoint(set(words) - {"and", "of"})


def _gist(said: Clause) -> str:
    if not is_english(said.text):
        return said.text
    if said.form == "wanted" and not said.title:
        return said.action
    return small(said.title or told(said))


def _uncapped(action: str) -> str:
    return action[:1].lower() + action[1:]


def _fitting(gists: list[str]) -> list[str]:
    """The first that fit, passing over those that had to be cut."""
    found: list[str] = []
    for gist in [gist for gist in gists if not gist.endswith("…")] or gists[:1]:
        if not found or sum(map(len, found)) + len(gist) <= _WIDTH:
            found.append(gist)
    return found


def _short(text: str) -> str:
    return headline(text.partition("; ")[0], 100)


def _first_sentence(text: str) -> str:
    return next((first for _, first in sentences(one_line(text))), "")


def _plans(requirements: Sequence[Requirement]) -> int:
    """A requirement with many criteria is more work, and a plan stays within one of the author's areas."""
    weights: dict[str, float] = {}
    for requirement in requirements:
        weights[requirement.area] = weights.get(requirement.area, 0) + max(1, len(requirement.criteria) / 2)
    return max(1, sum(math.ceil(weight / _PER_PLAN) for weight in weights.values()))
