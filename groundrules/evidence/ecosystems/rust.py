"""Detects Cargo packages and workspaces."""

import re
from collections.abc import Iterator

from groundrules.evidence.place import Finding, Place, identity, stack
from groundrules.evidence.shapes import items, table, text
from groundrules.model.evidence import Role

MANIFEST = "Cargo.toml"


def detect(place: Place) -> Iterator[Finding]:
    manifest = place.toml(MANIFEST)
    if not manifest:
        return
    package = table(manifest, "package") or table(manifest, "workspace", "package")
    name = text(package, "name") or text(package, "repository").rstrip("/").rpartition("/")[2]
    yield from identity(place, MANIFEST, name, text(package, "description"))
    citation = place.cite(MANIFEST, r"^\[(package|workspace)")
    yield stack("cargo", citation)
    members = table(manifest, "workspace").get("members")
    # Beside a root package or default members, Cargo leaves the others out unless it is told otherwise.
    leaves_out = "package" in manifest or "default-members" in table(manifest, "workspace")
    everything = " --workspace" if members and leaves_out else ""
    one_package = " -p <package>" if members else ""
    features = "" if items(manifest, "features", "default") else _features_of_ci(place)
    yield place.offer(Role.BUILD, f"cargo build{features}", citation)
    if place.cwd == "." or place.holds("tests") or place.seen("cargo test"):
        yield place.offer(Role.TEST, f"cargo test{everything}{features}", citation)
    yield place.offer(Role.TEST_ONE, f"cargo test{one_package} <name>", citation)
    yield place.offer(Role.LINT, f"cargo clippy{everything}", citation)
    yield place.offer(Role.FORMAT, "cargo fmt", citation)
    if place.has(".config/nextest.toml") or place.seen("cargo nextest"):
        source = place.cite(".config/nextest.toml") if place.has(".config/nextest.toml") else citation
        yield place.offer(Role.TEST, f"cargo nextest run{everything}", source, weight=-1)
        yield place.offer(Role.TEST_ONE, f"cargo nextest run{one_package} <name>", source)


def _features_of_ci(place: Place) -> str:
    """Return the fewest features that CI tests with, if it never does without: the crate may not build with none."""
    tests = (seen.call.line for seen in place.runs("cargo") if seen.gates and "test" in seen.call.words)
    found = [match[0] if (match := re.search(r" --features[= ][\w,-]+(?!\S)", line)) else "" for line in tests]
    return min(found, key=lambda option: option.count(",")) if found and all(found) else ""
