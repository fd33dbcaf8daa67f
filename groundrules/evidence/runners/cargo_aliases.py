"""Reads Cargo's aliases."""

import re
import shlex
from collections.abc import Iterator

from groundrules.evidence.commands.findings import Task
from groundrules.evidence.place import Finding, Place
from groundrules.evidence.shapes import table, texts


def detect(place: Place) -> Iterator[Finding]:
    if file := place.first(".cargo/config.toml", ".cargo/config"):
        aliases = table(place.toml(file), "alias")
        for name in aliases:
            citation = place.cite(file, r"^\[alias\]", rf'^"?{re.escape(name)}"?[ \t]*=')
            body = f"cargo {' '.join(texts(aliases, name))}"
            yield Task(
                "cargo", name, f"cargo {shlex.quote(name)}", (body,), citation, forwards="", callable=len(name) > 2
            )
