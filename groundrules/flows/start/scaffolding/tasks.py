"""Finds a manifest's format check and production start, which the evidence has no role for."""

from collections.abc import Iterator

from groundrules.evidence.shapes import table
from groundrules.flows.start.scaffolding.workspace import Workspace
from groundrules.model.evidence import Citation, Command, Field, Role
from groundrules.system import jsonc
from groundrules.system.errors import FileError
from groundrules.text.patterns import lazy

_FORMAT_CHECK = lazy(r"(format|fmt|prettier|cs)[:_-]?check|(check|lint|test)[:_-]?(format|fmt|prettier|cs)")
_PRODUCTION = lazy(r"((start|serve)[:_-])?prod(uction)?")
_NODE_MANAGERS = ("npm", "pnpm", "yarn", "bun")


def unranked(workspace: Workspace) -> Iterator[Command]:
    manager = next((fact.value for fact in workspace.facts(Field.MANAGER) if fact.value in _NODE_MANAGERS), "npm")
    for path, key, start in (
        ("package.json", "scripts", f"{manager} run"),
        ("deno.json", "tasks", "deno task"),
        ("deno.jsonc", "tasks", "deno task"),
        ("composer.json", "scripts", "composer run"),
    ):
        try:
            tasks = table(jsonc.load(text, path), key) if (text := workspace.text(path)) else {}
        except FileError:
            continue
        for name, body in tasks.items():
            is_server = _PRODUCTION.fullmatch(name) or name == "start"
            if isinstance(body, str) and (is_server or _FORMAT_CHECK.fullmatch(name)):
                role = Role.DEV if is_server else Role.FORMAT
                run = "npm start" if (start, name) == ("npm run", "start") else f"{start} {name}"
                yield Command(role, run, (Citation(path),), body=(body,), picked=False)
