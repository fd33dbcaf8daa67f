"""Detects Deno's tasks and its built-in tools."""

import re
import shlex
from collections.abc import Iterator

from groundrules.evidence.commands.findings import Task, TaskList
from groundrules.evidence.ecosystems import node
from groundrules.evidence.place import Finding, Place, identity
from groundrules.evidence.shapes import table, text, texts
from groundrules.model.evidence import Role


def detect(place: Place) -> Iterator[Finding]:
    name = place.first("deno.json", "deno.jsonc")
    config = place.jsonc(name)
    yield from identity(place, name, text(config, "name"), text(config, "description"))
    for task, spec in table(config, "tasks").items():
        body = [f"deno task {need}" for need in texts(spec, "dependencies")] + [text(spec) or text(spec, "command")]
        citation = place.cite(name, '"tasks"', f'"{re.escape(task)}"\\s*:')
        yield Task("deno", task, f"deno task {shlex.quote(task)}", tuple(body), citation, forwards="")
    if place.has("package.json") and not (place.has("deno.lock") or table(config, "tasks")):
        return  # a Node project that keeps deno.json to publish to JSR
    yield place.offer(Role.LINT, "deno lint", place.cite(name))
    yield place.offer(Role.FORMAT, "deno fmt", place.cite(name))
    if example := place.example(r"[._]test\.[jt]sx?"):
        yield place.offer(Role.TEST, "deno test", place.cite(name), example)
        yield place.offer(Role.TEST_ONE, "deno test <file>", place.cite(name), example)


def task_list(place: Place, name: str) -> TaskList | None:
    if name.endswith(node.MANIFEST):
        return node.task_list(place, name)
    return TaskList([*table(place.jsonc(name), "tasks")])
