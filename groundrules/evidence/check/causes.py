"""Joins the findings that have one cause."""

from collections.abc import Iterable
from typing import NamedTuple

from groundrules.model.instructions import Finding


class Cause(NamedTuple):
    """Holds what is wrong, and each place where that shows."""

    finding: Finding  # at the first place
    places: tuple[Finding, ...]

    @property
    def further(self) -> list[str]:
        """Describe every place, if there are several."""
        are_alike = len({place.subject for place in self.places}) == 1
        return [self._place(place, are_alike) for place in self.places] if self.places[1:] else []

    def _place(self, place: Finding, are_alike: bool) -> str:
        subject = "" if are_alike else f": {place.subject}"
        return f"{place.file}:{place.line}{subject}" + (f" ({place.fix})" if place.fix and not self.finding.fix else "")


def by_cause(findings: Iterable[Finding]) -> list[Cause]:
    groups: dict[tuple[object, ...], list[Finding]] = {}
    for each in findings:
        groups.setdefault((each.is_advice, each.cause or (each.kind, each.subject, each.message)), []).append(each)
    return [Cause(_joined(places), tuple(places)) for places in groups.values()]


def _joined(places: list[Finding]) -> Finding:
    first = places[0]
    is_alike = all(each.message == first.message for each in places)
    fix = first.fix if all(each.fix == first.fix for each in places) else ""
    return first._replace(message=first.message if is_alike else first.cause, fix=fix)
