"""Reads GitLab CI's jobs, in the main file and those that it includes from the repository."""

from collections.abc import Iterator
from typing import Any

from groundrules.evidence.ci.jobs import Job, Step, step
from groundrules.evidence.repository import Repository
from groundrules.evidence.shapes import dig, items, table, text, texts
from groundrules.model.evidence import Citation
from groundrules.system.yaml import line_of

MAIN = ".gitlab-ci.yml"
MAX_EXTENDS = 11  # GitLab's own limit


def jobs(repository: Repository) -> Iterator[Job]:
    main = repository.yaml(MAIN)
    included = (text(entry) or text(entry, "local") for entry in items(main, "include"))
    documents = {path: repository.yaml(path) for path in (MAIN, *(path.lstrip("/") for path in included))}
    written = {name: (path, job) for path, each in documents.items() for name, job in each.items()}
    shared = {key: (MAIN, found) for key, found in (main | table(main, "default")).items()}
    for name, (path, _) in written.items():
        job = {key: shared[key] for key in ("before_script", "services") if key in shared} | _extended(name, written)
        plain = {key: found for key, (_, found) in job.items()}
        if "script" in job and not name.startswith("."):
            variables = table(main, "variables") | table(plain, "variables")
            images = (text(service) or text(service, "name") for service in items(plain, "services"))
            services = tuple((image, Citation(job["services"][0], line_of(image))) for image in images)
            steps = tuple(_steps(job, _gates(plain), variables))
            yield Job(f"{name} {text(plain, 'stage')}".strip(), path, steps, services, str(dig(plain, "parallel")))


def _extended(name: str, written: dict[str, tuple[str, Any]]) -> dict[str, tuple[str, Any]]:
    """Return a job's keys with those of the jobs that it extends, each with the file that sets it."""
    found: dict[str, tuple[str, Any]] = {}
    waiting = [name]
    for _ in range(MAX_EXTENDS):
        path, job = written.get(waiting.pop(), ("", None)) if waiting else ("", None)
        found = {key: (path, each) for key, each in table(job).items()} | found
        waiting += texts(job, "extends")
    return found


def _gates(job: dict[str, Any]) -> bool:
    """Tell whether a merge request runs the job by itself, and fails with it."""
    only = texts(job, "only") + texts(job, "only", "refs")
    conditions = [rule for rule in items(job, "rules") if text(rule, "when") not in ("never", "manual")]
    elsewhere = ("$CI_COMMIT_TAG", "schedule", "BRANCH ==", "REF_NAME ==")
    on_a_change = [
        rule
        for rule in conditions
        if "merge_request" in text(rule, "if").lower() or not any(sign in text(rule, "if") for sign in elsewhere)
    ]
    return (
        text(job, "when") != "manual"
        and text(job, "allow_failure") != "true"
        and (not only or bool({"merge_requests", "branches", "pushes"} & set(only)))
        and ("rules" not in job or bool(on_a_change))
    )


def _steps(job: dict[str, tuple[str, Any]], gates: bool, variables: dict[str, Any]) -> Iterator[Step]:
    cwd = "."
    for path, entries in (job[key] for key in ("before_script", "script") if key in job):
        for line in (line for entry in items(entries) for line in texts(entry)):
            # A job's lines share one shell, so a `cd` holds for those after it.
            found = step(f"{line}\n:", Citation(path, line_of(line)), cwd, gates, variables)
            cwd = found.commands[-1].cwd if found.commands else cwd
            yield found
