"""Runtime versions: the one that is pinned for development, and the oldest that the code must support."""

import re
from collections.abc import Iterator

from groundrules.evidence.repository import Repository
from groundrules.evidence.runners.mise import CONFIGS
from groundrules.model.evidence import OLDEST, PINNED, Citation, Fact, Field

_VERSION = r"(\d+(?:\.\d+){0,2})"
_MANAGED = {"Python": "python", "Node": "node(?:js)?", "Ruby": "ruby", "Java": "java", "Elixir": "elixir", "Zig": "zig"}
# Runtime, file, and the text before the version.
_PINS = (
    ("Python", ".python-version", "^"),
    ("Node", ".nvmrc", "^v?"),
    ("Node", ".node-version", "^v?"),
    ("Ruby", ".ruby-version", "^(?:ruby-)?"),
    ("Java", ".java-version", "^"),
    ("Java", ".sdkmanrc", "^java="),
    ("Flutter", ".fvmrc", r'"flutter":\s*"'),
    (".NET SDK", "global.json", r'"version":\s*"'),
    ("Zig", "build.zig.zon", 'minimum_zig_version = "'),
    *((name, ".tool-versions", rf"^{key} +(?:[a-z]+-)?") for name, key in _MANAGED.items()),
    *((name, file, rf"""^{key}[ \t]*=[ \t]*["'](?:[a-z]+-)?""") for name, key in _MANAGED.items() for file in CONFIGS),
)
_FLOORS = (
    ("Python", "pyproject.toml", r"""^(?:requires-python|python)[ \t]*=[ \t]*["'](?:>=|\^|~=) *"""),
    ("Python", "setup.py", r"""python_requires[ \t]*=[ \t]*["']>= *"""),
    ("Node", "package.json", r'"engines":\s*\{[^{}]*?"node":\s*"(?:>=|\^) *v?'),
    ("Go", "go.mod", "^go "),
    ("Rust", "Cargo.toml", '^rust-version *= *"'),
    ("PHP", "composer.json", r'"require":\s*\{[^{}]*?"php":\s*"(?:>=|\^|~) *'),
    ("Java", "pom.xml", r"<(?:maven\.compiler\.(?:release|target)|java\.version)>"),
    ("Elixir", "mix.exs", r'elixir: "[~>=]+ *'),
    ("Swift", "Package.swift", "swift-tools-version: ?"),
    ("Dart", "pubspec.yaml", r"""^ +sdk:[ \t]*["']?(?:>=|\^)"""),
)


def detect(repository: Repository) -> Iterator[Fact]:
    gemspecs = [name for name in repository.children(".") if name.endswith(".gemspec")]
    floors = (
        *_FLOORS,
        *(("Ruby", name, r"""required_ruby_version\W+(?:Gem::Requirement\.new\W+)?""") for name in gemspecs),
    )
    for kind, places in ((PINNED, _PINS), (OLDEST, floors)):
        found: set[str] = set()
        for name, file, before in places:
            source = repository.text(file)
            if source and name not in found and (match := re.search(before + _VERSION, source, re.MULTILINE)):
                found.add(name)
                citation = Citation(file, source.count("\n", 0, match.end()) + 1)
                version = (
                    match[1] if kind == PINNED else re.sub(r"^(\d\d)\.0\.0$|^(\d+\.\d+)\.0$", r"\1\2", match[1]) + "+"
                )
                yield Fact(Field.RUNTIME, f"{name} {version}", (citation,), kind)
