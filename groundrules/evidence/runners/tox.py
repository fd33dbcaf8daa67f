"""tox: named environments, and the default one for the current Python. Bare `tox` would run the whole matrix."""

import re
import shlex
from collections.abc import Iterator
from typing import Any

from groundrules.evidence.commands.findings import Task
from groundrules.evidence.commands.runners import DEFAULT
from groundrules.evidence.ecosystems.python import PYPROJECT, launcher_if_required
from groundrules.evidence.place import Finding, Place, stack
from groundrules.evidence.shapes import items, table
from groundrules.model.evidence import Citation

# It builds an environment first, so the same tool run directly is the everyday form unless the docs say otherwise.
ISOLATED = -15


def detect(place: Place) -> Iterator[Finding]:
    environments = [*_from_ini(place)] or [*_from_toml(place)]
    if environments:
        tox = f"{launcher_if_required(place, 'tox')}tox"
        yield stack("tox", environments[0][2])
    for name, body, citation in environments:
        run, aliases = f"{tox} -e {shlex.quote(name or 'py')}", () if name else ("py", DEFAULT)
        forwards = "--" if "posargs" in body else None
        yield Task("tox", name or "test", run, (body,), citation, aliases, forwards, ISOLATED)


def _from_ini(place: Place) -> Iterator[tuple[str, str, Citation]]:
    source = place.text("tox.ini")
    for section in re.finditer(r"(?m)^\[testenv(?::([\w.-]+))?\].*((?:\n(?!\[).*)*+)", source):
        commands = re.search(r"(?m)^commands[ \t]*=(.*(?:\n(?:[ \t].*)?$)*+)", section[2])
        if commands:
            body = re.sub(r"(?m)^[ \t]*(;.*|[\w!,{}.-]+: |- )", "", commands[1]).replace("{envpython}", "python")
            line = source.count("\n", 0, section.start()) + 1
            yield section[1] or "", body, Citation(place.path("tox.ini"), line)


def _from_toml(place: Place) -> Iterator[tuple[str, str, Citation]]:
    file = "tox.toml" if place.has("tox.toml") else PYPROJECT
    config = place.toml(file) if file == "tox.toml" else table(place.toml(file), "tool", "tox")
    for name, spec in {"": table(config, "env_run_base"), **table(config, "env")}.items():
        if body := "\n".join(" ".join(map(_word, items(command))) for command in items(spec, "commands")):
            yield name, body, place.cite(file, rf"^\[.*{re.escape(name or 'env_run_base')}\W*\]")


def _word(part: Any) -> str:
    return shlex.quote(part) if isinstance(part, str) else "{posargs}"
