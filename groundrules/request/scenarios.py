"""Joins Given, When and Then into one passage where they stand on lines or bullets of their own."""

import re
from dataclasses import replace

from groundrules.request.passages import Element, Passage
from groundrules.text.patterns import lazy

_CLAUSE = lazy(r"(given|when|then|and|but)\b", re.IGNORECASE)
_THEN = lazy(r"\bthen\b", re.IGNORECASE)
_LONGEST = 3000


def joined(blocks: list[Element]) -> list[Element]:
    found: list[Element] = []
    for block in blocks:
        last = found[-1] if found else None
        if isinstance(last, Passage) and isinstance(block, Passage) and _continues(last, block):
            breaks = max(1, block.line - last.line - last.text.count("\n"))
            found[-1] = replace(last, text=last.text + "\n" * breaks + block.text)
        else:
            found.append(block)
    return _with_names(found)


def _with_names(blocks: list[Element]) -> list[Element]:
    """Join a line such as `Scenario: small order` to the scenario under it."""
    found: list[Element] = []
    for block in blocks:
        name = found[-1] if found else None
        if isinstance(name, Passage) and isinstance(block, Passage) and _names(name, block):
            found[-1] = replace(name, text=f"{name.text.rstrip('.:')}:\n{block.text}")
        else:
            found.append(block)
    return found


def _names(name: Passage, scenario: Passage) -> bool:
    return name.label.lower() == "scenario" and not _THEN.search(name.text) and _clause(scenario) in ("given", "when")


def _continues(scenario: Passage, passage: Passage) -> bool:
    opener, word = _clause(scenario), _clause(passage)
    if opener not in ("given", "when") or len(scenario.text) > _LONGEST:
        return False
    has_outcome = bool(_THEN.search(scenario.text))
    if scenario.depth and passage.depth > scenario.depth and (has_outcome or word):
        return True
    if not scenario.depth and passage.line > scenario.line + scenario.text.count("\n") + 1:
        return False
    return word in ("then", "and", "but") or (word == "when" and opener == "given" and not has_outcome)


def _clause(passage: Passage) -> str:
    return match[1].lower() if (match := _CLAUSE.match(passage.text)) else ""
