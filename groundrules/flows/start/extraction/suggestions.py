"""Suggests answers in the project's own words."""

from collections import Counter

from groundrules.flows.start.extraction import actions, audience, breadth, pitch
from groundrules.model.kickoff import Project
from groundrules.text.patterns import lazy
from groundrules.text.sentences import split_sentences
from groundrules.text.words import distinct

_MOST, _LONGEST = 4, 90
_MOST_READ = 200  # requirements
_ACTOR = lazy(r"(?i)(?:an? |the )?((?:[a-z-]+ )?[a-z-]+) (?:can|(?:must|should|shall) be able to)\b")
_NOBODY = ("user", "users", "it", "they", "you", "we", "i", "system", "app", "everyone", "anyone", "others", "people")


def users(project: Project) -> list[str]:
    """Return the audiences, roles and actors that the project names. A single one is no choice."""
    sentences = split_sentences(project.description)
    texts = [*sentences, *(each.text for each in project.requirements[:_MOST_READ])]
    roles = Counter(role.lower() for text in texts if (role := actions.story_role(text)))
    actors = [match[1] for text in texts if (match := _ACTOR.match(text))]
    found = [
        *project.users.split("; "),
        *(role for role, _ in roles.most_common()),
        *map(audience.users, sentences),
        *actors,
    ]
    firsts: dict[str, str] = {}
    for each in found:
        if 0 < len(each) <= _LONGEST and each.lower() not in _NOBODY:
            firsts.setdefault(each.lower().removesuffix("s"), actions.capitalised(each))
    return list(firsts.values())[:_MOST] if len(firsts) > 1 else []


def risks(project: Project) -> list[str]:
    """Return the hazards and the deadline that the project names. A single one is no choice."""
    texts = [project.description, *(each.text for each in project.requirements[:_MOST_READ]), *project.constraints]
    hazards = distinct(hazard for text in texts for hazard in pitch.phrases("hazards", text))
    deadline = [f"Deadline: {project.timeline}"] if project.timeline else []
    found = distinct([*project.risks, *hazards[: _MOST - len(deadline)], *deadline])
    found = [actions.capitalised(text) for text in found if len(text) <= _LONGEST]
    return found[:_MOST] if len(found) > 1 else []


def minimal(project: Project) -> list[str]:
    """Return the first actions that the description names."""
    said = [text for text in split_sentences(project.description) if not breadth.is_too_broad(text)]
    return distinct(action for text in said for action in pitch.requirements(text) or actions.named(text))[:_MOST]
