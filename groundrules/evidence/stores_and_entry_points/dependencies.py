"""Finds what the product's packages need in order to run, and leaves out what is optional or for development."""

import re
from collections.abc import Callable

from groundrules.evidence import dependencies, languages, rules
from groundrules.evidence.repository import Repository
from groundrules.evidence.shapes import dig, table, texts
from groundrules.evidence.stores_and_entry_points.product import MAX_MANIFESTS, Product, folder_of
from groundrules.model.evidence import Citation


def runtime_dependencies(product: Product) -> dict[str, str]:
    """Map each name, in lower case, to the shallowest manifest that declares it."""
    found: dict[str, str] = {}
    for described in languages.listed("runtime_dependencies"):
        name = described["file"]
        paths = product.matching(re.escape(name[1:])) if name.startswith("*") else product.named(name)
        for manifest in paths[:MAX_MANIFESTS]:
            for dependency in _read(product.repository, manifest, described):
                found.setdefault(dependency.lower(), manifest)
    return found


def cite(repository: Repository, manifest: str, name: str) -> Citation:
    word = rf"(?i)^(?![ \t]*(#|//)).*?(?<![\w-]){re.escape(name)}(?![\w-])"
    listed = repository.cite(manifest, r'(?m)^[ \t]*"?(dependencies|require)\b|^\[[\w.]*dependencies', word)
    return listed if listed.line else repository.cite(manifest, word)


def _read(repository: Repository, path: str, described: rules.Rule) -> list[str]:
    if reader := _READERS.get(described["file"]):
        return reader(repository, path)
    return [name for name, is_optional in dependencies.read(repository, path, described).items() if not is_optional]


def _pyproject(repository: Repository, path: str) -> list[str]:
    document = repository.toml(path)
    poetry = table(document, "tool", "poetry", "dependencies").items()
    required = [name for name, spec in poetry if dig(spec, "optional") is not True]
    return dependencies.requirement_names(texts(document, "project", "dependencies")) + required


def _setup(repository: Repository, path: str) -> list[str]:
    listed = re.search(r"install_requires\s*=\s*(\[(?s:.*?)(?:\]\s*+[,)]|\Z)|(\n[ \t]+.*)+)", repository.text(path))
    return re.findall(r"""(?m)(?:["']|^[ \t]+)([A-Za-z][\w.-]*)""", listed[1]) if listed else []


def _gemfile(repository: Repository, path: str) -> list[str]:
    if any(name.endswith(".gemspec") for name in repository.children(folder_of(path))):
        return []  # a gem's Gemfile holds only what it is developed with
    grouped = r"(?ms)^group (?![^\n]*:production).*?(?:^end|\Z)"
    ungrouped = re.sub(grouped, "", repository.text(path))
    return re.findall(r"""(?m)^[ \t]*gem ["']([\w-]++)(?!.*\bgroups?:)""", ungrouped)


def _maven(repository: Repository, path: str) -> list[str]:
    aside = r"(?s)<(dependencyManagement|build|profiles|exclusions)>.*?(?:</\1>|\Z)|<!--.*?(?:-->|\Z)"
    blocks = re.findall(r"(?s)<dependency>(.*?)(?:</dependency>|\Z)", re.sub(aside, "", repository.text(path)))
    needed = (block for block in blocks if not re.search("<scope>(test|provided)|<optional>true", block))
    return [name for block in needed for name in re.findall(r"<artifactId>([\w.-]+)", block)]


# For the manifests that neither a table nor one pattern can read. Those of Go and Deno are not read at all: they do
# not tell what only the tests need, so the imports are looked at instead.
_READERS: dict[str, Callable[[Repository, str], list[str]]] = {
    "pyproject.toml": _pyproject,
    "setup.py": _setup,
    "setup.cfg": _setup,
    "Gemfile": _gemfile,
    "pom.xml": _maven,
}
