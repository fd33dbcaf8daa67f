"""Finds where a project keeps its data."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from groundrules.evidence import languages, rules
from groundrules.evidence.repository import Repository
from groundrules.evidence.shapes import table, text, texts
from groundrules.evidence.stores_and_entry_points.dependencies import cite, runtime_dependencies
from groundrules.evidence.stores_and_entry_points.libraries import libraries
from groundrules.evidence.stores_and_entry_points.product import (
    Product,
    Sign,
    folder_of,
    product_of,
    shortened,
)
from groundrules.evidence.technologies import technologies
from groundrules.model.code import StoreOrEntryPoint
from groundrules.model.evidence import Citation
from groundrules.system.yaml import line_of

MAX_STORES = 8
MAX_PATHS = 8

_COMPOSE = ("compose.yaml", "compose.yml", "docker-compose.yml", "docker-compose.yaml")


class _Kind(NamedTuple):
    """An entry of `banks/evidence/stores.yaml`, with its parts as regular expressions."""

    key: str
    label: str
    packages: str
    files: str
    word: str  # its name in a container image or a database setting
    signs: list[Sign]
    is_engine: bool


class _Found(NamedTuple):
    kind: _Kind
    citations: list[Citation]  # the most telling first
    paths: list[str]
    support: int  # how many sorts of evidence agree


def stores(repository: Repository) -> list[StoreOrEntryPoint]:
    """List the stores, databases first and then by how much evidence there is for them."""
    product = product_of(repository)
    dependencies = runtime_dependencies(product)

    def find(group: str) -> list[_Found]:
        found = (_look_for(kind, product, dependencies) for kind in _kinds(group))
        return sorted((one for one in found if one.citations), key=lambda one: -one.support)

    engines, mappers, migrations = find("sql_engines"), find("mappers"), _migrations(product)
    if migrations and not engines and not mappers and libraries(product):
        migrations = []  # a library without a driver has them to set up its tests
    databases = _databases(engines, mappers, migrations)
    others = find("others")
    # storage/config.rs writes a settings file, and is not also a second store.
    settings = [one.citations[0] for one in others if one.kind.key == "settings"]
    others = [one for one in others if one.kind.key != "files" or one.citations[0] not in settings]
    return [*databases, *map(_store, others)][:MAX_STORES]


def _kinds(group: str) -> Iterator[_Kind]:
    images = {technology.name: technology.images for technology in technologies()}
    for key, entry in rules.entry(f"stores.{group}").items():
        packages = entry.get("packages", [])
        yield _Kind(
            str(key),
            str(entry["label"]),
            rules.any_of(packages) if isinstance(packages, list) else rules.pattern(packages),
            rules.pattern(entry["files"]) if "files" in entry else "",
            rules.any_of([*(images[entry["technology"]] if "technology" in entry else ()), *entry.get("words", ())]),
            list(_signs(key, entry.get("written_by"))),
            group == "sql_engines",
        )


def _signs(key: str, written_by: rules.Rule | None) -> Iterator[Sign]:
    for language in languages.languages():
        yield from (Sign.of(language.name, rule) for rule in language.get("stores", {}).get(key, ()))
        if written_by and (writes := language.get("writes_file")):
            yield Sign.of(language.name, {**writes, "only_in": written_by})


def _look_for(kind: _Kind, product: Product, dependencies: dict[str, str]) -> _Found:
    names = [name for name in dependencies if re.fullmatch(kind.packages, name)] if kind.packages else []
    declared = [cite(product.repository, dependencies[name], name) for name in names[:1]]
    configured = list(_configured(kind, product)) if kind.is_engine else []
    used = [citation for citation in product.showing(*kind.signs) if not _imports_itself(product, citation)]
    sorts = [configured, declared, used, list(_composed(kind, product.repository))]
    citations = [citation for sort in sorts for citation in sort]
    files = [citation.path for citation in used]
    if citations:
        files += product.matching(kind.files) if kind.files else []
        files += _named_after(kind, product) if kind.word else []
    return _Found(kind, citations, _gathered(files), sum(map(bool, sorts)))


def _imports_itself(product: Product, citation: Citation) -> bool:
    """Tell whether the import names its own Go module. A driver keeps nothing in the store that it speaks to."""
    module = re.search(r"(?m)^module (\S+?)(/v\d+)?$", product.repository.text("go.mod"))
    return bool(
        module and citation.line and f'"{module[1]}' in product.repository.lines(citation.path)[citation.line - 1]
    )


def _configured(kind: _Kind, product: Product) -> Iterator[Citation]:
    for rule in languages.listed("database_settings"):
        yield from product.saying(rule, then=rf"(?:{kind.word})\b")


def _composed(kind: _Kind, repository: Repository) -> Iterator[Citation]:
    """Cite the Compose services that one built from this code depends on. The others are there for the tests."""
    for path in _COMPOSE if kind.word else ():
        services = table(repository.yaml(path), "services")
        own = [spec for name, spec in services.items() if "build" in table(spec) and "test" not in str(name)]
        for name in (name for spec in own for name in (*table(spec, "depends_on"), *texts(spec, "depends_on"))):
            if re.search(rf"\b({kind.word})\b", image := text(services, name, "image")):
                yield Citation(path, line_of(image))


def _named_after(kind: _Kind, product: Product) -> list[str]:
    return product.matching(rf"(?:{kind.word})(?:[_-]\w+)?(?:\.[a-z]{{2,5}}|/.*)")


def _migrations(product: Product) -> list[Citation]:
    """Cite one file in each folder of numbered changes to tables.

    Folders of that name also hold codemods and guides.
    """
    folders: dict[str, list[str]] = {}
    changes_tables = rules.pattern(rules.entry("stores.changes_tables"))
    for path in product.matching(rules.pattern(rules.entry("stores.migration"))):
        folders.setdefault(_migration_folder(path), []).append(path)
    cited = (
        next((c for path in paths[:3] if (c := product.repository.cite(path, changes_tables)).line), None)
        for paths in list(folders.values())[:MAX_PATHS]
    )
    return [citation for citation in cited if citation and not citation.path.endswith((".md", ".mdx"))]


def _migration_folder(path: str) -> str:
    return re.sub(r"/(V|Version)?\d[^/]*(/\w+\.sql)?$", "/", path)


def _databases(engines: list[_Found], mappers: list[_Found], migrations: list[Citation]) -> list[StoreOrEntryPoint]:
    folders = [_migration_folder(citation.path) for citation in migrations]
    if mappers:
        # Behind a mapper there is one database, even where it can run on several engines.
        mapper = mappers[0]
        key = engines[0].kind.key if len(engines) == 1 else "database"
        label = f"{' or '.join(engine.kind.label for engine in engines) or 'The database'}, through {mapper.kind.label}"
        paths = [*mapper.paths, *folders, *(path for engine in engines for path in engine.paths)]
        return [StoreOrEntryPoint(key, label, (engines or mappers)[0].citations[0], _few(paths))]
    if migrations and not engines:
        return [
            StoreOrEntryPoint(
                "database", f"The database, with migrations in {folders[0]}", migrations[0], _few(folders)
            )
        ]
    return [_store(engine._replace(paths=[*engine.paths, *folders])) for engine in engines]


def _store(found: _Found) -> StoreOrEntryPoint:
    label = found.kind.label
    if found.kind.key in ("settings", "files"):
        label += f" (written by {shortened(found.citations[0].path)})"
    return StoreOrEntryPoint(found.kind.key, label, found.citations[0], _few(found.paths))


def _gathered(files: list[str]) -> list[str]:
    """Replace three or more files of one folder by that folder."""
    by_folder: dict[str, list[str]] = {}
    for path in dict.fromkeys(files):
        by_folder.setdefault(folder_of(path), []).append(path)
    groups = ([f"{folder}/"] if len(held) > 2 and folder != "." else held for folder, held in by_folder.items())
    return [path for group in groups for path in group]


def _few(paths: list[str]) -> tuple[str, ...]:
    folders = [path for path in paths if path.endswith("/")]
    outermost = (path for path in paths if not any(path != up and path.startswith(up) for up in folders))
    return tuple(dict.fromkeys(outermost))[:MAX_PATHS]
