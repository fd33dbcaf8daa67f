"""Reads the names of dependencies from a manifest, as a language's file describes it."""

import re

from groundrules.evidence import rules
from groundrules.evidence.repository import Repository
from groundrules.evidence.shapes import dig, table


def read(repository: Repository, path: str, described: rules.Rule) -> dict[str, bool]:
    """Map each name to whether it is optional. `described` names a `table` of the file, or is a rule for a name."""
    if "table" in described:
        parsers = {"json": repository.json, "yaml": repository.yaml}
        document = parsers.get(path.rpartition(".")[2], repository.toml)(path)
        return {name: dig(spec, "optional") is True for name, spec in table(document, described["table"]).items()}
    text = repository.text(path)
    return dict.fromkeys(re.findall(rules.pattern(described), text, re.MULTILINE) if text else (), False)


def requirement_names(requirements: list[str]) -> list[str]:
    """Cut the versions and extras off Python requirements."""
    return [re.split(r"[^\w.-]", requirement)[0] for requirement in requirements]
