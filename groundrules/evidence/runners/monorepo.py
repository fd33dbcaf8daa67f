"""Finds the tasks that Turborepo or Nx runs in every package, where no root script wraps them."""

import re
import shlex
from collections.abc import Iterator

from groundrules.evidence.commands.findings import Task
from groundrules.evidence.ecosystems.node import EXEC, members, package_manager
from groundrules.evidence.place import Finding, Place, stack
from groundrules.evidence.shapes import items, table

_TOOLS = {"turbo": ("turbo.json", "turbo.jsonc"), "nx": ("nx.json",)}
_CALLS = {"turbo": "turbo run", "nx": "nx run-many -t"}
UNWRAPPED = -8


def detect(place: Place) -> Iterator[Finding]:
    for tool, names in _TOOLS.items():
        if not (file := place.first(*names)):
            continue
        config = place.jsonc(file)
        yield stack(tool, place.cite(file))
        targets = [*table(config, "tasks"), *table(config, "pipeline"), *table(config, "targetDefaults")]
        options = (table(plugin, "options") for plugin in items(config, "plugins"))
        targets += [name for option in options for key, name in option.items() if key.lower().endswith("targetname")]
        if tool == "turbo" and (scripts := members(place).values()):  # Nx's plugins make up targets of their own
            targets = [name for name in targets if any(name in each for each in scripts)]
        for target in dict.fromkeys(
            name for name in targets if isinstance(name, str) and re.fullmatch(r"[\w:-]+", name)
        ):
            call = f"{_CALLS[tool]} {shlex.quote(target)}"
            citation = place.cite(file, f'"{re.escape(target)}"')
            yield Task(tool, target, f"{EXEC[package_manager(place)[0]]} {call}", (call,), citation, weight=UNWRAPPED)
