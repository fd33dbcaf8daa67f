"""Recommends a team for a phase."""

import functools
from collections.abc import Sequence
from typing import Any, NamedTuple

from groundrules.flows.start.roadmap.grammar import clause
from groundrules.flows.start.roadmap.lexicon import BY_USERS
from groundrules.flows.start.roadmap.topics import topic_of
from groundrules.model.kickoff import Project
from groundrules.system.resources import packaged
from groundrules.text.patterns import lazy

_WHOLE, _PART, _STACK = 3, 1, 2
_WORD = lazy(r"[a-z0-9]+")
_ENDING = lazy(r"(?<=...)(?:ing|ed|es|e|(?<!s)s)$")
_SEEN_BY_USERS = lazy(
    r"\b(?:ui|ux|gui|(?:user|web) interface|screen|page|dashboard|form|button|layout|theme|dark mode|responsive|browse"
    r"|accessibility|wcag|drag|chart|menu|animation|onboarding|website|front-?end|widget|panel|toolbar|visual|modal|sidebar|icon|click|tap)s?\b"
)
_LOOKS = lazy(
    r"(?i)\b(?:ui|screen|button|layout|theme|theming|dark mode|responsive|accessibility|wcag|animation|toolbar|modal"
    r"|sidebar|icon|font|styling)s?\b"
)
_UNSEEN = lazy(
    r"(?i)\b(?:test|deploy|storage|persistence|database|infrastructure|performance|api|release|documentation)"
)
_HAS_SCREENS = lazy(r"(?i)\b(?:app|website|web|mobile|desktop|react|vue|svelte|angular|next\.js|flutter|game)\b")
_DRAWS_SCREENS = ("engineering-frontend-developer", "engineering-mobile-app-builder", "engineering-laravel-specialist")
_COORDINATORS = ("project-manager-senior", "project-management-project-shepherd", "agents-orchestrator")
_MOST_READ = 20_000  # characters


class Role(NamedTuple):
    id: str
    division: str
    tags: tuple[frozenset[str], ...]  # for each tag, the ways to say the whole of it
    parts: frozenset[str]


def team(project: Project, name: str, numbers: Sequence[int], lead: str = "") -> tuple[str, ...]:
    """Two to four roles, the lead first."""
    bank, text = _bank(), _text(project, name, numbers)
    scores = _scores(project, text)
    matching = [role for role in _leaders(project, scores) if scores[role] >= _STACK]
    usual = [str(role) for role in bank["usual"][project.kind]]
    builders = [
        role for role in matching if project.kind != "software" or _division(role) not in ("product", "support")
    ]
    builders = [str(bank["writer"])] if _is_documentation(project, numbers) else builders
    chosen = [lead if lead in _roles() else (builders or usual)[0]]
    if project.kind == "software":
        is_seen = _SEEN_BY_USERS.search(text.lower()) or _is_used_by_hand(project, numbers)
        is_seen = is_seen or (chosen[0] in _DRAWS_SCREENS and not _UNSEEN.search(name))
        if is_seen and _division(chosen[0]) != "design":
            chosen.append(_best("design", scores, bank["designer"]))
        else:
            chosen += [role for role in matching if role not in chosen and scores[role] >= _WHOLE][:1]
        if all(_division(role) != "testing" for role in chosen):
            chosen.append(_best("testing", scores, bank["tester"]))
    else:
        chosen += [role for role in matching if role not in chosen and scores[role] >= _WHOLE][:2]
    if len(chosen) == 1:
        chosen.append(next(role for role in (*matching, *usual) if role not in chosen))
    if len(set(map(_division, chosen))) > 1 and not set(chosen).intersection(_COORDINATORS):
        chosen.append(str(bank["coordinator" if project.kind == "software" else "coordinator_without_code"]))
    return tuple(chosen)


