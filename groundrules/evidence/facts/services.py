"""Services that the tests need, as CI starts them or the guide names them."""

import re
from collections.abc import Iterator

from groundrules.evidence import documents
from groundrules.evidence.ci import circleci, github, gitlab
from groundrules.evidence.repository import Repository
from groundrules.evidence.shapes import items, table, text
from groundrules.model.evidence import Citation, Fact, Field
from groundrules.system.yaml import line_of

_SERVICES = {
    "PostgreSQL": "postgres(ql)?|postgis|pgvector",
    "MySQL": "mysql|mariadb",
    "Redis": "redis|valkey",
    "MongoDB": "mongo(db)?",
    "RabbitMQ": "rabbitmq",
    "Kafka": "kafka",
    "Elasticsearch": "elasticsearch|opensearch",
    "Memcached": "memcached",
    "ClickHouse": "clickhouse",
    "MinIO": "minio",
}
_NEEDS = re.compile(
    r"(?i)\btest\w*\b[^.]{0,60}\b(requires?|needs?|depends? on|against)\b([^.]{0,80})"
    r"|\b(requires?|need)\b([^.]{0,60})\bto run (the )?tests"
)
_MAX_SERVICES = 3  # more than this is a matrix of optional integrations


def detect(repository: Repository) -> Iterator[Fact]:
    found: dict[str, Citation] = {}
    for words, citation in (*_in_guides(repository), *_in_ci(repository)):
        for name, pattern in _SERVICES.items():
            if re.search(rf"(?i)\b({pattern})\b", words):
                found.setdefault(name, citation)
    if len(found) <= _MAX_SERVICES:
        yield from (Fact(Field.ENVIRONMENT, name, (cited,), _start(repository, name)) for name, cited in found.items())


def _in_guides(repository: Repository) -> Iterator[tuple[str, Citation]]:
    for path in documents.guides(repository):
        for block in documents.blocks(repository, path):
            match = _NEEDS.search(block.text) if block.kind == "text" else None
            if match and not re.search(
                r"(?i)\b(not|no|some|optional\w*)\b|n't", block.text[max(match.start() - 20, 0) : match.end()]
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


def _start(repository: Repository, service: str) -> str:
    """The command that starts it, where a Compose file defines it."""
    for file in ("compose.yaml", "compose.yml", "docker-compose.yml", "docker-compose.yaml"):
        for name, spec in table(repository.yaml(file), "services").items():
            if re.search(_SERVICES[service], text(spec, "image")) and re.fullmatch(r"[\w.-]+", name):
                return f"docker compose up -d {name}"
    return ""
