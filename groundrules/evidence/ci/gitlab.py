"""Reads the scripts of GitLab CI's jobs, in the main file and those that it includes from the repository."""

from collections.abc import Iterator
from typing import Any

from groundrules.evidence.ci.script import is_side_job, step_commands
from groundrules.evidence.commands.findings import SeenCommand
from groundrules.evidence.repository import Repository
from groundrules.evidence.shapes import items, text, texts
from groundrules.system.yaml import line_of

MAIN = ".gitlab-ci.yml"


def jobs(repository: Repository) -> Iterator[tuple[str, str, Any]]:
    """Yield each job with its file and name. Templates count as jobs, since others extend them."""
    included = (text(entry) or text(entry, "local") for entry in items(repository.yaml(MAIN), "include"))
    for path in (MAIN, *(path.lstrip("/") for path in included)):
        yield from ((path, name, job) for name, job in repository.yaml(path).items() if isinstance(job, dict))


def commands(repository: Repository) -> Iterator[SeenCommand]:
    for path, name, job in jobs(repository):
        gates = not is_side_job(f"{name} {text(job, 'stage')}") and text(job, "when") != "manual"
        cwd = "."
        for line in (line for key in ("before_script", "script") for entry in items(job, key) for line in texts(entry)):
            # A job's lines share one shell, so a `cd` holds for those after it.
            found = list(step_commands(f"{line}\n:", path, line_of(line), cwd, gates))
            yield from found
            cwd = found[-1].cwd if found else cwd
