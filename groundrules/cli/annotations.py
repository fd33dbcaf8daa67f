"""Writes findings in the two forms that put them on their lines in a pull request."""

import os
from collections.abc import Sequence
from typing import Any
from urllib.parse import quote

from groundrules import __version__
from groundrules.evidence.check.causes import Cause
from groundrules.model.instructions import Finding
from groundrules.text.display import visible

_IN_A_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_A_PROPERTY = _IN_A_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


def github(cause: Cause) -> str:
    """Return a workflow command of GitHub Actions."""
    first = cause.finding
    properties = {"file": first.file, "line": str(first.line), "title": f"groundrules {first.kind}"}
    written = ",".join(f"{name}={value.translate(_IN_A_PROPERTY)}" for name, value in properties.items())
    return f"::{'notice' if first.is_advice else 'error'} {written}::{_text(cause).translate(_IN_A_MESSAGE)}"


def sarif(causes: Sequence[Cause]) -> dict[str, Any]:
    """Return a SARIF 2.1.0 log."""
    kinds = list(dict.fromkeys(cause.finding.kind for cause in causes))
    rules = [{"id": kind, "shortDescription": {"text": kind.replace("-", " ").capitalize()}} for kind in kinds]
    results = [
        {
            "ruleId": cause.finding.kind,
            "ruleIndex": kinds.index(cause.finding.kind),
            "level": "note" if cause.finding.is_advice else "error",
            "message": {"text": _text(cause).replace("[", "\\[").replace("]", "\\]")},  # or they would make a link
            "locations": [_location(cause.finding)],
            "relatedLocations": [{"id": n, **_location(place)} for n, place in enumerate(cause.places[1:], 1)],
        }
        for cause in causes
    ]
    driver = {"name": "groundrules", "version": __version__, "rules": rules}
    schema = "https://json.schemastore.org/sarif-2.1.0.json"
    return {"$schema": schema, "version": "2.1.0", "runs": [{"tool": {"driver": driver}, "results": results}]}


def _text(cause: Cause) -> str:
    return visible("\n".join([cause.finding.told, *cause.further]))


def _location(place: Finding) -> dict[str, Any]:
    artifact = {"uri": quote(os.fsencode(place.file)), "uriBaseId": "%SRCROOT%"}
    return {"physicalLocation": {"artifactLocation": artifact, "region": {"startLine": max(place.line, 1)}}}
