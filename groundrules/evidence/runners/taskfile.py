"""Task: Taskfile.yml, and the files that it includes."""

import re
import shlex
from collections.abc import Iterator
from typing import Any

from groundrules.evidence.commands.findings import Task
from groundrules.evidence.place import Finding, Place, stack
from groundrules.evidence.shapes import items, table, text, texts
from groundrules.model.evidence import Citation
from groundrules.system.yaml import line_of


def detect(place: Place) -> Iterator[Finding]:
    for name in place.named(r"[Tt]askfile(\.dist)?\.ya?ml")[:1]:
        yield stack("task", place.cite(name))
        yield from _tasks(place, name, "")
        for space, spec in table(place.yaml(name), "includes").items():
            path = text(spec) or text(spec, "taskfile")
            if file := place.first(path, f"{path}/Taskfile.yml", f"{path}/Taskfile.yaml"):
                yield from _tasks(place, file, "" if text(spec, "flatten") == "true" else f"{space}:")


def _tasks(place: Place, name: str, space: str) -> Iterator[Task]:
    document = place.yaml(name)

    def shell(step: Any, is_dependency: bool = False) -> str:
        other = text(step, "task") or (text(step) if is_dependency else "")
        line = (
            f"task {other[1:] if other.startswith(':') else space + other}"
            if other
            else text(step) or text(step, "cmd")
        )
        return re.sub(r"\{\{ *\.(\w+) *\}\}", lambda found: text(document, "vars", found[1]) or f"${found[1]}", line)

    for task, spec in table(document, "tasks").items():
        steps = items(spec, "cmds") + items(spec, "cmd") if isinstance(spec, dict) else items(spec)
        body = (*(shell(need, True) for need in items(spec, "deps")), *map(shell, steps))
        yield Task(
            "task",
            space + task,
            f"task {shlex.quote(space + task)}",
            body,
            Citation(place.path(name), line_of(task)),
            tuple(texts(spec, "aliases")),
            forwards="--" if body and "CLI_ARGS" in body[-1] else None,
            callable=text(spec, "internal") != "true",
        )
