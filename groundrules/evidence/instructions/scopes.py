"""Reads when an agent loads a rule, and knows the form in which each agent takes a rule that is limited to paths."""

import re
from typing import Any, Literal, NamedTuple

from groundrules.evidence.instructions import front_matter
from groundrules.evidence.shapes import text, texts
from groundrules.model.instructions import InstructionFile

When = Literal["always", "paths", "description", "request"]


class Form(NamedTuple):
    host: str
    folder: str
    suffix: str
    key: str  # of the globs
    style: Literal["list", "bare", "quoted"]  # a YAML list, or one text with commas between the globs
    beside: tuple[str, ...] = ()  # the other lines of front matter that a rule limited to paths has
    is_on_by_default: bool = True  # a rule that names no scope is always loaded

    def holds(self, path: str) -> bool:
        return path.startswith(f"{self.folder}/")


class Scope(NamedTuple):
    when: When
    globs: tuple[str, ...]  # empty unless it is limited to paths
    body: str  # without the front matter
    description: str = ""


# Of two forms for one agent, the first is the one to write.
FORMS = (
    Form("claude", ".claude/rules", ".md", "paths", "list"),
    Form("cursor", ".cursor/rules", ".mdc", "globs", "bare", ("alwaysApply: false",), is_on_by_default=False),
    Form("copilot", ".github/instructions", ".instructions.md", "applyTo", "quoted", is_on_by_default=False),
    Form("windsurf", ".windsurf/rules", ".md", "globs", "bare", ("trigger: glob",)),
    Form("windsurf", ".devin/rules", ".md", "globs", "bare", ("trigger: glob",)),
    Form("cline", ".clinerules", ".md", "paths", "list"),
)
SCOPE_KEYS = tuple(dict.fromkeys(form.key for form in FORMS))

_EVERYTHING = {"**", "**/*", "*"}
_TRIGGERS: dict[str, When] = {"always_on": "always", "model_decision": "description", "manual": "request"}


def form_of(path: str) -> Form | None:
    return next((form for form in FORMS if form.holds(path)), None)


def without_suffix(name: str) -> str:
    """Return a rule's name without the suffix of any agent's form."""
    return re.sub(r"(\.instructions)?\.mdc?$", "", name)


def scope_of(file: InstructionFile) -> Scope:
    """Return the scope that the author gave the rule, also under another agent's key.

    Only a file in a dot-folder has one. Any other is always loaded, within its own folder.
    """
    if not file.path.startswith("."):
        return Scope("always", (), file.text.removeprefix("\ufeff"))
    keys, body, *_ = front_matter.read(file.text)
    form, description = form_of(file.path), " ".join(text(keys, "description").split())
    globs = next(filter(None, (globs_at(keys, key) for key in (form.key if form else "", *SCOPE_KEYS))), ())
    always = text(keys, "alwaysApply").lower()
    when: When
    if text(keys, "trigger") in _TRIGGERS:
        when = _TRIGGERS[keys["trigger"]]
    elif always == "true" or _EVERYTHING & set(globs):
        when = "always"
    elif globs:
        when = "paths"
    elif always == "false" or (form and not form.is_on_by_default):
        when = "description" if description else "request"
    else:
        when = "always"
    return Scope(when, globs if when == "paths" else (), body, description)


def globs_at(keys: dict[str, Any], key: str) -> tuple[str, ...]:
    """Return the globs under a key, however they are written."""
    parts = (part for entry in texts(keys, key) for part in re.split(r",(?![^{]{0,500}\})", _unbracketed(entry)))
    return tuple(filter(None, (part.strip().strip("\"'") for part in parts)))


def _unbracketed(entry: str) -> str:
    """Take the brackets off a list that is not valid YAML, such as `[*.ts, *.js]`."""
    return entry[1:-1] if entry.startswith("[") and entry.endswith("]") else entry
