"""Reads Mage's targets from the exported functions of magefile.go."""

import re
from collections.abc import Iterator

from groundrules.evidence.commands.findings import Task
from groundrules.evidence.place import Finding, Place, stack
from groundrules.model.evidence import Citation
from groundrules.text.patterns import lazy

_TARGET = lazy(r"(?m)^func (?:\((?:\w+ )?(\w+)\) )?([A-Z]\w*)\(([^)\n]*)\)(?: error)? \{$((?s:.*?))(?:^\}|\Z)")
_ALIAS = lazy(r'(?m)^\t+"([\w:-]+)": +([A-Z][\w.]*),')
_STEP = lazy(r'mg\.\w*Deps\((?P<needs>[^\n]*)\)|[({](?:\w+, )*(?P<words>"[\w./-]+"(?:, (?:"[^"\n]*"|\w+(?:\(\))?))+)')


def detect(place: Place) -> Iterator[Finding]:
    if not (file := place.first("magefile.go", "Magefile.go", "magefiles/magefile.go")):
        return
    yield stack("mage", place.cite(file))
    text = place.text(file)
    aliases = {_name(target): alias for alias, target in _ALIAS.findall(text)}
    for target in _TARGET.finditer(text):
        namespace, function, parameters, body = target.groups()
        if namespace and f"type {namespace} mg.Namespace" not in text:
            continue
        own = _name(f"{namespace}.{function}" if namespace else function)
        name = aliases.get(own, own)
        cited = Citation(place.path(file), text.count("\n", 0, target.start()) + 1)
        takes_nothing = bool(re.fullmatch(r"(\w+ context\.Context)?", parameters))
        yield Task("mage", name, f"mage {name}", tuple(_lines(body)), cited, (own,), callable=takes_nothing)


def _name(function: str) -> str:
    return function.replace(".", ":").lower()


def _lines(body: str) -> Iterator[str]:
    """Yield the targets that a function depends on, and the commands that it spells out as a row of strings."""
    for step in _STEP.finditer(body):
        if step["words"]:
            yield " ".join(re.findall(r'"([^"]*)"', step["words"]))
        else:
            yield from (f"mage {_name(needed)}" for needed in re.findall(r"\b[A-Z][\w.]*", step["needs"]))
