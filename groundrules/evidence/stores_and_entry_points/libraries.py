"""Finds where a published library's public API starts."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from groundrules.evidence import languages, rules
from groundrules.evidence.shapes import dig, table, text
from groundrules.evidence.stores_and_entry_points.product import MAX_MANIFESTS, Product, Sign, beside, folder_of
from groundrules.model.evidence import Citation

MIN_SHARE = 0.2  # of the source files: bindings and helpers in another language are not the product

_GRADLE_LOGIC = ("gradle", "buildSrc", "build-logic")


class Library(NamedTuple):
    citation: Citation
    path: str  # the file that exports it, or its folder
    package: str

    @property
    def name(self) -> str:
        return "" if self.package == "." else self.package.rpartition("/")[2]

    @property
    def is_core(self) -> bool:
        return self.name == "lib" or self.name.lower().endswith("core")


def libraries(product: Product) -> list[Library]:
    """List the libraries, the main one first: the root's, or the one that the project is named after."""
    finders = {"python": _python, "node": _node, "rust": _rust, "go": _go, "php": _php, "c": _c}
    main = [language for language, share in product.shares.items() if share >= MIN_SHARE]
    found = [one for name in main for one in (finders[name](product) if name in finders else _laid_out(product, name))]

    def prominence(one: Library) -> tuple[bool, bool, bool, int]:
        return one.package == ".", product.is_namesake(one.name), one.is_core, product.weight(one.package)

    return sorted(found, key=prominence, reverse=True)


def _at(product: Product, manifest: str, citation: Citation, *names: str) -> Iterator[Library]:
    """Yield the first of `names` that is there, beside the manifest."""
    for path in (beside(manifest, name) for name in names):
        if product.repository.has(path) or (path != "." and product.repository.under(path)):
            yield Library(citation, path if product.repository.has(path) else f"{path}/", folder_of(manifest))
            return


def _python(product: Product) -> Iterator[Library]:
    repository = product.repository
    for manifest in (*product.named("pyproject.toml"), *product.named("setup.py")):
        start = "" if folder_of(manifest) == "." else f"{folder_of(manifest)}/"
        is_built = repository.cite(manifest, r"^\[build-system|^(setuptools\.)?setup\(").line
        packages = product.matching(rf"^{re.escape(start)}(?:src/|lib/)?\w+/__init__\.py") if is_built else []
        for path in sorted(packages, key=lambda path: -product.weight(folder_of(path)))[:1]:
            # An application's package exports nothing, or only its version.
            exports = r"""^__all__\b[^=]*=[^,]*,[^,]*,|^from (\.|\w+\.)\S* import (?!.*(version|main))"""
            if (citation := repository.cite(path, exports)).line:
                yield Library(citation, path, folder_of(manifest))
            elif (citation := repository.cite(manifest, r"\A(?![\s\S]*scripts)[\s\S]*?Programming Language ::")).line:
                yield Library(citation, f"{folder_of(path)}/", folder_of(manifest))  # published, and with no command


def _node(product: Product) -> Iterator[Library]:
    repository = product.repository
    for path in product.named("package.json"):
        package = repository.json(path)
        is_library = {"exports", "types", "typings"} & set(package) or ("main" in package and "files" in package)
        if is_library and not package.get("private") and "contributes" not in package:
            sources = (f"{folder}index.{end}" for folder in ("src/", "", "lib/") for end in ("ts", "tsx", "js", "mjs"))
            citation = repository.cite(path, r'"(exports|main|types|typings)"\s*:')
            others = () if "bin" in package else (text(package, "main"), text(package, "exports"), "src")
            yield from _at(product, path, citation, *sources, *filter(None, others))
    for path in product.named("deno.json"):
        if "exports" in repository.jsonc(path):
            yield from _at(product, path, repository.cite(path, '"exports"'), "mod.ts", "src/mod.ts")


def _rust(product: Product) -> Iterator[Library]:
    for path in product.named("Cargo.toml"):
        manifest = product.repository.toml(path)
        is_program = "bin" in manifest or product.repository.has(beside(path, "src/main.rs"))
        if "package" in manifest and dig(manifest, "package", "publish") is not False and not is_program:
            yield from _at(product, path, product.repository.cite(path, r"^\[package"), "src/lib.rs")


def _go(product: Product) -> Iterator[Library]:
    """Find a Go library. A module whose root is a program is an application, whatever its packages export."""
    if not product.repository.has("go.mod") or product.showing(Sign("go", r"package main$", r"^(cmd/)?[^/]+$")):
        return
    exported = product.showing(Sign("go", r"func [A-Z]", r"^(?!cmd/|internal/)([^/]+/)?[^/]+$"))
    folders = [folder_of(citation.path) for citation in exported]
    if folders and (folders.count(".") > 1 or not product.repository.under("cmd")):
        module = product.repository.cite("go.mod", "^module ")
        yield Library(module, "" if "." in folders else f"{max(folders, key=folders.count)}/", ".")


def _php(product: Product) -> Iterator[Library]:
    for path in product.named("composer.json"):
        package = product.repository.json(path)
        if text(package, "type") in ("", "library") and "name" in package and table(package, "autoload"):
            yield from _at(product, path, product.repository.cite(path, '"autoload"'), "src", "lib")


def _c(product: Product) -> Iterator[Library]:
    for path in ("CMakeLists.txt", "meson.build"):
        if (citation := product.repository.cite(path, r"(?i)^[ \t]*project\s*\(")).line:
            yield from _at(product, path, citation, "include")


def _laid_out(product: Product, language: str) -> Iterator[Library]:
    """Find the libraries of a language whose file has a `library` entry."""
    if not (layout := languages.named(language).get("library")):
        return
    ending, published, places = rules.pattern(layout["manifest"]), rules.pattern(layout["published"]), layout["code"]
    manifests = product.matching(ending)[:MAX_MANIFESTS]
    cited = {path: product.repository.cite(path, published) for path in manifests}
    # Maven and Gradle modules inherit from the root how they are published.
    inherited = next((c for path, c in cited.items() if language == "jvm" and c.line and "/" not in path), None)
    if language == "jvm" and not inherited:
        shared = (path for folder in _GRADLE_LOGIC for path in product.repository.under(folder)[:MAX_MANIFESTS])
        scripts = (path for path in shared if path.endswith((".gradle", ".gradle.kts")))
        inherited = next(
            (c for path in scripts if (c := product.repository.cite(path, "maven.?[pP]ublish")).line), None
        )
    for path in manifests:
        if re.search(r"\bmainClass\w*\s*[=.(]", product.repository.text(path)):
            continue
        if citation := cited[path] if cited[path].line else inherited:
            declared = text(product.repository.yaml(path), "name") if language == "dart" else ""
            name = declared or path.rpartition("/")[2].rpartition(".")[0]
            for library in _at(product, path, citation, *(place.format(name=name) for place in places)):
                yield library._replace(path=re.sub(r"[^/]*\.csproj$", "", library.path))
