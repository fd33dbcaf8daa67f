"""Finds the services that CI runs beside the tests, and the Compose files that can start them."""

import posixpath
import re
import shlex
from collections.abc import Iterator
from typing import Any

from groundrules.evidence import rules
from groundrules.evidence.ci.jobs import Job
from groundrules.evidence.commands.findings import SeenCommand
from groundrules.evidence.pull_request.project import Project, as_seen, gating, of_command
from groundrules.evidence.shapes import dig, table, text
from groundrules.evidence.technologies import Technology, technologies
from groundrules.model.evidence import Citation, Command, Fact, Field
from groundrules.system.yaml import line_of
from groundrules.text.patterns import lazy

MAX_SERVICES = 3  # more than this is a list of optional integrations
DEFAULT_FILE = lazy(r"(docker-)?compose\.ya?ml")  # Compose finds it without `-f`


def needed(project: Project) -> Iterator[Fact]:
    """Yield the services without which CI never runs the project's tests."""
    tests = {c.cwd: c for c in reversed(project.picked) if c.role == "test"}
    found: dict[Technology, Citation] = {}
    for command in tests.values():
        jobs = [job for job in project.test_jobs if project.runs(job, command)]
        each = [_of_job(job) for job in jobs]
        if parts := _parts(project, command, jobs):
            each = [{service: at for job in parts for service, at in _of_job(job).items()}]
        found |= {service: at for service, at in (each or [{}])[0].items() if all(service in other for other in each)}
    if len(found) <= MAX_SERVICES:
        yield from (Fact(Field.ENVIRONMENT, service.name, (citation,)) for service, citation in found.items())


def _parts(project: Project, command: Command, jobs: list[Job]) -> list[Job]:
    """Return the jobs that each run a share of the test task, where CI runs it only in shares such as `test:server`."""
    whole = project.task(of_command(command))
    runs = [(job, seen) for job in jobs for seen in gating(job) if project.test_tools(seen)]
    if not whole or any(project.task(seen) in (whole, None) for _, seen in runs):
        return []
    ways = ("sqlite", *(image for service in technologies() for image in service.images))
    plain = ((job, seen.call.line) for job, seen in runs if not rules.matches("setup.other_suite", seen.call.line))
    return [job for job, line in plain if not any(way in line for way in ways)]


def starting(project: Project, names: list[str]) -> SeenCommand | None:
    """Return the command that starts these services, if one Compose file has them all."""
    wanted = [service for service in technologies() if service.name in names]
    for path, defined in _compose_files(project) if wanted else ():
        # Tests on the host reach a service only through a port that it publishes.
        images = {name: text(spec, "image") for name, spec in defined.items() if dig(spec, "ports")}
        found = [next((name for name, image in images.items() if _is_image_of(each, image)), "") for each in wanted]
        if all(found):
            return _up(path, found[0], found)
    return None


def starting_container(project: Project, container: str) -> SeenCommand | None:
    """Return the command that starts the stack which has this container."""
    for path, defined in _compose_files(project):
        for name in (name for name, spec in defined.items() if container in (name, text(spec, "container_name"))):
            return _up(path, name, [])
    return None


def _of_job(job: Job) -> dict[Technology, Citation]:
    """Return a job's services, but for one that its matrix names: that is only one way to run it."""
    found = {}
    for service in (service for service in technologies() if service.images and job.services):
        cited = [citation for image, citation in job.services if _is_image_of(service, image)]
        has_rival = "sqlite" in job.variants.lower() or sum(_is_named(t, job.variants) for t in technologies()) > 1
        if cited and not (has_rival and _is_named(service, job.variants)):
            found[service] = cited[0]
    return found


def _is_named(service: Technology, variants: str) -> bool:
    return any(word in variants.lower() for word in service.images)


def _is_image_of(service: Technology, image: str) -> bool:
    return re.split("[:@-]", posixpath.basename(image))[0] in service.images


def _up(path: str, cited: str, names: list[str]) -> SeenCommand:
    file = [] if DEFAULT_FILE.fullmatch(path) else ["-f", path]
    return as_seen(shlex.join(["docker", "compose", *file, "up", "-d", *names]), ".", Citation(path, line_of(cited)))


def _compose_files(project: Project) -> Iterator[tuple[str, dict[str, Any]]]:
    """Yield the Compose files that are for development, with their services. Those that say so come first."""
    repository = project.repository
    near = [path for name in rules.entry("setup.compose_folders") for path in repository.under(name)[:200]]
    paths = [path for path in (*repository.children("."), *near) if rules.matches("setup.compose_file", path)]
    for path in sorted(paths, key=lambda path: (not re.search("dev|local", path), path.count("/"), len(path))):
        yield path, table(repository.yaml(path), "services")
