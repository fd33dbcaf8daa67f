"""Checks what the pages say against the repository: their paths, commands, names, anchors and versions."""

from collections.abc import Sequence
from typing import NamedTuple

from groundrules.evidence.check import anchors, dating, versions
from groundrules.evidence.check.commands import Commands
from groundrules.evidence.check.gone_names import GoneNames
from groundrules.evidence.check.lookup import Lookup
from groundrules.evidence.check.mentions import Page
from groundrules.evidence.check.paths import Paths
from groundrules.evidence.projects import Survey
from groundrules.model.evidence import Fact
from groundrules.model.instructions import Finding


class Outcome(NamedTuple):
    findings: tuple[Finding, ...]
    commands: Commands  # those on the pages


class Contents:
    """Starts on the paths and the names at once. The other checks need the survey, and wait for `finish`."""

    def __init__(self, lookup: Lookup, pages: Sequence[Page], with_names: bool = False) -> None:
        self._lookup, self._pages, self._paths = lookup, pages, Paths(lookup, pages)
        # The search reads every file, so not every command pays for it.
        self._names = GoneNames(lookup, pages) if with_names else None

    def finish(self, survey: Survey, facts: Sequence[Fact]) -> Outcome:
        commands, found = Commands(self._lookup, survey, facts), list[Finding]()
        for page in self._pages:
            found += [*commands.findings(page), *anchors.findings(page, self._lookup), *versions.findings(page, facts)]
        # These wait for git, so they come last.
        paths, names = [*self._paths.findings()], self._names.findings() if self._names else []
        found = [*paths, *found, *commands.rivals.findings(), *names]
        return Outcome(tuple(dating.dated(found, self._pages, self._lookup)), commands)
