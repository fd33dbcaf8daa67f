"""Tasks kept in pyproject.toml or pixi.toml: poe, PDM and pixi."""

import re
import shlex
from collections.abc import Iterator
from typing import Any

from groundrules.evidence.commands.findings import Task
from groundrules.evidence.ecosystems.python import PYPROJECT, launcher_if_required
from groundrules.evidence.place import Finding, Place
from groundrules.evidence.shapes import items, table, text, texts


def detect(place: Place) -> Iterator[Finding]:
    tools = table(place.toml(PYPROJECT), "tool")
    if tasks := table(tools, "poe", "tasks"):
        yield from _tasks(place, PYPROJECT, "poe", f"{launcher_if_required(place, 'poethepoet')}poe", tasks)
    yield from _tasks(place, PYPROJECT, "pdm", "pdm run", table(tools, "pdm", "scripts"))
    for file, pixi in ((PYPROJECT, table(tools, "pixi")), ("pixi.toml", place.toml("pixi.toml"))):
        for owner in (pixi, *table(pixi, "feature").values()):
            yield from _tasks(place, file, "pixi", "pixi run", table(owner, "tasks"))


def _tasks(place: Place, file: str, runner: str, start: str, tasks: dict[str, Any]) -> Iterator[Task]:
    def step(entry: Any) -> str:
        """An entry of a sequence: another task's name, or a command."""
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
