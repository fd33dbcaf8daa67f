"""Turns the shell text of a CI step into the commands that it runs."""

import posixpath
from collections.abc import Iterator

from groundrules.evidence import rules
from groundrules.evidence.commands import shell
from groundrules.evidence.commands.findings import SeenCommand, Source
from groundrules.model.evidence import Citation


def is_side_job(name: str) -> bool:
    """Tell whether a change need not pass the job or workflow that has this name."""
    return bool(rules.matches("ci.side_job", name))


def step_commands(
    script: str, path: str, line: int | None, cwd: str = ".", gates: bool = True
) -> Iterator[SeenCommand]:
    for call in shell.calls(script):
        if call.words[0] in rules.entry("ci.says_nothing"):
            continue
        citation = Citation(path, line and line + call.offset)
        yield SeenCommand(call, posixpath.normpath(posixpath.join(cwd, call.cd)), Source.CI, citation, gates)
