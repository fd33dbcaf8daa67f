"""Finds the commands that a project installs or builds."""

import posixpath
import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from groundrules.evidence import languages, rules
from groundrules.evidence.shapes import items, table, text, texts
from groundrules.evidence.stores_and_entry_points.product import (
    MAX_MANIFESTS,
    Product,
    Sign,
    beside,
    folder_of,
    is_for_developers,
)
from groundrules.model.evidence import Citation

MAX_PROGRAMS = 500  # of one kind; each costs a search of its manifest and of the README


class Program(NamedTuple):
    name: str
    citation: Citation
    source: str  # where it starts, if that is known
    is_declared: bool = True  # a manifest names it; else it is only laid out as a program

    @property
    def is_at_root(self) -> bool:
        return self.package == "."

    @property
    def package(self) -> str:
        return re.sub(r"(^|/)(cmd|src|exe|bin)(/.*)?$", "", folder_of(self.citation.path)) or "."


def programs(product: Product) -> list[Program]:
    """List the programs, the main ones first. Other names for the same code are left out."""
    finders = (_python, _node, _rust, _go, _scripts, _declared)
    found = [one for find in finders for one in islice(find(product), MAX_PROGRAMS)]
    found = [one for one in found if not is_for_developers(one.name)]
    found = [one for one in found if one.is_declared or not rules.matches("product.chore", one.name)]
    found.sort(key=lambda one: (not one.is_at_root, -product.mentions(one.name), -product.weight(one.package)))
    # Workspaces are full of helpers. Those that are meant for users are named in the README.
    known = [one for one in found if (one.is_declared and one.is_at_root) or product.mentions(one.name)]
    found = known or found[:1]
    distinct: list[Program] = []
    for one in found[:MAX_MANIFESTS]:
        if not any(one.name.lower() == kept.name.lower() or one.source == kept.source != "" for kept in distinct):
            distinct.append(one)
    return distinct


def _existing(product: Product, manifest: str, *names: str) -> str:
    return next((path for name in names if product.repository.has(path := beside(manifest, name))), "")


def _python(product: Product) -> Iterator[Program]:
    for path in product.named("pyproject.toml"):
        document = product.repository.toml(path)
        scripts = table(document, "project", "scripts") | table(document, "tool", "poetry", "scripts")
        for name in scripts:
            module = text(scripts, name).partition(":")[0].replace(".", "/")
            files = (f"{root}{module}{end}" for root in ("", "src/") for end in (".py", "/__init__.py"))
            citation = product.repository.cite(path, r"scripts\b", rf"""\b{re.escape(name)}["']?\s*=""")
            yield Program(name, citation, _existing(product, path, *files))


def _node(product: Product) -> Iterator[Program]:
    for path in product.named("package.json"):
        package = product.repository.json(path)
        named = table(package, "bin") or {text(package, "name").rpartition("/")[2]: text(package, "bin")}
        for name in named:
            if name and (target := text(named, name)):
                stem = re.sub(r"^(\./)?((dist|build|lib|out)/)?(src/)?|\.\w+$", "", target)
                source = _existing(product, path, f"src/{stem}.ts", f"src/{stem}.js", target)
                yield Program(name, product.repository.cite(path, r'"bin"\s*:'), source)


def _rust(product: Product) -> Iterator[Program]:
    for path in product.named("Cargo.toml"):
        manifest, main = product.repository.toml(path), _existing(product, path, "src/main.rs")
        for binary in items(manifest, "bin"):
            if name := text(binary, "name"):
                citation = product.repository.cite(path, r"^\[\[bin", f'"{re.escape(name)}"')
                source = _existing(product, path, text(binary, "path"), f"src/bin/{name}.rs") or main
                yield Program(name, citation, source, False)
        if main and (name := text(manifest, "package", "name")):
            yield Program(name, product.repository.cite(main, r"fn main\b"), main, False)
    for path in product.matching(r"src/bin/[\w-]+(?:/main)?\.rs")[:MAX_MANIFESTS]:
        name = posixpath.basename(path.removesuffix(".rs").removesuffix("/main"))
        yield Program(name, product.repository.cite(path, r"fn main\b"), path, False)


def _go(product: Product) -> Iterator[Program]:
    repository = product.repository
    for citation in product.showing(Sign("go", r"func main\(\)", r"^(?!.*internal/)(.*cmd/([^/]+/)?|[^/]+/)?[^/]+$")):
        folder = folder_of(citation.path)
        manifest = "go.mod" if folder == "cmd" else beside(citation.path, "go.mod")
        module = re.search(r"(?m)^module[ \t]+(?:\S*?/)??([\w.-]++)(/v\d+)?[ \t]*$", repository.text(manifest))
        if (module or "cmd/" in folder) and "go:build ignore" not in repository.text(citation.path):
            yield Program(module[1] if module else posixpath.basename(folder), citation, citation.path, False)


def _scripts(product: Product) -> Iterator[Program]:
    """Yield the scripts that the manifests of Ruby and PHP point to."""
    for path in product.matching(r"\.gemspec")[:MAX_MANIFESTS]:
        if (citation := product.repository.cite(path, r"\.executables\b")).line:
            line = product.repository.lines(path)[citation.line - 1]
            for folder in ("exe", "bin"):
                for name in product.repository.children(beside(path, folder)):
                    if not name.endswith("/") and (folder == "exe" or re.search(rf"\b{re.escape(name)}\b", line)):
                        yield Program(name, citation, beside(path, f"{folder}/{name}"))
    for path in product.named("composer.json"):
        for target in texts(product.repository.json(path), "bin"):
            citation = product.repository.cite(path, r'"bin"\s*:')
            yield Program(posixpath.basename(target), citation, _existing(product, path, target))


def _declared(product: Product) -> Iterator[Program]:
    for rule in languages.listed("programs"):
        for path in product.matching(rules.pattern(rule["file"]))[:MAX_MANIFESTS]:
            content = product.repository.text(path)
            for match in re.finditer(rules.pattern(rule), content):
                yield Program(match[1], Citation(path, content.count("\n", 0, match.start(1)) + 1), "", False)
