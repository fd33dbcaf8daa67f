"""Reads the commands that an agent's settings start or allow: hooks, MCP servers and permissions."""

import json
import re
import shlex
from collections.abc import Iterator
from typing import Any, NamedTuple

from groundrules.evidence import rules
from groundrules.evidence.commands import shell
from groundrules.evidence.instructions.agent_files import Row
from groundrules.evidence.shapes import dig, table, text, texts

PERMISSION = "permission"


class Launch(NamedTuple):
    what: str  # its name in a message
    command: str  # as shell text
    written: tuple[str, ...]  # texts that lead to its line, each searched from the one before
    cwd: str = "."
    is_prefix: bool = False  # a permission for whatever starts so

    @property
    def calls(self) -> tuple[shell.Call, ...]:
        return _calls(from_root(self.command))


def launches(data: dict[str, Any], row: Row) -> Iterator[Launch]:
    for key in ("hooks", *row.get("runs", ())):
        yield from _hooks(data.get(key), "hook" if key == "hooks" else key)
    for key in row.get("servers", ()):
        for name, server in servers(data, key).items():
            words = [*texts(server, "command"), *texts(server, "command", "path")]
            words += [*texts(server, "args"), *texts(server, "command", "args")]
            if words and str(server.get("disabled")).lower() != "true" and server.get("enabled") is not False:
                command = shlex.join(words) if words[1:] else words[0]
                yield Launch(f"MCP server {name}", command, (name,), text(server, "cwd") or ".")
    for key in row.get("allows", ()):
        yield from _permissions(dig(data, *key.split(".")))


def servers(data: dict[str, Any], key: str) -> dict[str, Any]:
    found = table(data, key) or table(data, *key.split("."))
    return {name: server for name, server in found.items() if {"command", "url"} & table(server).keys()}


def from_root(command: str) -> str:
    """Put a dot in place of each name for the repository's root, and join it to the path that follows."""
    root = rules.pattern(rules.entry("agent_files.root"))
    return re.sub(root, ".", re.sub(rf'"(?:{root})"', ".", command))


def line_of(source: str, *steps: str) -> int:
    """Return the line of the last step that can be found, each searched from the one before."""
    position = 0
    for step in steps:
        spellings = (json.dumps(step, ensure_ascii=False), json.dumps(step)[1:-1], step)
        position = next((at for each in spellings if (at := source.find(each, position)) >= 0), position)
    return source.count("\n", 0, position) + 1


def _calls(command: str) -> tuple[shell.Call, ...]:
    """Return the calls of a command, also those that it hands to `sh -c`."""
    found: list[shell.Call] = []
    for call in shell.calls(command):
        is_wrapper = re.match(r"\S*sh -l?c ['\"]", call.line) and call.cd == "."
        found += _calls(call.arguments[2]) if is_wrapper else [call]
    return tuple(found)


def _hooks(value: Any, what: str) -> Iterator[Launch]:
    if isinstance(value, dict):
        for command in filter(None, (text(value, key) for key in rules.entry("agent_files.command_keys"))):
            words = " ".join([command, *map(shlex.quote, texts(value, "args"))])
            yield Launch(what, words, (command,), text(value, "cwd") or ".")
    if what != "hook":
        yield from (Launch(what, re.sub(r"^\w+: ", "", command), (command,)) for command in texts(value))
    for inner in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        if isinstance(inner, dict | list):
            yield from _hooks(inner, what)


def _permissions(allowed: Any) -> Iterator[Launch]:
    """Yield the commands that are allowed. One that is denied need not exist."""
    patterns = [pattern for pattern, verdict in table(allowed).items() if verdict == "allow"]
    for entry in texts(allowed):
        patterns += re.findall(r"\b(?:Bash|Shell|run_shell_command|ShellTool)\(([^()]*)\)", entry)
    for pattern in patterns:
        command = re.sub(r"[: ]?\*$", "", pattern)
        if "*" not in command:
            yield Launch(PERMISSION, command, (pattern,), is_prefix=pattern.endswith("*"))
