"""Finds each language's detector: a module here with a `detect(place)`, named as its file in `banks/languages/`."""

import functools
from collections.abc import Iterator
from importlib import import_module

from groundrules.evidence.languages import languages, names_pattern
from groundrules.evidence.place import Ecosystem, Finding, Place


@functools.cache
def ecosystems() -> tuple[Ecosystem, ...]:
    """Return the languages that have a detector. A detector is imported only when its manifest is found."""
    return tuple(
        Ecosystem(
            each.name,
            names_pattern(each.get("manifests")),
            tuple(each.get("suffixes")),
            functools.partial(_detect, each.name),
        )
        for each in languages()
        if each.has_detector
    )


def _detect(name: str, place: Place) -> Iterator[Finding]:
    yield from import_module(f"{__name__}.{name}").detect(place)
