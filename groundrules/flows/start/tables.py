"""Reads the tables in banks/start_*.yaml.

A table has a `frame` and named `rules`. A rule's `pattern` is a regular expression, or a list of alternatives, that
takes the place of `{}` in the frame. Its `match` and `no_match` are examples, which a test checks.
"""

import functools
import re
from typing import Any

from groundrules.system.resources import packaged
from groundrules.text.patterns import lazy
from groundrules.text.words import terms


def rules(bank: str, table: str) -> dict[str, Any]:
    """Return a table's rules as they are written, by name."""
    return {str(name): rule for name, rule in packaged("banks", f"start_{bank}.yaml")[table]["rules"].items()}


@functools.cache
def patterns(bank: str, table: str) -> dict[str, re.Pattern[str]]:
    """Return the pattern of each rule in a table, by name."""
    frame = packaged("banks", f"start_{bank}.yaml")[table]["frame"]
    written = {name: rule["pattern"] for name, rule in rules(bank, table).items()}
    return {
        name: lazy(frame.replace("{}", "|".join(pattern) if isinstance(pattern, list) else pattern))
        for name, pattern in written.items()
    }


@functools.cache
def words(*lists: str) -> frozenset[str]:
    """Return the words of one or more lists in banks/start_words.yaml."""
    return frozenset(word for name in lists for word in packaged("banks", "start_words.yaml")[name].split())


@functools.cache
def stems(*lists: str) -> frozenset[str]:
    """Return the stems of the words in one or more lists."""
    return terms(" ".join(words(*lists)))


def is_about(subject: str, text: str) -> bool:
    """Tell whether the text has a word of one of the `subjects` in banks/start_pitch.yaml."""
    return bool(patterns("pitch", "subjects")[subject].search(text))
