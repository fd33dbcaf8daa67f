"""Reads the scripts of each Hatch environment, and offers its built-in test and format commands."""

import re
import shlex
from collections.abc import Iterator
from typing import Any

from groundrules.evidence.commands import names
from groundrules.evidence.commands.findings import Task, TaskList
from groundrules.evidence.ecosystems.python import PYPROJECT, hatch_environments
from groundrules.evidence.place import Finding, Place, stack
from groundrules.evidence.shapes import table, texts
from groundrules.model.evidence import Role


def detect(place: Place) -> Iterator[Finding]:
    environments = hatch_environments(place)
    if not environments:
        return
    file = place.first("hatch.toml", PYPROJECT)
    citation = place.cite(file, r"^\[(tool\.hatch\.)?envs")
    yield stack("hatch", citation)
    yield place.offer(Role.INSTALL, "hatch env create", citation, weight=-2)
    yield place.offer(Role.BUILD, "hatch build", citation, weight=-12)
    if "hatch-test" in environments or place.seen("hatch test"):
        yield place.offer(Role.TEST, "hatch test", citation)
    if "hatch-static-analysis" in environments or place.seen("hatch fmt"):
        yield place.offer(Role.LINT, "hatch fmt --linter", citation)
        yield place.offer(Role.FORMAT, "hatch fmt --formatter", citation)
    for environment, spec in environments.items():
        if not environment.startswith("hatch-"):
            yield from _scripts(place, file, environment, table(spec, "scripts"))


def task_list(place: Place, name: str) -> TaskList | None:
    """List the scripts. Environments inherit and override them, so any word of their settings may be one."""
    config = table(place.toml(name), "tool", "hatch") if name.endswith(PYPROJECT) else place.toml(name)
    if table(config, "env", "collectors"):
        return None
    environments = table(config, "envs")
    words = {*re.findall(r"[\w-]+", str([*environments.values()])), *table(place.toml(name), "project", "scripts")}

    def also_runs(wanted: str) -> bool:
        environment, _, script = wanted.rpartition(":")
        is_there = environment.partition(".")[0] in ("", "default", *environments) or re.match(r"py\d", environment)
        may_be_program = not any(names.is_usual(script, role) for role in Role)
        return environment.startswith("hatch-") or bool(is_there and (script in words or may_be_program))

    scripts = (f"{own}:{script}" for own, spec in environments.items() for script in table(spec, "scripts"))
    return TaskList([script.removeprefix("default:") for script in scripts], also_runs=also_runs)


def _scripts(place: Place, file: str, environment: str, scripts: dict[str, Any]) -> Iterator[Task]:
    prefix = "" if environment == "default" else f"{environment}:"
    for name in scripts:
        lines = [line.removeprefix("- ") for line in texts(scripts, name)]
        # A script's first word may be another script of the same environment.
        body = [f"hatch run {prefix}{line}" if name != line.partition(" ")[0] in scripts else line for line in lines]
        citation = place.cite(
            file, rf"envs\.{re.escape(environment)}\b", rf"""^(scripts\.)?["']?{re.escape(name)}["']?[ \t]*="""
        )
        run = f"hatch run {shlex.quote(prefix + name)}"
        forwards = "" if len(body) == 1 or any("{args" in line for line in body) else None
        aliases = () if prefix else (f"{environment}:{name}",)
        yield Task("hatch", prefix + name, run, tuple(body), citation, aliases, forwards)
