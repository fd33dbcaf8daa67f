"""Where a repository's projects are, and which languages make them up."""

import posixpath
import re
from collections import Counter

from groundrules.evidence.ecosystems import ecosystems
from groundrules.evidence.languages import source_suffixes
from groundrules.evidence.place import Ecosystem
from groundrules.evidence.repository import Repository

MAX_PACKAGES = 40
MAX_DEPTH = 3
SAMPLE = 5000  # files, for the share of each language

_NOT_A_PACKAGE = re.compile(
    r"(?i)[._].*|(.*[-_])?(tests?|testing|testdata|e2e|fixtures?|examples?|samples?|demos?|playgrounds?|bench\w*|fuzz"
    r"|templates?|docs?|website|www|site|vendor\w*|third.?party|scripts?|tools?|hack|ci|requirements)([-_].*)?"
)
_NOT_CONTENT = re.compile(r"(?i)(.*/)?(\..*|readme.*|licen[cs]e.*|copying.*|agents.*\.md|claude.*\.md|gemini\.md)|\..*")


def ecosystems_at(repository: Repository, folder: str) -> list[tuple[Ecosystem, str]]:
    """The ecosystems that have a manifest in `folder`, each with that manifest's path."""
    found = []
    for ecosystem in ecosystems():
        names = [name for name in repository.children(folder) if re.fullmatch(ecosystem.manifests, name)]
        paths = [posixpath.normpath(f"{folder}/{name}") for name in sorted(names, key=lambda n: n.endswith(".txt"))]
        found += [(ecosystem, path) for path in paths if repository.has(path) or repository.under(path)][:1]
    return found


def packages(repository: Repository) -> list[str]:
    """The folders below the root that are projects of their own, largest first."""
    found: list[str] = []
    level = ["."]
    for _ in range(MAX_DEPTH):
        folders = [
            posixpath.normpath(f"{up}/{name}") for up in level for name in repository.children(up) if name.endswith("/")
        ]
        folders = [folder for folder in folders if not _NOT_A_PACKAGE.fullmatch(posixpath.basename(folder))]
        projects = {folder for folder in folders if ecosystems_at(repository, folder)}
        found += sorted(projects)
        level = [folder for folder in folders if folder not in projects]
    return sorted(found, key=lambda folder: -len(repository.under(folder)))[:MAX_PACKAGES]


def shares(repository: Repository, folder: str) -> dict[str, float]:
    """Each ecosystem's part of the source files below `folder`. Empty where there are too few to tell."""
    files = repository.under(folder)
    suffixes = Counter(path[path.rfind(".") :] for path in files[:: len(files) // SAMPLE + 1])
    counts = {ecosystem.name: sum(suffixes[suffix] for suffix in ecosystem.suffixes) for ecosystem in ecosystems()}
    total = sum(suffixes[suffix] for suffix in {suffix for ecosystem in ecosystems() for suffix in ecosystem.suffixes})
    return {name: count / total for name, count in counts.items() if count} if total >= 10 else {}


def is_empty(repository: Repository) -> bool:
    """No source, and next to nothing else."""
    content = [path for path in repository.files[:200] if not _NOT_CONTENT.fullmatch(path)]
    code = tuple(source_suffixes())
    return len(repository.files) < 200 and len(content) < 5 and not any(path.endswith(code) for path in content)
