"""What kind of program this is, and its key tools, from the dependencies that its manifests declare."""

import re
from collections.abc import Iterator

from groundrules.evidence.repository import Repository
from groundrules.evidence.shapes import table, texts
from groundrules.evidence.technologies import architectures, key_tools
from groundrules.model.evidence import Citation, Fact, Field

# For manifests that we do not parse: where a dependency's name stands.
_DECLARATIONS = {
    "requirements.txt": r"^([\w.-]+)",
    "go.mod": r"^(?:require)?[ \t]+(\S+) v\S+$",
    "Gemfile": r"""^[ \t]*gem ["']([\w-]+)""",
    "mix.exs": r"\{:(\w+),(?![^{}]*optional)",
    "pom.xml": r"<artifactId>([\w-]+)",
    "build.gradle": r"""\w:([\w-]+)[:"']""",
    "build.gradle.kts": r"""\w:([\w-]+)[:"']""",
}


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
    """Name → manifest, for what the project runs on and for what it is developed with."""
    package, pyproject = repository.json("package.json"), repository.toml("pyproject.toml")
    groups = table(pyproject, "dependency-groups") | table(pyproject, "project", "optional-dependencies")
    runtime = {
        "package.json": [*table(package, "dependencies")],
        "pyproject.toml": _names(
            [*texts(pyproject, "project", "dependencies"), *table(pyproject, "tool", "poetry", "dependencies")]
        ),
        "Cargo.toml": [*table(repository.toml("Cargo.toml"), "dependencies")],
        "composer.json": [*table(repository.json("composer.json"), "require")],
        "pubspec.yaml": [*table(repository.yaml("pubspec.yaml"), "dependencies")],
        **{file: re.findall(pattern, repository.text(file), re.MULTILINE) for file, pattern in _DECLARATIONS.items()},
    }
    if any(name.endswith(".gemspec") for name in repository.children(".")):
        runtime["Gemfile"], gems = [], runtime["Gemfile"]  # a gem's Gemfile holds only what it is developed with
    else:
        gems = []
    development = {
        "package.json": [*table(package, "devDependencies")],
        "pyproject.toml": _names([entry for group in groups for entry in texts(groups, group)]),
        "composer.json": [*table(repository.json("composer.json"), "require-dev")],
        "Gemfile": gems,
    }
    return _by_name(runtime), _by_name(development)


def _names(requirements: list[str]) -> list[str]:
    return [re.split(r"[^\w.-]", requirement)[0] for requirement in requirements]


def _by_name(by_file: dict[str, list[str]]) -> dict[str, str]:
    return {name.lower(): file for file, names in by_file.items() for name in names}
