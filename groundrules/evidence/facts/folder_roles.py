"""Says what folders are for, from their names, their shapes and the frameworks that their files show."""

import posixpath
import re
from collections import Counter
from collections.abc import Callable, Sequence

from groundrules.evidence import rules
from groundrules.evidence.facts import descriptions
from groundrules.evidence.repository import Repository
from groundrules.text.display import listing
from groundrules.text.markdown import code

MAX_OPENED = 32  # folders whose files are sampled
MANY = 3


def roles(repository: Repository, folders: Sequence[str], size: Callable[[str], int]) -> dict[str, str]:
    """Map folders, and a few files, to their roles. `folders` has the largest first."""
    named = [folder for folder in folders if descriptions.signs(folder)]
    opened = [folder for folder in named if not _is_one_of_many(folder, named, size)][:MAX_OPENED]
    files = (f"{f}/{name}" for f in folders if f.endswith("tests") for name in ("cases.py", "base.py"))
    opened += [file for file in files if file.count("/") <= 2 and repository.has(file)]
    found = {path: descriptions.convention(repository, path) for path in opened}
    features = _of_features(repository, folders)
    # What is in one feature's folder is no guide to the others.
    inner = [path for path in opened if posixpath.dirname(posixpath.dirname(path)) in features and path in folders]
    found = {path: role for path, role in found.items() if path not in inner} | features
    for web in (f for f in folders if f.endswith("_web") and repository.has(f"{f}/endpoint.ex")):
        found[web] = "The web layer (Phoenix)"
        if web.removesuffix("_web") in folders:
            found[web.removesuffix("_web")] = "The application behind the web layer (Phoenix contexts)"
    for config in filter(rules.matcher(rules.entry("map.bundler")), repository.children(".")):
        for folder in (f for f in folders if posixpath.basename(f) in rules.entry("map.bundled_folders")):
            if re.search(rf"""["'](\./)?{re.escape(folder)}/""", repository.text(config)):
                found[folder] = f"Front-end source, built by {config.partition('.')[0]}"
    programs = [f for f in folders if re.fullmatch(r"([^/]+/)?cmd/[^/]+", f) and repository.has(f"{f}/main.go")]
    if len(programs) == 1:
        found.pop(posixpath.dirname(programs[0]), None)
        found[programs[0]] = "Entry point (package main)"
    elif programs and (parent := posixpath.dirname(programs[0])) in folders:
        found[parent] = "Entry points, a folder for each program"
    # A folder of tests is named after what it tests.
    return {
        f: role for f, role in found.items() if role and ("test" in role.lower() or not rules.matches("map.tests", f))
    }


def _is_one_of_many(folder: str, folders: Sequence[str], size: Callable[[str], int]) -> bool:
    """Tell whether each feature has a folder of this name, so that naming one would mislead."""
    parts = folder.split("/")
    peers = [f for f in folders if f.endswith(f"/{parts[-1]}") and f.split("/")[:-2] == parts[:-2]]
    return len(peers) >= MANY and 2 * size(folder) < sum(map(size, peers))


def _of_features(repository: Repository, folders: Sequence[str]) -> dict[str, str]:
    """Name the folders that hold a folder for each feature."""
    found = {}
    for rule in rules.entry("map.features"):
        members = [f for f in folders if any(repository.has(f"{f}/{file}") for file in rule["files"])]
        members = [f for f in members if not rules.matches("map.tests", f)]
        for parent, count in Counter(map(posixpath.dirname, members)).items():
            if parent and count >= MANY:
                largest = sorted([f for f in members if posixpath.dirname(f) == parent][:MANY])
                examples = f", such as {listing([code(f'{f}/') for f in largest])}" if count > MANY else ""
                found[parent] = f"{rule['says']}{examples}"
    return found
