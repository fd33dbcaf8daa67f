"""From a piece of shell text to one witness for each command in it."""

import posixpath
import re
from collections.abc import Iterator

from groundrules.evidence.commands import shell
from groundrules.evidence.commands.findings import Source, Witness
from groundrules.model.evidence import Citation

_SAYS_NOTHING = {
    "echo",
    "exit",
    "set",
    "export",
    "git",
    "gh",
    "mkdir",
    "rm",
    "cp",
    "mv",
    "cat",
    "curl",
    "[",
    "[[",
    "ls",
}
# Jobs that a change does not have to pass.
SIDE_JOB = re.compile(r"releas|publish|deploy|nightly|bench|codeql|pages|fuzz|\bdocs?\b|autofix|copilot", re.IGNORECASE)


def ci_witnesses(script: str, path: str, line: int | None, cwd: str = ".", gates: bool = True) -> Iterator[Witness]:
    for call in shell.calls(script):
        if call.words[0] in _SAYS_NOTHING:
            continue
        citation = Citation(path, line and line + call.offset)
        yield Witness(call, posixpath.normpath(posixpath.join(cwd, call.cd)), Source.CI, citation, gates)
