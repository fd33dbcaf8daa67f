"""Defines a CI job, whichever service runs it, and turns the shell text of its steps into commands."""

import posixpath
from collections.abc import Mapping
from typing import Any, NamedTuple

from groundrules.evidence import rules
from groundrules.evidence.commands import shell
from groundrules.evidence.commands.findings import SeenCommand, Source
from groundrules.model.evidence import Citation


class Step(NamedTuple):
    script: str
    commands: tuple[SeenCommand, ...]
    gates: bool  # a pull request runs it, and it may not fail
    needs_secret: bool = False
    is_variant: bool = False  # an earlier combination of the matrix ran this step too


class Job(NamedTuple):
    name: str
    path: str
    steps: tuple[Step, ...]
    services: tuple[tuple[str, Citation], ...] = ()  # the images that run beside it
    variants: str = ""  # the values of its matrix, as text
    is_on_linux: bool = True

    @property
    def is_side(self) -> bool:
        """Tell whether its name says that it is about something besides the change, such as a release."""
        file = "" if rules.matches("ci.main_job", self.name) else posixpath.basename(self.path)
        return bool(rules.matches("ci.side_job", f"{file} {self.name}"))


def step(
    script: str, where: Citation, cwd: str = ".", gates: bool = True, environment: Mapping[str, Any] | None = None
) -> Step:
    """Read a step's script. `where` is its first line."""
    variables = tuple(
        f"{name}={value}" if rules.matches("ci.plain_value", value) else f'{name}="{value}"'
        for name, value in (environment or {}).items()
        if isinstance(value, str) and rules.matches("ci.needed_variable", f"{name}={value}")
    )
    lines = script.split("\n")
    commands = (
        SeenCommand(
            call,
            posixpath.normpath(posixpath.join(cwd, call.cd)),
            Source.CI,
            Citation(where.path, where.line and where.line + call.offset),
            gates and not rules.matches("ci.may_fail", lines[call.offset]),
            variables=variables,
            output=_output(lines[call.offset].partition(call.line)[2]),
        )
        for call in shell.calls(script)
    )
    return Step(script, tuple(commands), gates)


def _output(rest_of_line: str) -> str:
    match = rules.matches("ci.sent_to", rest_of_line)
    return shell.unquote(match[1]) if match else ""
