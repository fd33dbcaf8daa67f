"""Reads GitHub Actions: `run` steps in their working directories, and actions that stand for a command."""

import re
from collections.abc import Iterator
from typing import Any

from groundrules.evidence import rules
from groundrules.evidence.ci.script import is_side_job, step_commands
from groundrules.evidence.commands.findings import SeenCommand
from groundrules.evidence.repository import Repository
from groundrules.evidence.shapes import dig, items, table, text, texts
from groundrules.system.yaml import line_of
from groundrules.text.patterns import lazy

_EXPRESSION = lazy(r"\$\{\{\s*(matrix|env|inputs)\.([\w.-]+)\s*\}\}")


def workflows(repository: Repository) -> list[str]:
    """List the workflow files, the main ones first."""
    paths = repository.find(r"[^/]+\.ya?ml", ".github/workflows")
    return sorted(paths, key=lambda path: not is_main(path))


def is_main(path: str) -> bool:
    return bool(re.search(r"/(ci|tests?|main|build|checks?|lint|pr)\.ya?ml", path))


def commands(repository: Repository) -> Iterator[SeenCommand]:
    for path in workflows(repository):
        workflow = repository.yaml(path)
        triggers = set(table(workflow, "on") or texts(workflow, "on"))
        is_triggered = not triggers or not triggers.isdisjoint(rules.entry("ci.gating_events"))
        gating = is_triggered and not is_side_job(path.rpartition("/")[2])
        for name, job in table(workflow, "jobs").items():
            folder = text(job, "defaults", "run", "working-directory")
            folder = folder or text(workflow, "defaults", "run", "working-directory") or "."
            values = {"matrix": _first_combination(job), "env": table(workflow, "env") | table(job, "env")}
            yield from _steps(repository, path, items(job, "steps"), folder, values, gating and not is_side_job(name))


def _steps(
    repository: Repository, path: str, steps: list[Any], folder: str, values: dict[str, Any], gates: bool
) -> Iterator[SeenCommand]:
    def fill(script: str) -> str:
        return _EXPRESSION.sub(lambda match: text(values, match[1], *match[2].split(".")) or match[0], script)

    for step in steps:
        cwd = fill(text(step, "working-directory") or text(step, "with", "working-directory") or folder)
        uses = text(step, "uses")
        if run := text(step, "run"):
            yield from step_commands(fill(run), path, line_of(run), cwd, gates)
        elif template := rules.entry("ci.actions").get(uses.partition("@")[0].lower()):
            script = re.sub(r"\{(\w+)\}", lambda match, step=step: text(step, "with", match[1]), template)  # type: ignore[misc]
            yield from step_commands(fill(script), path, line_of(uses), cwd, gates)
        elif uses.startswith("./") and "inputs" not in values:  # one level: actions may use each other in a circle
            for action in repository.find(r"action\.ya?ml", uses[2:].rstrip("/") or "."):
                document = repository.yaml(action)
                defaults = {name: dig(spec, "default") for name, spec in table(document, "inputs").items()}
                inputs = {"inputs": defaults | table(step, "with")}
                yield from _steps(repository, action, items(document, "runs", "steps"), ".", values | inputs, gates)


def _first_combination(job: Any) -> dict[str, Any]:
    matrix = table(job, "strategy", "matrix")
    included = next((entry for entry in items(matrix, "include") if isinstance(entry, dict)), {})
    return included | {name: choices[0] for name, choices in matrix.items() if isinstance(choices, list) and choices}
