"""Reads the Melos scripts of a Dart workspace."""

import shlex
from collections.abc import Iterator

from groundrules.evidence.commands.findings import Task, TaskList
from groundrules.evidence.place import Finding, Place, stack
from groundrules.evidence.shapes import table, text, texts
from groundrules.model.evidence import Citation, Role
from groundrules.system.yaml import line_of


def detect(place: Place) -> Iterator[Finding]:
    file = place.first("melos.yaml", "pubspec.yaml")
    config = (place.yaml(file) if file == "melos.yaml" else table(place.yaml(file), "melos")) if file else {}
    if not config:
        return
    citation = place.cite(file) if file == "melos.yaml" else place.cite(file, "^melos:")
    yield stack("melos", citation)
    yield place.offer(Role.INSTALL, "melos bootstrap", citation, weight=8)
    scripts = table(config, "scripts")
    for name, spec in scripts.items():
        steps = [f"melos run {step}" if step in scripts else step for step in texts(spec, "steps")]
        body = (*steps, text(spec) or text(spec, "run") or text(spec, "exec") or text(spec, "exec", "command"))
        yield Task("melos", name, f"melos run {shlex.quote(name)}", body, Citation(place.path(file), line_of(name)))


def task_list(place: Place, name: str) -> TaskList:
    return TaskList([*table(place.yaml(name), "scripts"), *table(place.yaml(name), "melos", "scripts")])
