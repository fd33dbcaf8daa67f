"""Suggests answers in the project's own words."""

from groundrules.flows.start.extraction import actions, audience, breadth, pitch
from groundrules.model.kickoff import Project
from groundrules.text.sentences import split_sentences
from groundrules.text.words import distinct

_MOST, _LONGEST = 4, 90
_MOST_READ = 200  # requirements


def users(project: Project) -> list[str]:
    """Return the audiences and the roles of user stories that the project names. A single one is no choice."""
    roles = (actions.story_role(each.text) for each in project.requirements[:_MOST_READ])
    named = [*project.users.split("; "), *roles, *map(audience.users, split_sentences(project.description))]
    found = distinct(actions.capitalised(text) for text in named if 0 < len(text) <= _LONGEST)
    return found[:_MOST] if len(found) > 1 else []


def risks(project: Project) -> list[str]:
    """Return the hazards and the deadline that the project names. A single one is no choice."""
    texts = [project.description, *(each.text for each in project.requirements[:_MOST_READ]), *project.constraints]
    hazards = distinct(hazard for text in texts for hazard in pitch.phrases("hazards", text))
    deadline = [f"Deadline: {project.timeline}"] if project.timeline else []
    found = distinct([*project.risks, *hazards[: _MOST - len(deadline)], *deadline])
    found = [actions.capitalised(text) for text in found if len(text) <= _LONGEST]
    return found[:_MOST] if len(found) > 1 else []


def minimal(project: Project) -> list[str]:
    """Return the description's sentences that name something concrete."""
    return [text for text in split_sentences(project.description) if not breadth.is_too_broad(text)][:_MOST]
