"""Finds definitions, by the light patterns in `banks/languages/`."""

import re
from collections.abc import Iterator
from functools import cache

from groundrules.evidence import languages, rules
from groundrules.text.encoding import skim


def definitions(path: str, data: bytes) -> Iterator[tuple[str, int]]:
    """Yield each name that the file defines, with its line."""
    if pattern := patterns().get(path[path.rfind(".") :]):
        text = "\n" + skim(data)
        line = position = 0
        for match in _compiled(pattern).finditer(text):
            line += text.count("\n", position, position := match.start() + 1)
            yield match[match.lastindex or 0], line


@cache
def patterns() -> dict[str, str]:
    """Map suffixes to the pattern for a definition. It starts at the beginning of a line, and each group is a name."""
    return {
        suffix: rules.pattern(rule)
        for language in languages.languages()
        for rule in language.get("definitions")
        for suffix in rule.get("suffixes", language.all_suffixes)
    }


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"\n(?:{pattern})")  # a literal first character is several times faster than `^`
