"""Where a published library's public API starts."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from groundrules.evidence.landmarks.product import MAX_MANIFESTS, Product, Sign, beside, folder_of
from groundrules.evidence.shapes import dig, table, text
from groundrules.model.evidence import Citation

MIN_SHARE = 0.2  # of the source files: bindings and helpers in another language are not the product


class Library(NamedTuple):
    citation: Citation
    path: str  # the file that exports it, or its folder
    package: str


def libraries(product: Product) -> list[Library]:
    """The largest first."""
    finders = {"python": _python, "node": _node, "rust": _rust, "go": _go, "php": _php, "c": _c}
    main = [language for language, share in product.shares.items() if share >= MIN_SHARE]
    found = [one for name in main for one in (finders[name](product) if name in finders else _laid_out(product, name))]
    return sorted(found, key=lambda one: -product.weight(one.package))


def _at(product: Product, manifest: str, citation: Citation, *names: str) -> Iterator[Library]:
    """The first of `names` that is there, beside the manifest."""
    for path in (beside(manifest, name) for name in names):
        if product.repository.has(path) or (path != "." and product.repository.under(path)):
            yield Library(citation, path if product.repository.has(path) else f"{path}/", folder_of(manifest))
            return


def _python(product: Product) -> Iterator[Library]:
    repository = product.repository
    for manifest in (*product.named("pyproject.toml"), *product.named("setup.py")):
        start = "" if folder_of(manifest) == "." else f"{folder_of(manifest)}/"
        is_built = manifest.endswith(".py") or "build-system" in repository.toml(manifest)
        packages = product.matching(rf"^{re.escape(start)}(?:src/|lib/)?\w+/__init__\.py") if is_built else []
        for path in sorted(packages, key=lambda path: -product.weight(folder_of(path)))[:1]:
            # An application's package exports nothing, or only its version.
            exports = r"""^__all__\b[^=]*=[^,]*,[^,]*,|^from (\.|\w+\.)\S* import (?!.*(version|main))"""
            if (citation := repository.cite(path, exports)).line:
                yield Library(citation, path, folder_of(manifest))


def _node(product: Product) -> Iterator[Library]:
    repository = product.repository
    for path in product.named("package.json"):
        package = repository.json(path)
        is_library = {"exports", "types", "typings"} & set(package) or ("main" in package and "files" in package)
        if is_library and not package.get("private") and "contributes" not in package:
            sources = (f"{folder}index.{end}" for folder in ("src/", "", "lib/") for end in ("ts", "tsx", "js", "mjs"))
            citation = repository.cite(path, r'"(exports|main|types|typings)"\s*:')
            yield from _at(product, path, citation, *sources, text(package, "main"), text(package, "exports"), "src")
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
    """A module whose root is a program is an application, whatever its packages export."""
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
        if (citation := product.repository.cite(path, r"(?i)^\s*project\s*\(")).line:
            yield from _at(product, path, citation, "include")


# The end of a manifest's path, what it says when the package is published, and where the code then is.
_LAYOUTS = {
    "ruby": (r"\.gemspec", r"Specification\.new", ("lib/{name}.rb", "lib")),
    "elixir": (r"mix\.exs", r"\bpackage: ", ("lib",)),
    "swift": (r"Package\.swift", r"\.library\(", ("Sources",)),
    "dart": (r"pubspec\.yaml", r"\A(?![\s\S]*^publish_to:\s*.?none)[\s\S]*?^name:", ("lib/{name}.dart",)),
    "dotnet": (r"\.[cf]sproj", r"<(PackageId|PackageTags|Description|IsPackable>true)", ("{name}.csproj",)),
    "jvm": (
        r"pom\.xml|build\.gradle(?:\.kts)?",
        r"java-library|maven.?[pP]ublish|<distributionManagement>|central-publishing|nexus-staging",
        ("src/main", "src/commonMain"),
    ),
}


def _laid_out(product: Product, language: str) -> Iterator[Library]:
    if language not in _LAYOUTS:
        return
    ending, published, places = _LAYOUTS[language]
    manifests = product.matching(ending)[:MAX_MANIFESTS]
    cited = {path: product.repository.cite(path, published) for path in manifests}
    # Maven and Gradle modules inherit from the root how they are published.
    inherited = next((c for path, c in cited.items() if language == "jvm" and c.line and "/" not in path), None)
    for path in manifests:
        if citation := cited[path] if cited[path].line else inherited:
            declared = text(product.repository.yaml(path), "name") if language == "dart" else ""
            name = declared or path.rpartition("/")[2].rpartition(".")[0]
            for library in _at(product, path, citation, *(place.format(name=name) for place in places)):
                yield library._replace(path=re.sub(r"[^/]*\.csproj$", "", library.path))
