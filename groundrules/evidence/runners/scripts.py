"""Finds executable scripts whose name says that they are for developers."""

import re
import shlex
from collections.abc import Iterator

from groundrules.evidence.commands import names
from groundrules.evidence.commands.effects import is_shell_script
from groundrules.evidence.commands.findings import Task
from groundrules.evidence.place import Finding, Place

MAX_PER_FOLDER = 30

# Points for where a script lives: the further from a developer's everyday path, the fewer.
_FOLDERS = {
    ".": -8,
    "script": -6,
    "scripts": -8,
    "bin": -8,
    "tools": -14,
    "tool": -14,
    "hack": -14,
    "dev": -14,
    "ci": -20,
    ".ci": -20,
}
_UNREADABLE = -6


def detect(place: Place) -> Iterator[Finding]:
    for folder, weight in _FOLDERS.items():
        files = (
            name
            for name in place.repository.children(place.path(folder))
            if re.fullmatch(r"[\w-]+(\.(sh|bash|ps1|py))?", name)
        )
        telling = [name for name in files if names.suggested_role(name.partition(".")[0])]
        for file in (f"{folder}/{name}".removeprefix("./") for name in telling[:MAX_PER_FOLDER]):
            if not (place.repository.is_executable(place.path(file)) or place.seen(rf"(\./)?{re.escape(file)}")):
                continue
            is_shell = is_shell_script(place.repository, place.path(file))
            body = place.text(file) if is_shell else "unknown-program"
            run = shlex.quote(file if folder == "bin" else f"./{file}")
            forwards = "" if re.search(r'\$\{?@\}?"?\s*\Z', body) else None
            points = weight if is_shell else weight + _UNREADABLE
            yield Task("script", file, run, (body,), place.cite(file), (), forwards, points)
