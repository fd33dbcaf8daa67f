"""Writes `check`, `test`, `dev` and `prod` in scripts/."""

import posixpath
from collections.abc import Mapping, Sequence
from typing import Literal

from groundrules.flows.start.scaffolding.manifests import entries
from groundrules.flows.start.scaffolding.source import languages, source
from groundrules.flows.start.scaffolding.stacks import is_chosen, runtimes
from groundrules.flows.start.scaffolding.workspace import SCRIPT_NAMES, SCRIPT_PATH, Scaffold, Workspace, left_alone
from groundrules.model.evidence import Field
from groundrules.model.proposal import Change
from groundrules.system.errors import GroundrulesError
from groundrules.text.encoding import split_lines

Language = Literal["shell", "python", "native", "deno"]


def scripts(workspace: Workspace, commands: Mapping[str, Sequence[str]], language: Language) -> Scaffold:
    written_in = _resolved(workspace, language)
    form = languages()[written_in]
    changes, notes, tasks = [], [], {}
    for name in SCRIPT_NAMES:
        lines = _whole_lines(commands.get(name, ()))
        if looping := [line for line in lines if any(match[1] == name for match in SCRIPT_PATH.finditer(line))]:
            lines = [line for line in lines if line not in looping]
            if not _existing(workspace, name):
                notes.append(f"`{looping[0]}` is left out of {name}, which would call itself.")
        path = f"scripts/{name}{form['suffix']}"
        try:
            before = workspace.read(path) if lines else None
        except GroundrulesError as error:
            notes.append(left_alone(path, error))
            continue
        after = source(workspace, name, lines, written_in).encode(errors="replace") if lines else None
        if kept := _existing(workspace, name) or ("" if before is None else path):
            if not after or before != after:
                if kept not in workspace.generated or lines:
                    notes.append(f"{kept} exists, and stays as it is.")
                continue
        elif after:
            changes.append(Change(path, None, after, f"the {name} script", executable=True))
        if after:
            tasks[name] = path, form["run"].format(path=path)
    every_line = [line for lines in commands.values() for line in lines]
    manifest = entries(workspace, tasks, every_line, {change.path for change in changes}, on_deno=written_in == "Deno")
    return Scaffold((*changes, *manifest.changes), (*notes, *manifest.notes))


def missing(workspace: Workspace, commands: Mapping[str, Sequence[str]]) -> list[str]:
    """Return the scripts that do not exist and have no command to run."""
    return [name for name in SCRIPT_NAMES if not (_whole_lines(commands.get(name, ())) or _existing(workspace, name))]


def check_command(workspace: Workspace, language: Language) -> str:
    """Return the command for the `check` script that exists, or else for the one that would be written."""
    path = _existing(workspace, "check")
    if not path:
        form = languages()[_resolved(workspace, language)]
        return str(form["run"].format(path=f"scripts/check{form['suffix']}"))
    if path.endswith("/"):
        return ""
    suffix, first_line = posixpath.splitext(path)[1], workspace.text(path).partition("\n")[0]
    if path in workspace.generated:
        return next((f["run"].format(path=path) for f in languages().values() if f["suffix"] == suffix), f"./{path}")
    if first_line.startswith("#!"):
        return f"{first_line[2:].strip().removeprefix('/usr/bin/env ').removeprefix('-S ')} {path}"
    starters = {".sh": "sh", ".py": "python3", ".js": "node", ".mjs": "node", ".rb": "ruby", ".php": "php"}
    return f"{starters[suffix]} {path}" if suffix in starters else ""


def native_language(workspace: Workspace) -> str:
    """Return the stack's own language, or nothing if we cannot write scripts in it."""
    native = str(next((runtime.entry.get("native", "") for runtime in runtimes(workspace)), ""))
    # Jest would take scripts/test.mjs for a test file without tests, and fail.
    has_jest = is_chosen(workspace, r"jest|nest\.?js|expo|react native") or workspace.evidence.first(
        Field.STACK, "jest"
    )
    return "" if native == "Node" and has_jest else native


def _resolved(workspace: Workspace, language: Language) -> str:
    if language == "native":
        return native_language(workspace) or "shell"
    return {"shell": "shell", "python": "Python", "deno": "Deno"}[language]


def _existing(workspace: Workspace, name: str) -> str:
    found = next((path for path in workspace.scripts if posixpath.splitext(path)[0] == f"scripts/{name}"), "")
    folder = f"scripts/{name}/"
    return found or (folder if any(path.startswith(folder) for path in workspace.files) else "")


def _whole_lines(texts: Sequence[str]) -> list[str]:
    """Split the text into single commands, so that a failure in any of them stops the script."""
    lines = (line.strip() for line in split_lines("\n".join(texts).replace("\r\n", "\n").replace("\\\n", " ")))
    return [line for line in lines if line and not line.startswith("#")]
