"""Tells what kind of program this is, and its key tools, from the dependencies that its manifests declare."""

import re
from collections.abc import Iterable, Iterator

from groundrules.evidence import dependencies, languages
from groundrules.evidence.repository import Repository
from groundrules.evidence.shapes import table, texts
from groundrules.evidence.technologies import architectures, key_tools
from groundrules.model.evidence import Citation, Fact, Field


def detect(repository: Repository) -> Iterator[Fact]:
    runtime, development = _dependencies(repository)

    def cite(name: str, file: str) -> tuple[Citation, ...]:
        return (repository.cite(file, rf"(?i)(?<![\w/-]){re.escape(name)}(?![\w/-])"),)

    declared = development | runtime
    if not declared:
        return
    for name, kind in architectures().items():
        if name in runtime:
            yield Fact(Field.ARCHITECTURE, kind, cite(name, runtime[name]))
            break
    for name, tool in key_tools().items():
        if name in declared:
            yield Fact(Field.TOOL, tool, cite(name, declared[name]))


def _dependencies(repository: Repository) -> tuple[dict[str, str], dict[str, str]]:
    """Map names to their manifest: those that the project runs on, and those that it is developed with."""
    pyproject = repository.toml("pyproject.toml")
    groups = table(pyproject, "dependency-groups") | table(pyproject, "project", "optional-dependencies")
    needed = [*texts(pyproject, "project", "dependencies"), *table(pyproject, "tool", "poetry", "dependencies")]
    runtime = _in("pyproject.toml", dependencies.requirement_names(needed))
    development = _in("pyproject.toml", dependencies.requirement_names([e for g in groups for e in texts(groups, g)]))
    is_gem = any(name.endswith(".gemspec") for name in repository.children("."))
    for described in languages.listed("listed_dependencies"):
        file = str(described["file"])
        # A gem's Gemfile holds only what it is developed with.
        found = development if "development" in described or (is_gem and file == "Gemfile") else runtime
        found |= _in(file, dependencies.read(repository, file, described))
    return runtime, development


def _in(file: str, names: Iterable[str]) -> dict[str, str]:
    return {name.lower(): file for name in names}
