"""Answers to offer for a question, in the project's own words."""

from collections import Counter
from collections.abc import Iterable

from groundrules.flows.start.extraction import actions, audience, breadth, pitch
from groundrules.model.kickoff import Project
from groundrules.text.patterns import lazy
from groundrules.text.sentences import sentences
from groundrules.text.words import distinct

_MOST, _LONGEST = 4, 90
_MOST_READ = 200  # requirements
_PEOPLE = lazy(rf"\b{audience.PEOPLE}\b")
_ACTOR = lazy(r"(?i)(?:an? |the )?((?:[a-z-]+ )?[a-z-]+) (?:can|(?:must|should|shall) be able to)\b")
_NOBODY = ("user", "users", "it", "they", "you", "we", "i", "system", "app", "everyone", "anyone", "others", "people")
_HAZARD = lazy(
    r"\b(?:(?i:integrat\w+|syncs?|syncing|imports?|connects?) (?:with|to|from) (?:the )?[A-Z][\w.]*\w(?: [A-Z]\w+){0,2}"
    r"|(?!REST|The |An? )[A-Z]\w+(?: [A-Z]\w+)? (?:API|integration)"
    r"|(?i:(?:personal|health|medical|patient|financial|location|customer|sensitive) (?:data|records|information)"
    r"|payments|passwords|(?:real-time|offline) (?:sync|collaboration|editing)|data migration|gdpr|hipaa))\b"
)


def users(project: Project) -> list[str]:
    texts = _texts(project)
    roles = Counter(story.role.lower() for text in texts if (story := actions.story(text)))
    actors = [match[1] for text in texts if (match := _ACTOR.match(text))]
    audiences = [audience.users(text) for text in _sentences(project.description)]
    named = [
        word
        for word in _PEOPLE.findall(" ".join([project.description, project.problem, project.differentiators]))
        if word not in " ".join([project.users, *audiences]).lower()
        and word.removesuffix("s") not in project.users.lower()
    ]
    found = [*project.users.split("; "), *(role for role, _ in roles.most_common()), *audiences, *actors, *named]
    singular = {each.lower().removesuffix("s"): each for each in reversed(found)}
    return _offered(singular[each.lower().removesuffix("s")] for each in found if each.lower() not in _NOBODY)


def values(project: Project) -> list[str]:
    return _offered([project.value, *map(actions.benefit, _texts(project))])


def risks(project: Project) -> list[str]:
    hazards = [hazard for text in [*_texts(project), *project.constraints] for hazard in _HAZARD.findall(text)]
    deadline = [f"Deadline: {project.timeline}"] if project.timeline else []
    return _offered([*project.risks, *distinct(hazards)[: _MOST - len(deadline)], *deadline])


def minimal(project: Project) -> list[str]:
    """The first actions that the description names."""
    said = [text for text in _sentences(project.description) if not breadth.is_too_broad(text)]
    return distinct(action for text in said for action in pitch.requirements(text) or actions.named(text))[:_MOST]


def _sentences(text: str) -> list[str]:
    return [sentence for _, sentence in sentences(text)]


def _texts(project: Project) -> list[str]:
    return [*_sentences(project.description), *(each.text for each in project.requirements[:_MOST_READ])]


def _offered(texts: Iterable[str]) -> list[str]:
    found = distinct(actions.capitalised(text) for text in texts if 0 < len(text) <= _LONGEST)
    return found[:_MOST] if len(found) > 1 else []
