"""Offers Helm's commands at the root of a repository that is a collection of charts."""

from collections.abc import Iterator

from groundrules.evidence import layout
from groundrules.evidence.ecosystems import helm
from groundrules.evidence.place import Finding, Place


def detect(place: Place) -> Iterator[Finding]:
    if place.cwd != "." or layout.ecosystems_at(place.repository, "."):
        return
    charts = [path.rpartition("/")[0] for path in place.below(r"[^/]+/Chart\.yaml", "charts")]
    if charts and set(layout.packages(place.repository)) <= set(charts):
        yield from helm.commands(place, charts[: layout.MAX_PACKAGES])
