"""Finds the domain, the stage and the nouns of each requirement."""

from enum import IntEnum
from typing import NamedTuple

from groundrules.flows.start import tables
from groundrules.flows.start.extraction.actions import is_verb
from groundrules.model.kickoff import Project
from groundrules.text.patterns import lazy
from groundrules.text.words import terms

_LEAD_IN = lazy(r"(?i)^(?:as [^,]{1,80}, i \w+ |(?:[\w'-]+ ){1,3}?(?:can|shall|must|should) )(?:(?:\w+ ){0,3}?to )?")
_FIRST_WORDS = 6


class Stage(IntEnum):
    FOUNDATION = -1
    FEATURE = 0
    POLISH = 1


class Item(NamedTuple):
    """A requirement, with all that it is grouped by."""

    number: int
    area: str
    domain: str  # a rule of banks/start_domains.yaml
    stage: Stage
    nouns: frozenset[str]


def classify(project: Project) -> list[Item]:
    """Go by the first words of each requirement. One under a heading of the author's keeps its place."""
    table = "software" if project.kind == "software" else "deliverables"
    stages = {name: Stage[rule["stage"].upper()] for name, rule in tables.rules("domains", table).items()}
    items = []
    for number, requirement in enumerate(project.requirements, 1):
        area = requirement.area.strip()
        start = " ".join(_LEAD_IN.sub("", requirement.text[:400]).split()[:_FIRST_WORDS])
        named = (name for name, pattern in tables.patterns("domains", table).items() if pattern.search(start))
        domain = "" if area else next(named, "")
        items.append(Item(number, area, domain, stages.get(domain, Stage.FEATURE), _nouns(area) | _nouns(start)))
    return items


def _nouns(text: str) -> frozenset[str]:
    """Return the stems that could tell one part of a project from another."""
    first, _, rest = text.partition(" ")
    return terms(rest if rest and is_verb(first) else text) - tables.stems("general_words")
