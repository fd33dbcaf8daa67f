"""Detects Helm charts."""

import posixpath
import shlex
from collections.abc import Iterator, Sequence

from groundrules.evidence.place import Finding, Place, identity, stack
from groundrules.evidence.shapes import text
from groundrules.model.evidence import Role

MANIFEST = "Chart.yaml"
# Where charts keep their tests, and the option without which the plugin does not look there.
_SUITES = (("tests", r"[^/]+_test\.yaml", ""), ("unittests", r".+\.yaml", " --file 'unittests/**/*.yaml'"))


def detect(place: Place) -> Iterator[Finding]:
    if chart := place.yaml(MANIFEST):
        description = text(chart, "description").removeprefix("A Helm chart for Kubernetes")  # from `helm create`
        yield from identity(place, MANIFEST, text(chart, "name"), description)
        yield from commands(place, ["."])


def commands(place: Place, charts: Sequence[str]) -> Iterator[Finding]:
    """Offer the commands for charts that share a parent folder."""
    target = shlex.quote(charts[0]) if len(charts) == 1 else f"{posixpath.dirname(charts[0])}/<chart>"
    manifests = [f"{chart}/{MANIFEST}" for chart in charts]
    citation = place.cite(manifests[0])
    yield stack("helm", citation)
    fetch = " --dependency-update" if any(place.mention(name, "^dependencies:") for name in manifests) else ""
    yield place.offer(Role.LINT, f"helm lint {target}", citation, weight=-4)
    if not all(place.mention(name, r"^type:\W*library") for name in manifests):
        yield place.offer(Role.BUILD, f"helm template{fetch} {target}", citation)
    suites = {
        option: [path for chart in charts for path in place.below(pattern, f"{chart}/{folder}")]
        for folder, pattern, option in _SUITES
    }
    option, found = max(suites.items(), key=lambda pair: len(pair[1]))
    if found:
        yield place.offer(Role.TEST, f"helm unittest{option} {target}", place.cite(found[0]))
    template = place.first(*(f"{chart}/README.md.gotmpl" for chart in charts))
    if template and not any("helm-docs" in seen.call.line for seen in place.seen_commands):  # else it has its own way
        yield place.offer(Role.GENERATE, "helm-docs", place.cite(template), weight=-4)
