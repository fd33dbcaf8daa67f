"""What the product's packages need in order to run: not what is optional, or only for development."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from groundrules.evidence.repository import Repository
from groundrules.evidence.shapes import dig, table, texts
from groundrules.evidence.stores_and_entry_points.product import MAX_MANIFESTS, Product, folder_of
from groundrules.model.evidence import Citation

Reader = Callable[[Repository, str], list[str]]


def runtime_dependencies(product: Product) -> dict[str, str]:
    """Name, in lower case → the shallowest manifest that declares it."""
    found: dict[str, str] = {}
    for manifest, read in _manifests(product):
        for name in read(product.repository, manifest):
            found.setdefault(name.lower(), manifest)
    return found


def cite(repository: Repository, manifest: str, name: str) -> Citation:
    word = rf"(?i)^(?![ \t]*(#|//)).*?(?<![\w-]){re.escape(name)}(?![\w-])"
    listed = repository.cite(manifest, r'(?m)^[ \t]*"?(dependencies|require)\b|^\[[\w.]*dependencies', word)
    return listed if listed.line else repository.cite(manifest, word)


def _manifests(product: Product) -> Iterator[tuple[str, Reader]]:
    for name, read in _READERS.items():
        paths = product.matching(re.escape(name))[:MAX_MANIFESTS] if name.startswith(".") else product.named(name)
        yield from ((path, read) for path in paths)


def _finder(pattern: str, without: str = "") -> Reader:
    def read(repository: Repository, path: str) -> list[str]:
        text = re.sub(without, "", repository.text(path)) if without else repository.text(path)
        return re.findall(pattern, text, re.MULTILINE)

    return read


def _required(dependencies: dict[str, Any]) -> list[str]:
    return [name for name, spec in dependencies.items() if dig(spec, "optional") is not True]


def _pyproject(repository: Repository, path: str) -> list[str]:
    document = repository.toml(path)
    names = [re.split(r"[^\w.-]", requirement)[0] for requirement in texts(document, "project", "dependencies")]
    return names + _required(table(document, "tool", "poetry", "dependencies"))


def _setup(repository: Repository, path: str) -> list[str]:
    listed = re.search(r"install_requires\s*=\s*(\[(?s:.*?)(?:\]\s*+[,)]|\Z)|(\n[ \t]+.*)+)", repository.text(path))
    return re.findall(r"""(?m)(?:["']|^[ \t]+)([A-Za-z][\w.-]*)""", listed[1]) if listed else []


def _gemfile(repository: Repository, path: str) -> list[str]:
    if any(name.endswith(".gemspec") for name in repository.children(folder_of(path))):
        return []  # a gem's Gemfile holds only what it is developed with
    grouped = r"(?ms)^group (?![^\n]*:production).*?(?:^end|\Z)"
    return _finder(r"""^[ \t]*gem ["']([\w-]++)(?!.*\bgroups?:)""", grouped)(repository, path)


def _maven(repository: Repository, path: str) -> list[str]:
    aside = r"(?s)<(dependencyManagement|build|profiles|exclusions)>.*?(?:</\1>|\Z)|<!--.*?(?:-->|\Z)"
    blocks = re.findall(r"(?s)<dependency>(.*?)(?:</dependency>|\Z)", re.sub(aside, "", repository.text(path)))
    needed = (block for block in blocks if not re.search("<scope>(test|provided)|<optional>true", block))
    return [name for block in needed for name in re.findall(r"<artifactId>([\w.-]+)", block)]


_gradle = _finder(r"""^[ \t]*(?:implementation|api|runtimeOnly)[ (]+(?:["'][\w.-]+:|libs\.)([\w.-]+)""")

# The manifests of Go and Deno do not tell what only the tests need, so their imports are read instead.
_READERS: dict[str, Reader] = {
    "package.json": lambda repository, path: [*table(repository.json(path), "dependencies")],
    "pyproject.toml": _pyproject,
    "requirements.txt": _finder(r"^([A-Za-z][\w.-]*)"),
    "setup.py": _setup,
    "setup.cfg": _setup,
    "Pipfile": lambda repository, path: [*table(repository.toml(path), "packages")],
    "Cargo.toml": lambda repository, path: _required(table(repository.toml(path), "dependencies")),
    "composer.json": lambda repository, path: [*table(repository.json(path), "require")],
    "pubspec.yaml": lambda repository, path: [*table(repository.yaml(path), "dependencies")],
    "Gemfile": _gemfile,
    ".gemspec": _finder(r"""^[^#\n]*add_(?:runtime_)?dependency[ (]+["']([\w-]+)"""),
    "mix.exs": _finder(r"^[^#\n]*\{:(\w+),(?![^{}]*(?:optional|only):)"),
    "pom.xml": _maven,
    "build.gradle": _gradle,
    "build.gradle.kts": _gradle,
    ".csproj": _finder(r'<PackageReference Include="([\w.-]+)"(?![^<>]*PrivateAssets)'),
    "Package.swift": _finder(r'^[ \t]*\.package\(.*?url: "[^"]*/([\w.-]+?)(?:\.git)?"'),
}
