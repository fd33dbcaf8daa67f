"""Reads mise's tasks: those in its config, and those that are files."""

import posixpath
import re
import shlex
from collections.abc import Iterator
from typing import Any

from groundrules.evidence.commands.findings import Task, TaskList
from groundrules.evidence.place import Finding, Place
from groundrules.evidence.shapes import dig, table, texts

CONFIGS = ("mise.toml", ".mise.toml", ".config/mise.toml", ".mise/config.toml", ".config/mise/config.toml")
_FOLDERS = ("mise-tasks", ".mise-tasks", ".mise/tasks", "mise/tasks", ".config/mise/tasks")
FILES = (
    *CONFIGS,
    *(f"{start}mise.*.toml" for start in ("", ".", ".config/")),
    *(f"{start}mise/{name}.toml" for start in ("", ".", ".config/") for name in ("config*", "conf.d/*")),
    *(f"{folder}/*" for folder in _FOLDERS),
)


def detect(place: Place) -> Iterator[Finding]:
    folders = list(_FOLDERS)
    for config in filter(place.has, CONFIGS):
        included = texts(place.toml(config), "task_config", "includes")
        folders += included
        sources = [(config, table(place.toml(config), "tasks"))] + [
            (f, place.toml(f)) for f in included if place.has(f)
        ]
        for file, tasks in sources:
            for name, spec in tasks.items():
                body = [f"mise run {need}" for need in texts(spec, "depends")] + (texts(spec, "run") or texts(spec))
                citation = place.cite(file, rf"""^(\[(tasks\.)?)?["']?{re.escape(name)}["']?([ \t]*=|\]|\.)""")
                aliases, shown = tuple(texts(spec, "alias")), not dig(spec, "hide")
                yield Task(
                    "mise", name, f"mise run {shlex.quote(name)}", tuple(body), citation, aliases, "--", callable=shown
                )
    for folder in folders:
        for file in place.below(r"[^.]+(\.(sh|bash|py|js|ts))?", folder):
            name = re.sub(r"/_default$|\.\w+$", "", file.removeprefix(f"{folder}/")).replace("/", ":")
            script = place.text(file)
            body = [f"mise run {need}" for need in _header(script, "depends")]
            body.append(script if re.match(r"#!.*sh\b", script) else "unknown-program")
            yield Task(
                "mise", name, f"mise run {shlex.quote(name)}", tuple(body), place.cite(file), _header(script, "alias")
            )


def task_list(place: Place, name: str) -> TaskList:
    """List the tasks of `name`, which is a config or a file in a folder of tasks."""
    if folder := next((folder for folder in _FOLDERS if name.startswith(f"{folder}/")), ""):
        return TaskList(_file_tasks(place, name, folder))
    names, included = _with_aliases(table(place.toml(name), "tasks")), []
    for path in dict.fromkeys(map(posixpath.normpath, texts(place.toml(name), "task_config", "includes"))):
        for file in place.below(".*", path) or [path]:
            included.append(file)
            names += _file_tasks(place, file, path)
    return TaskList(names, included)


def _file_tasks(place: Place, file: str, folder: str) -> list[str]:
    if file.endswith(".toml"):
        return _with_aliases(place.toml(file))
    name = file.removeprefix(f"{folder}/").replace("/", ":")
    return [re.sub(r"(:_default)?(\.\w+)?$", "", name), *_header(place.text(file), "alias")]


def _with_aliases(tasks: dict[str, Any]) -> list[str]:
    return [name for task, spec in tasks.items() for name in (task, *texts(spec, "alias"), *texts(spec, "aliases"))]


def _header(script: str, key: str) -> tuple[str, ...]:
    line = re.search(rf"(?mi)^(?:#|//|::) ?\[?MISE\]? {key}(?:es)?[ \t]*=(.*)", script)
    return tuple(re.findall(r"""["']([^"']+)["']""", line[1])) if line else ()
