"""Checks what the pages say against the repository: their paths, commands, names, anchors and versions."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from groundrules.evidence.check import anchors, dating, versions
from groundrules.evidence.check.commands import Commands
from groundrules.evidence.check.gone_names import GoneNames
from groundrules.evidence.check.lookup import Lookup
from groundrules.evidence.check.mentions import Page
from groundrules.evidence.check.paths import Paths
from groundrules.model.instructions import Finding

if TYPE_CHECKING:
    from groundrules.evidence.projects import Survey


class Outcome(NamedTuple):
    findings: tuple[Finding, ...]
    commands: Commands  # those on the pages


class Contents:
    """Sets git to work on the names and the paths at once. The other checks wait for `finish`."""

    def __init__(self, lookup: Lookup, pages: Sequence[Page], with_names: bool = False) -> None:
        # The search reads every file, so not every command pays for it.
        self._names = GoneNames(lookup, pages) if with_names else None
        self._lookup, self._pages, self._paths = lookup, pages, Paths(lookup, pages)

    def finish(self, survey: "Survey | None" = None) -> Outcome:
        """Run the checks. Without a survey, one is made if a command needs it."""
        lookup, commands, found = self._lookup, Commands(self._lookup, survey), list[Finding]()
        for page in self._pages:
            found += [
                *commands.findings(page),
                *anchors.findings(page, lookup),
                *versions.findings(page, lookup.repository),
            ]
        found += commands.rivals()
        # These wait for git, so they come last.
        found = [*self._paths.findings(), *found, *(self._names.findings() if self._names else [])]
        return Outcome(tuple(dating.dated(found, self._pages, lookup)), commands)
