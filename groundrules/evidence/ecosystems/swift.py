"""Detects Swift packages."""

import re
from collections.abc import Iterator

from groundrules.evidence.place import Finding, Place, identity
from groundrules.model.evidence import Role

MANIFEST = "Package.swift"
_TOOLS = (
    (".swiftlint.yml", Role.LINT, "swiftlint"),
    (".swiftformat", Role.FORMAT, "swiftformat ."),
    (".swift-format", Role.FORMAT, "swift format --in-place --recursive ."),
)


def detect(place: Place) -> Iterator[Finding]:
    if name := re.search(r'Package\(\s*name:\s*"([^"]+)"', place.text(MANIFEST)):
        yield from identity(place, MANIFEST, name[1], "")
    yield place.offer(Role.BUILD, "swift build", place.cite(MANIFEST))
    if tests := place.mention(MANIFEST, r"\.testTarget\("):
        yield place.offer(Role.TEST, "swift test", tests)
        yield place.offer(Role.TEST_ONE, "swift test --filter <name>", tests)
    for config, role, run in _TOOLS:
        if place.has(config):
            yield place.offer(role, run, place.cite(config))
