"""Reads the tasks of Taskfile.yml, and of the files that it includes."""

import posixpath
import re
import shlex
from collections.abc import Iterator
from fnmatch import fnmatchcase
from typing import Any, NamedTuple

from groundrules.evidence.commands.findings import Task, TaskList
from groundrules.evidence.place import Finding, Place, stack
from groundrules.evidence.shapes import items, table, text, texts
from groundrules.model.evidence import Citation
from groundrules.system.yaml import line_of

FILES = tuple(f"{t}askfile{dist}.{suffix}" for dist in ("", ".dist") for suffix in ("yml", "yaml") for t in "Tt")
MAX_FILES = 200


class _Taskfile(NamedTuple):
    name: str
    spaces: tuple[str, ...] = ("",)  # what stands before its tasks' names: the namespace, then its aliases
    is_internal: bool = False
    excluded: tuple[str, ...] = ()  # whole names


def detect(place: Place) -> Iterator[Finding]:
    if name := place.first(*FILES):
        yield stack("task", place.cite(name))
        for file in _taskfiles(place, name):
            yield from (task for task in _tasks(place, file) if task.name not in file.excluded)


def task_list(place: Place, name: str) -> TaskList | None:
    if name == "pyproject.toml":  # taskipy's program is called `task` too
        return TaskList([*table(place.toml(name), "tool", "taskipy", "tasks")])
    files = _taskfiles(place, name)
    if len(files) > MAX_FILES or any(len(file.spaces) > MAX_FILES for file in files):
        return None
    names: list[str] = []
    for file in files:
        for task, spec in table(place.yaml(file.name), "tasks").items():
            names += (space + own for space in file.spaces for own in (task, *texts(spec, "aliases")))
    names += [task.removesuffix(":default") for task in names if task.endswith(":default")]
    wildcards = [task for task in names if "*" in task]
    return TaskList(
        [task for task in names if "*" not in task],
        [file.name for file in files],
        lambda task: any(fnmatchcase(task, wildcard) for wildcard in wildcards),
    )


def _taskfiles(place: Place, name: str) -> list[_Taskfile]:
    """Return the file and all that it includes. One that is remote, templated or missing has no name."""
    files = [_Taskfile(name)]
    for file in files:
        for space, spec in table(place.yaml(file.name), "includes").items():
            if len(files) > MAX_FILES:
                return files
            path = posixpath.normpath(
                posixpath.join(posixpath.dirname(file.name), text(spec) or text(spec, "taskfile"))
            )
            own = [""] if text(spec, "flatten") == "true" else [f"{word}:" for word in (space, *texts(spec, "aliases"))]
            spaces = tuple(outer + inner for outer in file.spaces for inner in own)[: MAX_FILES + 1]
            files.append(
                _Taskfile(
                    place.first(path, *(f"{path}/{usual}" for usual in FILES)),
                    spaces,
                    file.is_internal or text(spec, "internal") == "true",
                    (*file.excluded, *(spaces[0] + task for task in texts(spec, "excludes"))),
                )
            )
    return files


def _tasks(place: Place, file: _Taskfile) -> Iterator[Task]:
    document, space = place.yaml(file.name), file.spaces[0]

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
        needed = {text(each) or text(each, "name") for each in items(spec, "requires", "vars")}
        platforms = texts(spec, "platforms")
        cannot_run = (
            needed - {*table(document, "vars"), *table(spec, "vars")}
            or texts(spec, "prompt")
            or (platforms and not any(each.startswith(("linux", "amd64")) for each in platforms))
        )
        yield Task(
            "task",
            space + task,
            f"task {shlex.quote(space + task)}",
            body,
            Citation(place.path(file.name), line_of(task)),
            tuple(space + alias for alias in texts(spec, "aliases")),
            forwards="--" if body and "CLI_ARGS" in body[-1] else None,
            callable=not (file.is_internal or text(spec, "internal") == "true" or "*" in task or cannot_run),
        )
