"""Words the lines that say which files change together."""

from collections.abc import Iterator, Mapping
from typing import Any

from groundrules.model.document import Line
from groundrules.model.evidence import Evidence


def lines(evidence: Evidence, template: Mapping[str, Any]) -> Iterator[Line]:
    yield from ()
