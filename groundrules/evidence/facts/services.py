"""Finds the services that the tests need, as CI starts them or the guide names them."""

import re
from collections.abc import Iterator

from groundrules.evidence import documents, rules
from groundrules.evidence.ci import circleci, github, gitlab
from groundrules.evidence.repository import Repository
from groundrules.evidence.shapes import items, table, text
from groundrules.evidence.technologies import Technology, technologies
from groundrules.model.evidence import Citation, Fact, Field
from groundrules.system.yaml import line_of
from groundrules.text.negation import NOT

_MAX_SERVICES = 3  # more than this is a matrix of optional integrations


def detect(repository: Repository) -> Iterator[Fact]:
    found: dict[Technology, Citation] = {}
    for words, citation in (*_in_guides(repository), *_in_ci(repository)):
        for service in technologies():
            if service.images and re.search(rf"(?i)\b({'|'.join(service.images)})\b", words):
                found.setdefault(service, citation)
    if len(found) <= _MAX_SERVICES:
        for service, citation in found.items():
            yield Fact(Field.ENVIRONMENT, service.name, (citation,), _start(repository, service))


def _in_guides(repository: Repository) -> Iterator[tuple[str, Citation]]:
    for path in documents.guides(repository):
        for block in documents.blocks(repository, path):
            match = rules.matches("guides.tests_need", block.text) if block.kind == "text" else None
            if match and not re.search(
                rf"(?i)\b({NOT}|no|some|optional\w*)\b", block.text[max(match.start() - 20, 0) : match.end()]
            ):
                yield match[0], Citation(path, block.line)


def _in_ci(repository: Repository) -> Iterator[tuple[str, Citation]]:
    images: list[tuple[str, str]] = []
    # Only the main workflow: others test optional integrations.
    for path in github.workflows(repository):
        if github.is_main(path):
            jobs = table(repository.yaml(path), "jobs").items()
            services = (table(job, "services").values() for name, job in jobs if not re.search("(?i)e2e|integ", name))
            images += [(path, text(service) or text(service, "image")) for listed in services for service in listed]
    for path, _, job in gitlab.jobs(repository):
        images += [(path, text(service) or text(service, "name")) for service in items(job, "services")]
    for job in table(repository.yaml(circleci.CONFIG), "jobs").values():
        images += [(circleci.CONFIG, text(container, "image")) for container in items(job, "docker")[1:]]
    return ((image, Citation(path, line_of(image))) for path, image in images)


def _start(repository: Repository, service: Technology) -> str:
    """Return the command that starts the service, if a Compose file defines it."""
    for file in ("compose.yaml", "compose.yml", "docker-compose.yml", "docker-compose.yaml"):
        for name, spec in table(repository.yaml(file), "services").items():
            if any(word in text(spec, "image") for word in service.images) and re.fullmatch(r"[\w.-]+", name):
                return f"docker compose up -d {name}"
    return ""
