"""Detects Gleam projects."""

from collections.abc import Iterator

from groundrules.evidence.place import Finding, Place, identity
from groundrules.evidence.shapes import text
from groundrules.model.evidence import Role

MANIFEST = "gleam.toml"


def detect(place: Place) -> Iterator[Finding]:
    manifest = place.toml(MANIFEST)
    if not manifest:
        return
    yield from identity(place, MANIFEST, text(manifest, "name"), text(manifest, "description"))
    citation = place.cite(MANIFEST)
    yield place.offer(Role.BUILD, "gleam build", citation)
    yield place.offer(Role.FORMAT, "gleam format", citation)
    if example := place.example(r"_test\.gleam"):
        yield place.offer(Role.TEST, "gleam test", citation, example)
