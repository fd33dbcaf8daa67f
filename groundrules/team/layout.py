"""Holds the order, headings and extra lines that a team's template gives one document."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from groundrules.model.document import Line


@dataclass(frozen=True)
class Layout:
    order: tuple[str, ...] = ()
    headings: Mapping[str, str] = field(default_factory=dict)  # by section, without the # marks
    lines: Mapping[str, list[Line]] = field(default_factory=dict)  # by section, without bullets
    added: tuple[str, ...] = ()  # the team's own sections

    def ordered(self, ours: Iterable[str]) -> list[str]:
        """Sort the sections: those that `order` names come first, and the rest stay as they were."""
        keys = [*ours, *self.added]
        return list(dict.fromkeys([*(key for key in self.order if key in keys), *keys]))

    def heading(self, key: str, ours: str = "##") -> str:
        return f"{ours.partition(' ')[0]} {self.headings[key]}" if key in self.headings else ours

    def bullets(self, key: str) -> list[Line]:
        return [Line(f"- {line.text}", line.slot, line.origins) for line in self.lines.get(key, ())]
