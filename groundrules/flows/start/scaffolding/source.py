"""Renders a standard script in one of the languages of templates/scripts.yaml."""

import json
import shlex
from collections.abc import Sequence
from typing import Any

from groundrules.flows.start.scaffolding.commands import with_arguments
from groundrules.flows.start.scaffolding.workspace import SIGNATURE, Workspace
from groundrules.system.resources import packaged
from groundrules.text.patterns import lazy

_SLOT = lazy(r"(?m)(^[ \t]+)?\{\{(\w+)\}\}")


def languages() -> dict[str, Any]:
    return dict(packaged("templates", "scripts.yaml")["languages"])


def source(workspace: Workspace, name: str, lines: Sequence[str], language: str) -> str:
    template, form = packaged("templates", "scripts.yaml"), languages()[language]
    about, constants = [template["about"][name], f"{SIGNATURE}. Edit it freely."], ""
    steps = _steps(lines, language)
    if name == "check":
        leftovers = template["leftovers"].strip()
        constants = _fill(form.get("constants", ""), leftovers=leftovers)
        steps = f"{_fill(form['scan'], leftovers=leftovers)}\n{steps}"
    elif name == "test":
        some, example = with_arguments(workspace, lines)
        if example:
            about.insert(1, template["one_test"].format(path=f"scripts/test{form['suffix']}", arguments=example))
        if [line.removesuffix(' "$@"') for line in some] == list(lines) or some == list(lines):
            steps = _steps(some, language)
        else:
            steps = _fill(form["either"], some=_steps(some, language, 1), all=_steps(lines, language, 1))
        constants = form.get("guard", "")
    comment = "\n".join(form["comment"] + " ".join(line.replace("?>", "? >").split()) for line in about)
    return _fill(form["file"], about=comment, constants=constants, steps=steps)


def _steps(lines: Sequence[str], language: str, depth: int = 0) -> str:
    form = languages()[language]
    margin = len(form["indent"]) * (depth + (f"{form['indent']}{{{{steps}}}}" in form["file"]))
    steps = []
    for line in lines:
        step = _fill(form["step"], line=_literal(line, language))
        if language == "shell" and "$@" not in line:
            step = step.removesuffix(' "$@"')
        is_wide = "width" in form and margin + len(step) > int(form["width"])
        steps.append(_fill(form["wrapped"], line=_literal(line, language)) if is_wide else step)
    return "\n".join(steps)


def _literal(line: str, language: str) -> str:
    """Quote a command on one line, in the quotes that the language's formatter prefers."""
    if language == "shell":
        return shlex.quote(line)
    if language in ("Ruby", "PHP"):
        return "'" + line.replace("\\", "\\\\").replace("'", "\\'") + "'"
    quoted = json.dumps(line, ensure_ascii=False)
    if language == "Go":
        return f"`{line}`" if '"' in line and "`" not in line else quoted
    if line.count('"') > line.count("'"):
        return "'" + quoted[1:-1].replace('\\"', '"').replace("'", "\\'") + "'"
    return quoted


def _fill(template: str, **values: str) -> str:
    """Fill a template. A placeholder at the start of a line gives its indent to every line of the value."""
    return _SLOT.sub(
        lambda slot: "\n".join((slot[1] or "") + line for line in values[slot[2]].split("\n")), str(template)
    )
