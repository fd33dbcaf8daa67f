"""Finds two files, loaded together, that give one job to different tools."""

import re
from collections.abc import Iterable, Iterator
from itertools import combinations

from groundrules.evidence import rules
from groundrules.evidence.check.mentions import Page
from groundrules.evidence.commands.effects import Effect
from groundrules.evidence.commands.shell import Call
from groundrules.model.instructions import Finding


def can_be_rival(page: Page, call: Call) -> bool:
    """Tell whether the command is for the whole project, and in a file that always loads."""
    is_partial = re.search("[:/]| -g | --global", call.line)  # such as `test:browser`, some files, or another tool
    always_loads = page.folder == "." and not (page.is_on_demand or page.is_scoped)
    return always_loads and call.cd == "." and " " in call.line and not is_partial


class Rivals:
    def __init__(self) -> None:
        self._given: dict[str, dict[str, dict[str, tuple[Call, int]]]] = {}  # by job, page and tool

    def note(self, page: Page, call: Call, line: int, effects: Iterable[Effect]) -> None:
        """Take a working command that `can_be_rival`."""
        for tool in (effect.tool.name for effect in effects if effect.tool and not effect.partial):
            for job, tools in rules.entry("check.rivals").items():
                if tool in tools:
                    self._given.setdefault(job, {}).setdefault(page.path, {}).setdefault(tool, (call, line))

    def findings(self) -> Iterator[Finding]:
        for job, pages in self._given.items():
            # A page that gives several tools shows that the project uses them side by side.
            if all(len(tools) == 1 for tools in pages.values()):
                given = sorted((path[0] == ".", path, *each) for path, tools in pages.items() for each in tools.items())
                for (_, first, tool, (call, line)), (_, path, rival, (other, number)) in combinations(given, 2):
                    if first == given[0][1] and tool != rival:
                        message = f"`{other.line}` runs {rival}, but `{call.line}` in {first}:{line} runs {tool}."
                        cause = f"The files disagree on the {job}."
                        yield Finding(path, number, "rival-command", other.line, message, "keep one", cause=cause)
