"""Tells the languages that make up a project from those that only serve its docs site or a helper."""

from collections.abc import Mapping, Sequence

from groundrules.evidence.commands import names
from groundrules.evidence.commands.scored import ScoredCommand
from groundrules.evidence.languages import MINOR_SHARE
from groundrules.model.evidence import Role

SIDE_LANGUAGE = 12

_OWN_WORK = (Role.BUILD, Role.LINT)
_NEUTRAL_RUNNERS = ("make", "just", "task", "mise")  # no language's manifest, so never a decoy as a whole


def weigh(entries: Sequence[ScoredCommand], shares: Mapping[str, float]) -> list[ScoredCommand]:
    """Drop the commands of a language that the project is not worked in, and put the main language's first."""
    declared = {ecosystem for entry in entries if entry.is_declared for ecosystem in entry.ecosystems}
    largest = max((shares.get(ecosystem, 0) for ecosystem in declared), default=0)
    main = {ecosystem for ecosystem in declared if shares.get(ecosystem, 0) == largest}
    # A second language counts once it has code of some size, and tests, a build or a check of its own.
    worked_in = {
        ecosystem
        for entry in entries
        if entry.role is Role.TEST
        or (entry.task and (entry.gates or any(names.is_usual(entry.task.name, role) for role in _OWN_WORK)))
        for ecosystem in entry.ecosystems
        if not shares or shares.get(ecosystem, 0) >= MINOR_SHARE
    }
    kept = []
    for entry in entries:
        if entry.ecosystems and main and not entry.ecosystems & main:
            task = entry.task
            is_front_door = task and task.runner in _NEUTRAL_RUNNERS and names.is_usual(task.name, entry.role)
            if not entry.ecosystems & worked_in and not is_front_door:
                continue
            entry.points -= SIDE_LANGUAGE
        kept.append(entry)
    is_all_decoy = bool(shares) and bool(main) and largest < MINOR_SHARE and max(shares.values()) > 0.5
    return [entry for entry in kept if not (is_all_decoy and entry.ecosystems & main and not entry.task)]
