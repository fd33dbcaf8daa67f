"""Detects the steps that build.zig declares."""

import re
from collections.abc import Iterator

from groundrules.evidence.place import Finding, Place, identity
from groundrules.model.evidence import Role

MANIFEST = "build.zig"


def detect(place: Place) -> Iterator[Finding]:
    if name := re.search(r'\.name = [."](\w+)', place.text("build.zig.zon")):
        yield from identity(place, "build.zig.zon", name[1], "")
    yield place.offer(Role.BUILD, "zig build", place.cite(MANIFEST))
    yield place.offer(Role.FORMAT, "zig fmt .", place.cite(MANIFEST))
    if step := place.mention(MANIFEST, r'\.step\(\s*"test"'):
        yield place.offer(Role.TEST, "zig build test", step)
        if option := place.mention(MANIFEST, '"test-filter"'):
            yield place.offer(Role.TEST_ONE, "zig build test -Dtest-filter=<name>", option)
        elif arguments := place.mention(MANIFEST, r"filters = b\.args"):
            yield place.offer(Role.TEST_ONE, "zig build test -- <name>", arguments)
    if step := place.mention(MANIFEST, r'\.step\(\s*"fmt",\s*"(?i:format)'):
        yield place.offer(Role.FORMAT, "zig build fmt", step, weight=1)
    if step := place.mention(MANIFEST, r'\.step\(\s*"run"'):
        yield place.offer(Role.DEV, "zig build run", step)
