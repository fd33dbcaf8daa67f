"""Finds paths that are not written by hand: build output, generated files and vendored code."""

import json
import re
from collections.abc import Iterator

from groundrules.evidence import languages, rules
from groundrules.evidence.repository import Repository
from groundrules.model.evidence import PUBLISHED, Citation, Fact, Field


def detect(repository: Repository) -> Iterator[Fact]:
    output = re.compile(rf"(?:\*\*)?/?({rules.any_of(languages.listed('build_output'))})(/\*{{0,2}})?")
    for number, line in enumerate(repository.lines(".gitignore"), 1):
        if (match := output.fullmatch(line.strip())) and not repository.under(match[1]):
            # Ignore files are often copied from a template, so a manifest has to name the folder too.
            used = match[1] in _named_outputs(repository)
            yield Fact(Field.OUTPUT, f"{match[1]}/", (Citation(".gitignore", number),), PUBLISHED if used else "")
    for number, line in enumerate(repository.lines(".gitattributes"), 1):
        match = re.match(r"/?([^#\s]\S*)\s(?:.*\s)?linguist-(generated|vendored)(=true)?(\s|$)", line)
        if match and not rules.matches("facts.cosmetic_attribute", match[1]) and _may_exist(repository, match[1]):
            yield Fact(
                Field(match[2]),
                re.sub(r"/\*\*(/\*)?$|/\*$", "/", match[1].removeprefix("**/")),
                (Citation(".gitattributes", number),),
            )
    for number, line in enumerate(repository.lines(".gitmodules"), 1):
        if match := re.fullmatch(r"path\s*=\s*+(.+?)/?", line.strip()):
            yield Fact(Field.VENDORED, f"{match[1]}/", (Citation(".gitmodules", number),), "submodule")
    for name in repository.children("."):
        if name in rules.entry("facts.vendored_folders") and any("/." not in f for f in repository.under(name[:-1])):
            yield Fact(Field.VENDORED, name, (Citation(name.rstrip("/")),))


def _may_exist(repository: Repository, pattern: str) -> bool:
    """Tell whether a pattern has wildcards, or names something that is still there."""
    return bool(re.search(r"[*?[]", pattern) or repository.under(pattern.rstrip("/")) or repository.ending_in(pattern))


def _named_outputs(repository: Repository) -> set[str]:
    """Return the top folders of the paths that a package publishes, or that TypeScript compiles to."""
    package = repository.json("package.json")
    published = [package.get(key) for key in ("main", "module", "types", "bin", "exports", "files")]
    compiled = re.findall(r'^[^/\n]*"outDir":\s*"([^"]*)"', repository.text("tsconfig.json"), re.MULTILINE)
    return set(re.findall(r'"(?:\.?/)?([\w.-]+)["/]', json.dumps([published, compiled])))
