"""Gathers CI's jobs, and the commands that they run and the docs show."""

import functools

from groundrules.evidence import rules
from groundrules.evidence.ci import circleci, docs, github, gitlab
from groundrules.evidence.ci.jobs import Job
from groundrules.evidence.commands.findings import SeenCommand
from groundrules.evidence.repository import Repository


@functools.lru_cache(maxsize=1)
def all_jobs(repository: Repository) -> tuple[Job, ...]:
    return (*github.jobs(repository), *gitlab.jobs(repository), *circleci.jobs(repository))


def gather(repository: Repository) -> list[SeenCommand]:
    """List the commands of the docs, then those of CI. They rank each role's candidates, and supply flags."""
    found = list(docs.commands(repository))
    for job in all_jobs(repository):
        is_side = job.is_side
        found += (
            seen._replace(job=job.name, gates=seen.gates and not is_side)
            for step in job.steps
            for seen in step.commands
            if not step.is_variant and seen.call.words[0] not in rules.entry("ci.says_nothing")
        )
    return found
