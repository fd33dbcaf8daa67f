"""Reads the `run` steps of CircleCI's jobs and reusable commands."""

from collections.abc import Iterator

from groundrules.evidence.ci.script import is_side_job, step_commands
from groundrules.evidence.commands.findings import SeenCommand
from groundrules.evidence.repository import Repository
from groundrules.evidence.shapes import items, table, text
from groundrules.system.yaml import line_of

CONFIG = ".circleci/config.yml"


def commands(repository: Repository) -> Iterator[SeenCommand]:
    config = repository.yaml(CONFIG)
    for name, job in (table(config, "commands") | table(config, "jobs")).items():
        for step in items(job, "steps"):
            script = text(step, "run") or text(step, "run", "command")
            folder = text(step, "run", "working_directory")
            cwd = folder if repository.under(folder) else "."
            filled = script.replace("<< ", "${{ ").replace(" >>", " }}") if "<< " in script else script
            yield from step_commands(filled, CONFIG, line_of(script), cwd, not is_side_job(name))
