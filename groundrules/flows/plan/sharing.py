"""Shares the request out among the slices."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from groundrules.flows.plan import news, outline
from groundrules.flows.plan.design import Design, Goal
from groundrules.flows.plan.scope import QUESTION_OF, SKIPPED
from groundrules.flows.plan.work import Work
from groundrules.interview import lists
from groundrules.interview.lists import Rows
from groundrules.model.plan import FINISHED, Slice
from groundrules.model.request import Kind, Sample, Statement
from groundrules.system.words import distinct, folded, terms

_BINDING = (Kind.CRITERION, Kind.QUESTION, Kind.DECISION)  # never dropped, and added to a slice that exists
_TELLING = (Kind.PROBLEM, Kind.REPRODUCTION, Kind.CONTEXT)
_ALIKE = 3  # words in common


def numbered(design: Design) -> list[tuple[int, Rows]]:
    """A slice of the plan keeps its number. New ones count on from the highest, in the list's order."""
    rows = answer.items if (answer := design.said("slices")) else outline.proposed(design)
    return lists.numbered(rows, {outline.key_of(piece): piece.num for piece in design.old.slices})


def works(design: Design) -> list[Work]:
    if not design.works:
        design.works.extend(_works(design))
    return design.works


def _works(design: Design) -> list[Work]:
    slices = numbered(design)
    groups = [group for _, group in slices]
    olds = [_old(group, groups, design) for group in groups]
    shares = _Shares(groups, olds)
    statements: list[list[Statement]] = [[] for _ in groups]
    samples: list[list[Sample]] = [[] for _ in groups]
    goals: list[list[Goal]] = [[] for _ in groups]
    unplaced = (statement for statement in design.news.all(Kind.CRITERION) if not statement.part)
    loose = {f"criterion-{number}": statement for number, statement in enumerate(unplaced, 1)}
    names = (f"slice-{num}/{QUESTION_OF['criteria']}" for num, _ in slices)
    taken = {loose.get(key) for name in names for key in design.answers.get(name, SKIPPED).keys}
    aims = [goal for goal in design.news.all(Kind.GOAL) if goal.part]
    for statement in filter(_bears_on_a_slice, [*design.news.all(*_BINDING, *_TELLING), *aims]):
        for place in [] if statement in taken else shares.of_statement(statement):
            statements[place].append(statement)
    for sample in filter(_bears_on_a_slice, design.news.samples):
        for place in shares.of_sample(sample):
            samples[place].append(sample)
    wanted = [goal for goal in design.goals if goal.is_new] or design.goals * (len(design.goals) == 1)
    for goal in wanted:
        for place in shares.new if len(wanted) == 1 else shares.of_goal(goal):
            goals[place].append(goal)
    orders = outline.order(groups, design)
    staged = [place for place in shares.new if groups[place][0].tag != "trivial"]
    return [
        Work(
            design.evidence,
            {name.removeprefix(f"slice-{num}/"): a for name, a in design.answers.items() if _is_of(name, num)},
            design,
            group,
            num,
            olds[place],
            tuple(_merged_into(group, groups, design)),
            tuple(statements[place]),
            tuple((key, statement.text) for key, statement in loose.items()),
            tuple(samples[place]),
            tuple(goals[place]),
            tuple(slices[other][0] for other in orders[place].after),
            orders[place].is_settled,
            tuple((slices[o][0], groups[o][0].text) for o in _could_wait_for(place, num, orders, olds, design)),
            is_alone=shares.new == [place],
            is_first=staged[:1] == [place],
        )
        for place, (num, group) in enumerate(slices)
    ]


def _merged_into(group: Rows, groups: Sequence[Rows], design: Design) -> list[Slice]:
    """The plan's slices that the user made part of this one."""
    if len(group) == 1:
        return []
    own, tops = outline.sources(group), {other[0].key for other in groups}
    return [piece for piece in design.old.slices if (key := outline.key_of(piece)) in own and key not in tops]


