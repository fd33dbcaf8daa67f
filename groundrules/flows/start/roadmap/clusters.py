"""Requirements that belong together, before the depth has its say."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from groundrules.flows.start.roadmap.grammar import Clause, clause, nouns
from groundrules.flows.start.roadmap.lexicon import MAKING
from groundrules.flows.start.roadmap.topics import Stage, Topic, topic_of
from groundrules.model.kickoff import Project


@dataclass(frozen=True)
class Item:
    number: int
    clause: Clause
    area: str
    topic: Topic | None
    stage: Stage
    nouns: frozenset[str]
    subject: frozenset[str]  # the nouns of the thing that it is about


@dataclass(frozen=True, eq=False)
class Cluster:
    """Its parts are those that it was joined from. Each has one area, topic or noun."""

    parts: tuple[tuple[Item, ...], ...]

    @cached_property
    def items(self) -> list[Item]:
        return sorted((item for part in self.parts for item in part), key=lambda item: item.number)

    @cached_property
    def nouns(self) -> frozenset[str]:
        return frozenset(noun for item in self.items for noun in item.nouns)

    @cached_property
    def made(self) -> frozenset[str]:
        """The things that come into being here."""
        return frozenset(n for item in self.items if MAKING.intersection(item.clause.verbs) for n in item.subject)

    @cached_property
    def stage(self) -> float:
        return sum(item.stage for item in self.items) / len(self.items)

    @cached_property
    def rank(self) -> int:
        """What others build on may not wait for the rest of its phase. Among features, the author's order stands."""
        early = [item.stage for item in self.items if item.stage < Stage.FEATURE]
        if len(early) * 4 >= len(self.items):
            return min(early)
        return round(self.stage) if self.era > 0 else Stage.FEATURE

    @cached_property
    def era(self) -> int:
        """-1 for a foundation, 0 for features and 1 for polish."""
        return (self.stage > Stage.FOLLOWING + 0.5) - (self.stage < Stage.FEATURE - 0.5)

    @cached_property
    def span(self) -> tuple[int, int]:
        return self.items[0].number, self.items[-1].number

    @cached_property
    def middle(self) -> int:
        return self.items[(len(self.items) - 1) // 2].number

    @cached_property
    def families(self) -> frozenset[str]:
        return frozenset(item.topic.family for item in self.items if item.topic)


def items_of(project: Project) -> list[Item]:
    found = []
    for number, requirement in enumerate(project.requirements, 1):
        said, area = clause(requirement.text), requirement.area.strip()
        topic = topic_of(area or requirement.text, project.kind) if area or not said.is_negative else None
        stage = _stage(topic, area, project)
        about = nouns(f"{area} {said.title} {said.thing} {said.text[:400]}") - nouns(said.actor) | nouns(said.thing)
        found.append(Item(number, said, area, topic, stage, about, nouns(said.title or said.thing)))
    return found


def _stage(topic: Topic | None, area: str, project: Project) -> Stage:
    """A quality with a chapter among the features, or one that the product is described by, is no polish."""
    if topic is None:
        return Stage.FEATURE
    is_chapter = area and (topic.stage is Stage.FOLLOWING or topic.family == "quality")
    is_core = project.kind == "software" and topic.pattern.search(project.description[:200].lower())
    return min(topic.stage, Stage.FEATURE) if is_chapter or is_core else topic.stage


def natural(items: Sequence[Item]) -> list[Cluster]:
    """By the author's areas, else by topic, else by noun."""
    keyed: dict[tuple[str, str], list[Item]] = {}
    for item in items:
        if item.area or item.topic:
            keyed.setdefault((item.area, item.topic.label if item.topic else ""), []).append(item)
    parts = [*map(tuple, keyed.values()), *by_noun([item for item in items if not (item.area or item.topic)])]
    return [Cluster((part,)) for part in parts]


def by_noun(items: Sequence[Item], ignored: Iterable[str] = ()) -> list[tuple[Item, ...]]:
    """Each goes with its most shared subject, or failing that with another's subject that it mentions."""
    subjects = Counter(noun for item in items for noun in item.subject)
    for noun in ignored:
        del subjects[noun]
    parts: dict[str | int, list[Item]] = {}
    for item in items:
        shared = [noun for noun in item.subject if subjects[noun] > 1] or [n for n in item.nouns if subjects[n] > 1]
        parts.setdefault(max(shared, key=lambda noun: (subjects[noun], noun), default=item.number), []).append(item)
    return [tuple(part) for part in parts.values()]
