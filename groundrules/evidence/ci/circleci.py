"""Reads CircleCI's jobs, with the reusable commands that they call."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from groundrules.evidence.ci.jobs import Job, Step, step
from groundrules.evidence.repository import Repository
from groundrules.evidence.shapes import dig, items, table, text, texts
from groundrules.model.evidence import Citation
from groundrules.system.yaml import line_of

CONFIG = ".circleci/config.yml"
MAX_STEPS = 300


def jobs(repository: Repository) -> Iterator[Job]:
    config = repository.yaml(CONFIG)
    gating = set(_on_any_branch(config)) if table(config, "workflows") else set(table(config, "jobs"))
    for name, job in table(config, "jobs").items():
        steps = islice(_steps(repository, job, {}, name in gating, ()), MAX_STEPS)
        executor = table(config, "executors", text(job, "executor") or text(job, "executor", "name"))
        images = (text(container, "image") for container in (items(job, "docker") or items(executor, "docker"))[1:])
        yield Job(name, CONFIG, tuple(steps), tuple((image, Citation(CONFIG, line_of(image))) for image in images))


def _on_any_branch(config: dict[str, Any]) -> Iterator[str]:
    for workflow in table(config, "workflows").values():
        for name, options in map(_named, [] if dig(workflow, "triggers") else items(workflow, "jobs")):
            branches = table(options, "filters", "branches")
            if {*texts(branches, "only")} <= {"/.*/"} and "/.*/" not in texts(branches, "ignore"):
                yield name


def _named(entry: Any) -> tuple[str, Any]:
    return next(iter(table(entry).items()), (text(entry), None))


def _steps(repository: Repository, owner: Any, given: Any, gates: bool, within: tuple[str, ...]) -> Iterator[Step]:
    values = {name: dig(spec, "default") for name, spec in table(owner, "parameters").items()} | table(given)
    for name, options in map(_named, items(owner, "steps")):
        if name == "run":
            script, folder = text(options) or text(options, "command"), text(options, "working_directory")
            filled = re.sub(r"<< ?(?:parameters\.)?([\w.-]+) ?>>", lambda s: text(values, s[1]) or "${{ }}", script)
            cwd = folder if repository.under(folder) else "."
            runs = gates and text(options, "when") != "on_fail"
            variables = table(owner, "environment") | table(options, "environment")
            yield step(filled, Citation(CONFIG, line_of(script)), cwd, runs, variables)
        elif name not in within:
            called = table(repository.yaml(CONFIG), "commands", name)
            yield from _steps(repository, called, options, gates, (*within, name))
