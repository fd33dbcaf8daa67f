"""Finds a repository's projects, and the languages that make them up."""

import functools
import posixpath
import re
from collections import Counter

from groundrules.evidence.ecosystems import ecosystems
from groundrules.evidence.languages import MINOR_SHARE, listed, source_suffixes
from groundrules.evidence.place import Ecosystem
from groundrules.evidence.repository import Repository
from groundrules.text.patterns import lazy

MAX_PACKAGES = 40
MAX_DEPTH = 3
SAMPLE = 5000  # files, for the share of each language

_NOT_A_PACKAGE = lazy(
    r"(?i)[._].*|(.*[-_])?(tests?|testing|testdata|e2e|fixtures?|examples?|samples?|demos?|playgrounds?|bench\w*|fuzz"
    r"|templates?|docs?|website|www|site|vendor\w*|third.?party|scripts?|tools?|hack|ci|requirements)([-_].*)?"
)
_NOT_CONTENT = lazy(r"(?i)(.*/)?(\..*|readme.*|licen[cs]e.*|copying.*|agents.*\.md|claude.*\.md|gemini\.md)|\..*")


def ecosystems_at(repository: Repository, folder: str) -> list[tuple[Ecosystem, str]]:
    """Return the ecosystems that have a manifest in `folder`, each with that manifest's path."""
    endings = _manifest_endings()
    manifests = [name for name in repository.children(folder) if name.endswith(endings)]
    if not manifests:
        return []
    found = []
    for ecosystem in ecosystems():
        names = [name for name in manifests if re.fullmatch(ecosystem.manifests, name)]
        paths = [posixpath.normpath(f"{folder}/{name}") for name in sorted(names, key=lambda n: n.endswith(".txt"))]
        found += [(ecosystem, path) for path in paths if repository.has(path) or repository.under(path)][:1]
    return found


@functools.cache
def _manifest_endings() -> tuple[str, ...]:
    """Return how the names of manifests end, so that a folder of source files is ruled out in one pass."""
    return tuple(re.split(r"[*?\]]", name)[-1] for name in listed("manifests"))


@functools.lru_cache(maxsize=1)  # a scan asks three times
def packages(repository: Repository) -> tuple[str, ...]:
    """Return the folders below the root that are projects of their own, largest first."""
    found: list[str] = []
    level = ["."]
    for _ in range(MAX_DEPTH):
        folders = [
            posixpath.normpath(f"{up}/{name}") for up in level for name in repository.children(up) if name.endswith("/")
        ]
        folders = list(filter(may_be_a_package, folders))
        projects = {folder for folder in folders if ecosystems_at(repository, folder)}
        found += sorted(projects)
        level = [folder for folder in folders if folder not in projects]
    return tuple(sorted(found, key=lambda folder: -len(repository.under(folder)))[:MAX_PACKAGES])


def may_be_a_package(folder: str) -> bool:
    return not _NOT_A_PACKAGE.fullmatch(posixpath.basename(folder))


def shares(repository: Repository, folder: str) -> dict[str, float]:
    """Return each ecosystem's share of the source files below `folder`, or nothing if they are too few to tell."""
    files = repository.under(folder)
    suffixes = Counter(path[path.rfind(".") :] for path in files[:: len(files) // SAMPLE + 1])
    counts = {ecosystem.name: sum(suffixes[suffix] for suffix in ecosystem.suffixes) for ecosystem in ecosystems()}
    total = sum(suffixes[suffix] for suffix in {suffix for ecosystem in ecosystems() for suffix in ecosystem.suffixes})
    found = {name: count / total for name, count in counts.items() if count} if total >= 10 else {}
    if "node" in found and any(repository.has(posixpath.normpath(f"{folder}/{n}")) for n in listed("applications")):
        found["node"] = max(found["node"], MINOR_SHARE)  # a web application's front end is part of it, however small
    return found


def is_empty(repository: Repository) -> bool:
    """Tell whether the repository has no source code, and next to nothing else."""
    content = [path for path in repository.files[:200] if not _NOT_CONTENT.fullmatch(path)]
    code = tuple(source_suffixes())
    return len(repository.files) < 200 and len(content) < 5 and not any(path.endswith(code) for path in content)
