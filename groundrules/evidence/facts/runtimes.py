"""Finds runtime versions: the one that is pinned for development, and the oldest that the code must support."""

import fnmatch
import re
from collections.abc import Iterator

from groundrules.evidence import languages, rules
from groundrules.evidence.repository import Repository
from groundrules.evidence.runners.mise import CONFIGS
from groundrules.model.evidence import OLDEST, PINNED, Citation, Fact, Field

_Place = tuple[str, str, rules.Rule]  # a runtime, a file, and the rule that finds the version in it


def detect(repository: Repository) -> Iterator[Fact]:
    pins = (*_own_files(repository, "pinned"), *_version_managers())
    for kind, places in ((PINNED, pins), (OLDEST, _own_files(repository, "oldest"))):
        found: set[str] = set()
        for name, file, rule in places:
            source = repository.text(file)
            if source and name not in found and (match := rules.matcher(rule)(source)):
                found.add(name)
                citation = Citation(file, source.count("\n", 0, match.end()) + 1)
                version = match[1] if kind == PINNED else _as_minimum(match[1])
                yield Fact(Field.RUNTIME, f"{name} {version}", (citation,), kind)


def _own_files(repository: Repository, key: str) -> Iterator[_Place]:
    for name, runtime in languages.merged("runtimes").items():
        for rule in runtime.get(key, ()):
            file = str(rule["file"])
            for path in fnmatch.filter(repository.children("."), file) if "*" in file else [file]:
                yield name, path, rule


def _version_managers() -> Iterator[_Place]:
    runtimes = languages.merged("runtimes").items()
    keys = {name: rules.any_of(runtime["managed_as"]) for name, runtime in runtimes if "managed_as" in runtime}
    version = "(?:[a-z]+-)?{{version}}"  # as in temurin-21
    for name, key in keys.items():
        yield name, ".tool-versions", {"search": f"^(?:{key}) +{version}"}
    for name, key in keys.items():
        for file in CONFIGS:
            yield name, file, {"search": rf"""^(?:{key})[ \t]*=[ \t]*["']{version}"""}


def _as_minimum(version: str) -> str:
    return re.sub(r"^(\d\d)\.0\.0$|^(\d+\.\d+)\.0$", r"\1\2", version) + "+"
