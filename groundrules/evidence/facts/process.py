"""Finds what the tooling demands of a change, and how releases are made."""

import re
from collections.abc import Iterator

from groundrules.evidence import rules
from groundrules.evidence.ci.github import workflows
from groundrules.evidence.repository import Repository
from groundrules.evidence.shapes import table, text
from groundrules.model.evidence import AUTOMATIC, BY_CI, Citation, Fact, Field


def detect(repository: Repository) -> Iterator[Fact]:
    if repository.has(".changeset/config.json"):
        yield Fact(Field.REQUIRES, "changeset", (Citation(".changeset/config.json"),))
    yield from _fragments(repository)
    if repository.has(".github/dco.yml"):
        yield Fact(Field.REQUIRES, "sign_off", (Citation(".github/dco.yml"),))
    for name in repository.children("."):
        if (
            re.fullmatch(r"\.?commitlint(rc|\.config)(\.\w+)?", name)
            and (cited := repository.cite(name, "conventional")).line
        ):
            yield Fact(Field.COMMITS, "conventional", (cited,))
    hook = repository.cite(".pre-commit-config.yaml", r"^[ -]*id: (conventional-pre-commit|commitizen)$")
    if hook.line:
        yield Fact(Field.COMMITS, "conventional", (hook,))
    yield from _release(repository)


def _fragments(repository: Repository) -> Iterator[Fact]:
    for file in ("pyproject.toml", "towncrier.toml"):
        if config := table(repository.toml(file), "tool", "towncrier"):
            package = "/".join(filter(None, (text(config, "package_dir"), text(config, "package"), "newsfragments")))
            folder = (text(config, "directory") or package).removeprefix("./").rstrip("/")
            yield Fact(Field.REQUIRES, "fragment", (repository.cite(file, r"^\[+tool\.towncrier"),), f"{folder}/")
    for folder in map(str, rules.entry("facts.fragment_folders")):
        names = repository.children(folder)
        # A folder of one file for each version is an archive, not a queue of fragments.
        fragments = [
            name for name in names if re.match(r"\d+\.[a-z]|(fix|new|change|feat)\w*[-_]|\.gitkeep|\.gitignore", name)
        ]
        if names and ("." in folder or "notes" in folder or len(fragments) * 2 > len(names)):
            yield Fact(Field.REQUIRES, "fragment", (Citation(folder),), f"{folder}/")


def _release(repository: Repository) -> Iterator[Fact]:
    paths = workflows(repository)
    for tool, rule in rules.entry("facts.release_tools").items():
        for path in paths:
            if (cited := repository.cite(path, rf"^(?>[^#\n]*?(uses|run):).*({rules.pattern(rule)})")).line:
                yield Fact(Field.RELEASE, str(tool), (cited,), AUTOMATIC)
                return
    for path in paths:
        if (cited := repository.cite(path, rules.pattern(rules.entry("facts.publishes")))).line:
            yield Fact(Field.RELEASE, path, (cited,), BY_CI)
            return
