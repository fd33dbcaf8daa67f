"""Recommends the roles for a phase."""

import functools
from collections.abc import Sequence
from typing import Any, NamedTuple

from groundrules.model.kickoff import Project
from groundrules.system.resources import packaged
from groundrules.text.patterns import lazy
from groundrules.text.stems import stem

_WHOLE, _PART, _STACK = 3, 1, 2
_WORD = lazy(r"[a-z0-9]+")
_MOST_READ = 20_000  # characters


class Role(NamedTuple):
    id: str
    division: str
    tags: tuple[frozenset[str], ...]  # for each tag, the ways to say the whole of it
    parts: frozenset[str]


def recommend(project: Project, name: str, numbers: Sequence[int], lead: str = "") -> tuple[str, ...]:
    """Return two to four roles, with the lead first."""
    bank, scores = _bank(), _scores(project, name, numbers)
    matching = [role for role in _leaders(project, scores) if scores[role] >= _STACK]
    usual = [str(role) for role in bank["usual"][project.kind]]
    chosen = [lead if lead in _roles() else (matching or usual)[0]]
    seconds = [role for role in matching if role not in chosen and scores[role] >= _WHOLE]
    if project.kind == "software":
        chosen += _best("design", scores) or seconds[:1]
        chosen += _best("testing", scores) or [str(bank["tester"])]
    else:
        chosen += seconds[:2]
    if len(chosen) == 1:
        chosen.append(next(role for role in (*matching, *usual) if role not in chosen))
    if len(set(map(_division, chosen))) > 1 and not set(chosen).intersection(bank["coordinators"]):
        chosen.append(str(bank["coordinator" if project.kind == "software" else "coordinator_without_code"]))
    return tuple(dict.fromkeys(chosen))


def uncertain(project: Project, name: str, numbers: Sequence[int]) -> list[str]:
    """Return the roles for the user to pick a lead from, or none if one matches well."""
    scores = _scores(project, name, numbers)
    leaders = _leaders(project, scores)
    if leaders and scores[leaders[0]] >= _STACK:
        return []
    usual = [str(role) for role in _bank()["usual"][project.kind]]
    return list(dict.fromkeys([usual[0], *leaders[:1], *usual]))[:3]


def _bank() -> Any:
    return packaged("banks", "roles.yaml")


def _stems(text: str) -> list[str]:
    return [stem(word) for word in _WORD.findall(text.lower())]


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


def _scores(project: Project, name: str, numbers: Sequence[int]) -> dict[str, int]:
    """Score each role. The stack counts once, so that it settles a tie but does not outweigh the phase."""
    said = _phrases(" ".join([name, *(project.requirements[number - 1].text for number in numbers)])[:_MOST_READ])
    stack = _phrases(" ".join([*project.stack, *project.platforms, *project.devices, project.deliverable]))
    scores = {}
    for role in _roles().values():
        whole_tags = sum(not said.isdisjoint(tag) for tag in role.tags)
        scores[role.id] = _WHOLE * whole_tags + _PART * min(len(role.parts & said), _WHOLE - 1)
        if any(not stack.isdisjoint(tag) for tag in role.tags):
            scores[role.id] += _STACK
    return scores


def _leaders(project: Project, scores: dict[str, int]) -> list[str]:
    """Return the roles that match and may lead, best first."""
    divisions = _bank()["leading"][project.kind]
    found = [role for role, score in scores.items() if score and _division(role) in divisions]
    if project.kind != "software":
        found = [role for role in found if "engineer" not in role]
    return sorted(found, key=lambda role: (-scores[role], divisions.index(_division(role))))


def _best(division: str, scores: dict[str, int]) -> list[str]:
    """Return the division's best role, if one matches a whole tag."""
    matching = (role for role, score in scores.items() if score >= _WHOLE and _division(role) == division)
    return sorted(matching, key=lambda role: -scores[role])[:1]
