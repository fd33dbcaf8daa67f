"""Reads the tasks that poe, taskipy, PDM and pixi keep in pyproject.toml or pixi.toml."""

import posixpath
import re
import shlex
from collections.abc import Iterator
from typing import Any

from groundrules.evidence.commands.findings import Task, TaskList
from groundrules.evidence.ecosystems.python import PYPROJECT, launcher_if_required
from groundrules.evidence.place import Finding, Place
from groundrules.evidence.shapes import items, table, text, texts

POE_FILES = (PYPROJECT, "poe_tasks.toml", "poe_tasks.yaml", "poe_tasks.json")
MAX_FILES = 200


def detect(place: Place) -> Iterator[Finding]:
    tools = table(place.toml(PYPROJECT), "tool")
    if tasks := table(tools, "poe", "tasks"):
        yield from _tasks(place, PYPROJECT, "poe", f"{launcher_if_required(place, 'poethepoet')}poe", tasks)
    if tasks := table(tools, "taskipy", "tasks"):
        yield from _tasks(place, PYPROJECT, "task", f"{launcher_if_required(place, 'taskipy')}task", tasks)
    yield from _tasks(place, PYPROJECT, "pdm", "pdm run", table(tools, "pdm", "scripts"))
    for file, pixi in ((PYPROJECT, table(tools, "pixi")), ("pixi.toml", place.toml("pixi.toml"))):
        for owner in (pixi, *table(pixi, "feature").values()):
            yield from _tasks(place, file, "pixi", "pixi run", table(owner, "tasks"))


def poe_list(place: Place, name: str) -> TaskList | None:
    names: list[str] = []
    files = [name]
    for file in files:  # it grows as includes are met
        document = place.toml(file) if file.endswith(".toml") else place.yaml(file)
        config = table(document, "tool", "poe") or table(document, "tool.poe")
        config = config or ({} if file.endswith(PYPROJECT) else document)
        for owner in (config, *table(config, "groups").values()):
            names += table(owner, "tasks")
        for entry in items(config, "include"):
            path = posixpath.normpath(posixpath.join(posixpath.dirname(file), text(entry) or text(entry, "path")))
            files += [] if len(files) > MAX_FILES or path in files else [path]
        if "include_script" in config or len(files) > MAX_FILES:
            return None
    return TaskList(names, files)


def pdm_list(place: Place, name: str) -> TaskList:
    return TaskList(
        [*table(place.toml(name), "tool", "pdm", "scripts"), *table(place.toml(name), "project", "scripts")]
    )


def pixi_list(place: Place, name: str) -> TaskList:
    pixi = table(place.toml(name), "tool", "pixi") if name.endswith(PYPROJECT) else place.toml(name)
    owners = [pixi, *table(pixi, "feature").values(), *table(pixi, "environments").values()]
    owners += [target for owner in owners for target in table(owner, "target").values()]
    tasks = [task for owner in owners for task in table(owner, "tasks")]
    return TaskList([*tasks, *table(place.toml(name), "project", "scripts")])


def _tasks(place: Place, file: str, runner: str, start: str, tasks: dict[str, Any]) -> Iterator[Task]:
    def step(entry: Any) -> str:
        """Read an entry of a sequence, which is another task's name or a command."""
        line = text(entry) or text(entry, "ref") or text(entry, "task") or text(entry, "cmd") or text(entry, "shell")
        return f"{start} {line}" if line.partition(" ")[0] in tasks and not text(entry, "cmd") else line

    for name, spec in tasks.items():
        sequence = spec if isinstance(spec, list) else []
        sequence = sequence + [
            e for key in ("deps", "depends-on", "sequence", "parallel", "composite", "ref") for e in items(spec, key)
        ]
        own = (
            text(spec)
            or " ".join(texts(spec, "cmd"))
            or text(spec, "shell")
            or text(spec, "script")
            or text(spec, "call")
        )
        body = (*map(step, sequence), " ".join(own.split("\n")) if not text(spec, "shell") else own)
        citation = place.cite(file, r"^\[.*(tasks|scripts)", rf"""(^|\.)["']?{re.escape(name)}["']?([ \t]*=|\]|\.)""")
        is_hook = bool(re.match("_|pre_|post_", name))
        yield Task(
            runner,
            name,
            f"{start} {shlex.quote(name)}",
            body,
            citation,
            forwards="" if own else None,
            callable=not is_hook,
        )
