"""CircleCI: the `run` steps of its jobs and reusable commands."""

from collections.abc import Iterator

from groundrules.evidence.ci.script import ci_witnesses, is_side_job
from groundrules.evidence.commands.findings import Witness
from groundrules.evidence.repository import Repository
from groundrules.evidence.shapes import items, table, text
from groundrules.system.yaml import line_of

CONFIG = ".circleci/config.yml"


def witnesses(repository: Repository) -> Iterator[Witness]:
    config = repository.yaml(CONFIG)
    for name, job in (table(config, "commands") | table(config, "jobs")).items():
        for step in items(job, "steps"):
            script = text(step, "run") or text(step, "run", "command")
            folder = text(step, "run", "working_directory")
            cwd = folder if repository.under(folder) else "."
            filled = script.replace("<< ", "${{ ").replace(" >>", " }}") if "<< " in script else script
            yield from ci_witnesses(filled, CONFIG, line_of(script), cwd, not is_side_job(name))
