"""Finds the domain, the stage and the nouns of each requirement."""

import functools
import re
from enum import IntEnum
from typing import NamedTuple

from groundrules.flows.start import tables
from groundrules.flows.start.roadmap.phrases import Phrases, nouns, object_words, opening, phrases
from groundrules.model.kickoff import Project, ProjectKind

_FIRST_WORDS = 5


class Stage(IntEnum):
    FOUNDATION = 0
    ACCESS = 1
    FEATURE = 2
    FOLLOW_UP = 3  # it uses what the features make
    POLISH = 4
    LAUNCH = 5


class Domain(NamedTuple):
    """A rule of banks/start_domains.yaml."""

    name: str
    stage: Stage
    family: str
    counts_anywhere: bool
    pattern: re.Pattern[str]


class Item(NamedTuple):
    """A requirement, with all that it is grouped by."""

    number: int
    said: Phrases
    area: str
    domain: Domain | None
    stage: Stage
    nouns: frozenset[str]
    subject: frozenset[str]  # the nouns of its opening


def classify(project: Project) -> list[Item]:
    items = []
    for number, requirement in enumerate(project.requirements, 1):
        said, area = phrases(requirement.text), requirement.area.strip()
        domain = domain_of(area or requirement.text, project.kind)
        about = nouns(f"{area} {said.title} {said.action[:400]}")
        subject = nouns(said.title or " ".join(object_words(opening(said))))
        items.append(Item(number, said, area, domain, _stage(domain, area, project), about, subject))
    return items


@functools.lru_cache(maxsize=16384)
def domain_of(text: str, kind: ProjectKind) -> Domain | None:
    """Return the domain that the text names first. A prohibition has none."""
    said, domains = phrases(text), _domains("software" if kind == "software" else "deliverables")
    if said.is_negative:
        return None
    start = " ".join([said.title, *said.action.split()[:_FIRST_WORDS]])
    if places := {each: match.start() for each in domains if (match := each.pattern.search(start))}:
        return min(places, key=places.__getitem__)
    whole = said.text[:200].partition(" so that ")[0]
    return next((each for each in domains if each.counts_anywhere and each.pattern.search(whole)), None)


@functools.cache
def _domains(table: str) -> list[Domain]:
    patterns = tables.patterns("domains", table)
    return [
        Domain(name, Stage[rule["stage"].upper()], str(rule["family"]), "anywhere" in rule, patterns[name])
        for name, rule in tables.rules("domains", table).items()
    ]


def _stage(domain: Domain | None, area: str, project: Project) -> Stage:
    """Count a domain as a feature if it has a heading among the features, or if the description names it."""
    if domain is None:
        return Stage.FEATURE
    has_heading = area and (domain.stage is Stage.FOLLOW_UP or domain.family == "quality")
    is_core = project.kind == "software" and domain.pattern.search(project.description[:200])
    return min(domain.stage, Stage.FEATURE) if has_heading or is_core else domain.stage
