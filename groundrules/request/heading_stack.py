"""Tracks the headings that the reader stands under, and the section that they make."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from groundrules.request import sections
from groundrules.request.passages import LABEL_LEVEL, Heading
from groundrules.request.sections import Section
from groundrules.text.patterns import lazy

_NAMED_ITEM = lazy(r"(requirement|scenario|decision|feature)(?: \d{1,3})?: *(?=\S)", re.IGNORECASE)
# What stands under these keeps their meaning, whatever its own heading says.
ENCLOSING = (Section.NON_GOAL, Section.ASIDE, Section.ORDER, Section.QUESTION)


class Scope(NamedTuple):
    heading: str = ""
    level: float = 0
    section: Section = Section.OPEN
    part: str = ""
    item: int = 0  # the line of the outermost list item


@dataclass
class HeadingStack:
    scopes: list[Scope] = field(default_factory=lambda: [Scope()])

    @property
    def here(self) -> Scope:
        return self.scopes[-1]

    @property
    def headings(self) -> tuple[str, ...]:
        return tuple(scope.heading for scope in self.scopes if scope.heading)

    def enter(self, heading: Heading) -> None:
        is_part = sections.part_name(heading.text) is not None
        # A bold "Phase 1" holds the labels that follow it.
        level = LABEL_LEVEL - 0.5 if is_part and heading.level == LABEL_LEVEL else heading.level
        while self.here.level >= level:
            self.scopes.pop()
        outer = self.here
        section = self._section(heading.text, outer, is_part)
        if heading.section and outer.section not in ENCLOSING:
            section = heading.section
        self.scopes.append(Scope(heading.text, level, section, outer.part))

    def assign(self, part: str, section: Section) -> None:
        self.scopes[-1] = self.here._replace(part=part, section=section)

    def leave_label(self) -> None:
        if self.here.level == LABEL_LEVEL:
            self.scopes.pop()

    @staticmethod
    def _section(heading: str, outer: Scope, is_part: bool) -> Section:
        exact = sections.named(heading)
        if exact is Section.GOAL and outer.section is Section.NON_GOAL and "goal" in heading.lower():
            return exact
        if (outer.section in ENCLOSING and (not exact or outer.level > 1)) or (is_part and not exact):
            return outer.section
        if outer.section in (Section.CONSTRAINT, Section.CRITERION) and not (exact or item_name(heading)):
            return outer.section
        suggested = sections.suggested(heading)
        if outer.section in (Section.STEP, Section.DECISION) and not (exact or item_name(heading)):
            return suggested if suggested in ENCLOSING else outer.section
        is_subject = not (exact or item_name(heading)) and suggested in (Section.ASIDE, Section.STEP, Section.PROBLEM)
        if outer.section is Section.GOAL and is_subject:
            return outer.section
        return suggested or outer.section


def item_name(heading: str) -> str:
    """Return the name in a heading such as `Requirement: Export`."""
    return heading[match.end() :] if (match := _NAMED_ITEM.match(heading)) else ""