class _Shares:
    def __init__(self, groups: Sequence[Rows], olds: Sequence[Slice | None]) -> None:
        self.new = [place for place, old in enumerate(olds) if old is None]
        self._open = [place for place, old in enumerate(olds) if old is None or old.execution_status not in FINISHED]
        self._sources = [set(outline.sources(group)) for group in groups]
        self._texts = [{folded(row.text) for row in group} for group in groups]
        words = (
            news.wording(old) if old else " ".join(row.text for row in g) for g, old in zip(groups, olds, strict=True)
        )
        self._terms = [*map(terms, words)]
        self._titles = [terms(group[0].text) & own for group, own in zip(groups, self._terms, strict=True)]
        self._spread = Counter(word for own in self._terms for word in own)

    def of_statement(self, statement: Statement) -> list[int]:
        is_binding = statement.kind in _BINDING
        places = self._open if is_binding and (statement.part or not self.new) else self.new
        if holders := [place for place in places if statement.part in self._sources[place]]:
            return self._likeliest(statement.text, holders)
        if statement.part:  # its slice was deleted, or written anew
            return self._likeliest(statement.text, self.new, _ALIKE)
        return self._likeliest(statement.text, places, 0 if is_binding or len(places) == 1 else _ALIKE)

    def of_sample(self, sample: Sample) -> list[int]:
        holders = [place for place in self.new if sample.part in self._sources[place]]
        return self._likeliest(sample.text, holders or self.new)

    def of_goal(self, goal: Goal) -> list[int]:
        """A goal in prose that is like no slice stands over them all."""
        names = {goal.label, goal.statement.part if goal.statement else ""}
        holders = [p for p in self.new if names & self._sources[p] or folded(goal.text) in self._texts[p]]
        if holders or len(self.new) == 1:
            return holders or self.new
        is_title = goal.statement and goal.statement.is_title
        return ([] if is_title else self._likeliest(goal.text, self.new, 1)) or ([] if goal.is_listed else self.new)

    def _likeliest(self, text: str, places: Sequence[int], at_least: int = 0) -> list[int]:
        """Rare words, titles and short slices weigh more. In a tie the last wins: all is built by then."""
        shared = {place: terms(text) & self._terms[place] for place in places}

        def likeness(place: int) -> float:
            weight = sum((1 + (word in self._titles[place])) / self._spread[word] for word in shared[place])
            return weight / math.sqrt(1 + len(self._terms[place]))

        best = max(reversed(places), key=likeness, default=None)
        return [] if best is None or len(shared[best]) < at_least else [best]


def _bears_on_a_slice(passage: Statement | Sample) -> bool:
    """What a task list says outside its tasks is about working the list."""
    return bool(passage.part) or passage.kind is not Kind.CONTEXT or not passage.citation.path.endswith("tasks.md")


def _is_of(question_id: str, num: int) -> bool:
    return question_id.startswith(f"slice-{num}/")


def _old(group: Rows, groups: Sequence[Rows], design: Design) -> Slice | None:
    own = next((piece for piece in design.old.slices if outline.key_of(piece) == group[0].key), None)
    if own is None or not (others := _merged_into(group, groups, design)):
        return own
    pieces = [own, *others]
    return replace(
        own,
        what=" ".join(filter(None, (piece.what for piece in pieces))),
        why=" ".join(distinct(piece.why for piece in pieces)),
        tests=" ".join(distinct(piece.tests for piece in pieces)).strip(),
        files=tuple(dict.fromkeys(path for piece in pieces for path in piece.files)),
        done_when=tuple(distinct(text for piece in pieces for text in piece.done_when)),
        questions=tuple(question for piece in pieces for question in piece.questions),
        decisions_notes="\n".join(filter(None, (piece.decisions_notes for piece in pieces))),
    )


def _could_wait_for(
    place: int, num: int, orders: Sequence[outline.Order], olds: Sequence[Slice | None], design: Design
) -> list[int]:
    """Those before it, and for one that is planned again, all. None that waits for it, which would close a cycle."""
    if olds[place] and design.subject.only != num and not design.earlier_gaps.get((f"slice-{num}", "order")):
        return []
    waiting = {place}
    while more := {other for other, order in enumerate(orders) if waiting.intersection(order.after)} - waiting:
        waiting |= more
    return [other for other in range(len(orders) if design.subject.only == num else place) if other not in waiting]
