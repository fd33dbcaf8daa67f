"""Reads tox's named environments, and the default one for the current Python. Bare `tox` would run the whole matrix."""

import itertools
import math
import re
import shlex
from collections.abc import Iterator
from typing import Any

from groundrules.evidence.commands.findings import Task, TaskList
from groundrules.evidence.commands.runners import DEFAULT
from groundrules.evidence.ecosystems.python import PYPROJECT, launcher_if_required
from groundrules.evidence.place import Finding, Place, stack
from groundrules.evidence.shapes import items, table, text
from groundrules.model.evidence import Citation
from groundrules.text.patterns import lazy

# It builds an environment first, so the same tool run directly is the everyday form unless the docs say otherwise.
ISOLATED = -15
FILES = ("tox.ini", "tox.toml", "setup.cfg", PYPROJECT)
MAX_FACTORS = 1000  # that one word with braces may stand for

_BUILT_IN = lazy(r"ALL|(py|pypy|c?python|jython|graalpy|rustpython|ironpython)?[\d.]*[td]{0,2}")
# A line that is no INI, a range in TOML, or a plugin that may add environments.
_UNCLEAR = lazy(r"(?m)^(?![\s#;]|\[.*\]|$)[^=:\n]*+$|'prefix':|(?<![\w/.-])tox-(?!uv|gh|dev)\w+(?![\w./-])")


def detect(place: Place) -> Iterator[Finding]:
    environments = [*_from_ini(place)] or [*_from_toml(place)]
    if environments:
        tox = f"{launcher_if_required(place, 'tox')}tox"
        yield stack("tox", environments[0][2])
    for name, body, citation in environments:
        run, aliases = f"{tox} -e {shlex.quote(name or 'py')}", () if name else ("py", DEFAULT)
        forwards = "--" if "posargs" in body else None
        yield Task("tox", name or "test", run, (body,), citation, aliases, forwards, ISOLATED)


def task_list(place: Place, name: str) -> TaskList | None:
    """List the environments. tox runs any name whose factors it knows, and any word of its settings may be one."""
    if name.endswith(".toml"):
        config = table(place.toml(name), "tool", "tox") if name.endswith(PYPROJECT) else place.toml(name)
        source = text(config, "legacy_tox_ini") or f"settings = {config}"
        names = [*table(config, "env")]
    else:
        source = place.text(name) if not name.endswith("setup.cfg") or "[tox:tox]" in place.text(name) else ""
        names = []
    names += re.findall(r"(?m)^\[testenv:([\w.-]+)\]", source)
    source = re.sub(r"(?m)^[ \t]*+[#;].*", "", source)
    factors = {*re.findall(r"\w+", source), *re.findall(r"[\w.]+", source)}
    for word in {word for word in re.findall(r"(?:[\w.]++|\{[\w\s.,!-]*+\})++", source) if "{" in word}:
        parts = [_choices(part) for part in re.findall(r"\{[^}]*\}|[^{]+", word)]
        if len(word) > MAX_FACTORS or math.prod(map(len, parts)) > MAX_FACTORS:
            return None
        factors.update(factor for chosen in itertools.product(*parts) for factor in "".join(chosen).split("-"))
    if _UNCLEAR.search(source) or place.has("toxfile.py"):
        return None
    return TaskList(
        names, also_runs=lambda wanted: all(f in factors or _BUILT_IN.fullmatch(f) for f in wanted.split("-"))
    )


def _choices(part: str) -> list[str]:
    """Expand `{a,b}` or `{9-12}`."""
    found: list[str] = []
    for choice in "".join(part.strip("{}").split()).split(","):
        span = re.fullmatch(r"(\d{0,3})-(\d{0,3})", choice)
        low, high = sorted((int(span[1] or 0), int(span[2] or 99))) if span else (0, -1)
        found += [choice, *map(str, range(low, high + 1))]
    return found


def _from_ini(place: Place) -> Iterator[tuple[str, str, Citation]]:
    source = place.text("tox.ini")
    line, position = 1, 0
    for section in re.finditer(r"(?m)^\[testenv(?::([\w.-]+))?\].*((?:\n(?!\[).*)*+)", source):
        commands = re.search(r"(?m)^commands[ \t]*=(.*(?:\n(?:[ \t].*)?$)*+)", section[2])
        if commands:
            body = re.sub(r"(?m)^[ \t]*(;.*|[\w!,{}.-]+: |- )", "", commands[1]).replace("{envpython}", "python")
            line, position = line + source.count("\n", position, section.start()), section.start()
            yield section[1] or "", body, Citation(place.path("tox.ini"), line)


def _from_toml(place: Place) -> Iterator[tuple[str, str, Citation]]:
    file = "tox.toml" if place.has("tox.toml") else PYPROJECT
    config = place.toml(file) if file == "tox.toml" else table(place.toml(file), "tool", "tox")
    for name, spec in {"": table(config, "env_run_base"), **table(config, "env")}.items():
        if body := "\n".join(" ".join(map(_word, items(command))) for command in items(spec, "commands")):
            yield name, body, place.cite(file, rf"^\[.*{re.escape(name or 'env_run_base')}\W*\]")


def _word(part: Any) -> str:
    return shlex.quote(part) if isinstance(part, str) else "{posargs}"
