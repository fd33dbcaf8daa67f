"""Checks what the pages say against the repository: their paths, commands, names, anchors and versions."""

from collections.abc import Sequence

from groundrules.evidence.check import anchors, versions
from groundrules.evidence.check.commands import Commands
from groundrules.evidence.check.gone_names import GoneNames
from groundrules.evidence.check.lookup import Lookup
from groundrules.evidence.check.mentions import Page
from groundrules.evidence.check.paths import Paths
from groundrules.evidence.projects import Survey
from groundrules.model.evidence import Fact
from groundrules.model.instructions import Finding


class Contents:
    """Starts on the paths and the names at once. The other checks need the survey, and wait for `finish`."""

    def __init__(self, lookup: Lookup, pages: Sequence[Page], with_names: bool = False) -> None:
        self._lookup, self._pages, self._paths = lookup, pages, Paths(lookup, pages)
        # The search reads every file, so not every command pays for it.
        self._names = GoneNames(lookup, pages if with_names else ())

    def finish(self, survey: Survey, facts: Sequence[Fact]) -> tuple[list[Finding], dict[str, frozenset[str]]]:
        """Return the findings, and for each line of the pages the roles of the working commands on it."""
        commands, found = Commands(self._lookup, survey, facts), list(self._paths.findings())
        for page in self._pages:
            found += [*commands.findings(page), *anchors.findings(page, self._lookup), *versions.findings(page, facts)]
        return [*found, *commands.rivals.findings(), *self._names.findings()], commands.roles