def uncertain(project: Project, name: str, numbers: Sequence[int]) -> list[str]:
    """The roles for the user to pick a lead from; none where one matches well."""
    scores = _scores(project, _text(project, name, numbers))
    leaders = _leaders(project, scores)
    if _is_documentation(project, numbers) or (leaders and scores[leaders[0]] >= _STACK):
        return []
    usual = [str(role) for role in _bank()["usual"][project.kind]]
    return list(dict.fromkeys([usual[0], *leaders[:1], *usual]))[:3]


def _is_documentation(project: Project, numbers: Sequence[int]) -> bool:
    topics = [topic_of(project.requirements[number - 1].text, project.kind) for number in numbers]
    return bool(topics) and all(topic and topic.label == "documentation" for topic in topics)


def _is_used_by_hand(project: Project, numbers: Sequence[int]) -> bool:
    """People do something here, in a product that has screens."""
    has_screens = _HAS_SCREENS.search(" ".join([project.description, *project.stack]))
    clauses = (clause(project.requirements[number - 1].text) for number in numbers)
    return bool(has_screens) and any(each.form == "able" or BY_USERS.intersection(each.verbs) for each in clauses)


def _bank() -> Any:
    return packaged("banks", "roles.yaml")


def _stems(text: str) -> list[str]:
    return [_ENDING.sub("", word) for word in _WORD.findall(text.lower())]


def _phrases(text: str) -> set[str]:
    stems = _stems(text)
    return {" ".join(stems[start : start + size]) for size in (1, 2, 3) for start in range(len(stems))}


@functools.cache
def _roles() -> dict[str, Role]:
    bank, found = _bank(), {}
    telling = frozenset(_stems(bank["telling"]))
    for division, members in bank["divisions"].items():
        for role, tags in members.items():
            ways = ([tag, *bank["said_as"].get(tag, "").split()] for tag in tags.split())
            said = tuple(frozenset(" ".join(_stems(way)) for way in each) for each in ways)
            found[str(role)] = Role(str(role), str(division), said, telling.intersection(_stems(tags)))
    return found


def _division(role: str) -> str:
    return _roles()[role].division


def _text(project: Project, name: str, numbers: Sequence[int]) -> str:
    return "\n".join([name, *(project.requirements[number - 1].text for number in numbers)])[:_MOST_READ]


def _scores(project: Project, text: str) -> dict[str, int]:
    """The stack counts once, so that it settles a tie but does not outweigh what the phase is about."""
    said = _phrases(text)
    stack = _phrases(" ".join([*project.stack, *project.platforms, *project.devices, project.deliverable]))
    is_seen = bool(_SEEN_BY_USERS.search(text.lower()))
    scores = {
        role.id: _WHOLE * sum(not said.isdisjoint(tag) for tag in role.tags)
        + _PART * min(len(role.parts & said), _WHOLE - 1)
        + (_STACK + (is_seen and role.id in _DRAWS_SCREENS)) * any(not stack.isdisjoint(tag) for tag in role.tags)
        for role in _roles().values()
    }
    requirements = text.split("\n")[1:]
    if project.kind == "software" and 2 * sum(bool(_LOOKS.search(each)) for each in requirements) > len(requirements):
        scores[max(_DRAWS_SCREENS, key=scores.__getitem__)] += _WHOLE  # whatever the stack has on the server
    return scores


def _may_join(project: Project, role: str) -> bool:
    return project.kind == "software" or (
        _division(role) in _bank()["leading"][project.kind] and "engineer" not in role
    )


def _leaders(project: Project, scores: dict[str, int]) -> list[str]:
    """Those that match at all, best first."""
    divisions = _bank()["leading"][project.kind]
    found = [
        role for role, score in scores.items() if score and _division(role) in divisions and _may_join(project, role)
    ]
    return sorted(found, key=lambda role: (-scores[role], divisions.index(_division(role))))


def _best(division: str, scores: dict[str, int], usual: str) -> str:
    matching = (role for role, score in scores.items() if score >= _WHOLE and _division(role) == division)
    return max(matching, key=scores.__getitem__, default=str(usual))
