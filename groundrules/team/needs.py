"""Checks the team files that each flow needs."""

from groundrules.model.evidence import Evidence
from groundrules.model.team import BANKS, TEMPLATES, Team
from groundrules.system.errors import FileError
from groundrules.system.resources import packaged

_KNOWN = (*BANKS.values(), *TEMPLATES.values())


def require(evidence: Evidence, paths: tuple[str, ...]) -> None:
    """Raise the first fault, so that a run stops before its first question and not after its last."""
    for path in paths:
        if found := _faults_of(evidence.team, path):
            raise found[0]


def faults(team: Team) -> list[FileError]:
    return [*(fault for path in _KNOWN for fault in _faults_of(team, path)), *unknown_files(team)]


def unknown_files(team: Team) -> list[FileError]:
    """Report the files under a name that no flow reads."""
    return [fault for fault in team.unread if fault.path not in _KNOWN]


def _faults_of(team: Team, path: str) -> list[FileError]:
    if not team.has(path):
        return []
    name = path.rpartition("/")[2]
    if path in BANKS.values():
        from groundrules.interview.team_bank import merged

        return team.once(path, lambda: merged(team, packaged("banks", name))).faults
    from groundrules.team.overlay import overlay

    return overlay(team, name.removesuffix(".yaml")).faults
