"""Detects Dart and Flutter projects."""

from collections.abc import Iterator

from groundrules.evidence.place import Finding, Place, identity, stack
from groundrules.evidence.shapes import table, text
from groundrules.model.evidence import Role

MANIFEST = "pubspec.yaml"


def detect(place: Place) -> Iterator[Finding]:
    pubspec = place.yaml(MANIFEST)
    if not pubspec:
        return
    yield from identity(place, MANIFEST, text(pubspec, "name"), text(pubspec, "description"))
    citation = place.cite(MANIFEST)
    is_flutter = "flutter" in table(pubspec, "dependencies") | table(pubspec, "environment")
    pinned = "fvm " if any(folder.has(".fvmrc") for folder in place.upwards()) else ""
    tool = pinned + ("flutter" if is_flutter else "dart")
    if is_flutter:
        yield stack("flutter", place.cite(MANIFEST, "flutter"))
    yield place.offer(Role.INSTALL, f"{tool} pub get", citation)
    yield place.offer(Role.LINT, f"{tool} analyze", citation)
    yield place.offer(Role.FORMAT, f"{pinned}dart format .", citation)
    if place.holds("test"):
        yield place.offer(Role.TEST, f"{tool} test", citation)
        yield place.offer(Role.TEST_ONE, f"{tool} test <file>", citation)
    elif example := place.example(r"_test\.dart"):
        member = "flutter" if place.example(r"lib/.*/widgets?/.*|lib/main\.dart") else "dart"
        yield place.offer(Role.TEST_ONE, f"cd <package> && {pinned}{member} test <file>", example)
    if is_flutter and place.has("lib/main.dart"):
        yield place.offer(Role.DEV, f"{tool} run", place.cite("lib/main.dart"))
    if builder := place.mention(MANIFEST, r"^[ \t]+build_runner:"):
        yield place.offer(Role.GENERATE, f"{pinned}dart run build_runner build", builder)
