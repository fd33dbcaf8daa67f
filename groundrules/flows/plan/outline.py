"""Proposes the list of slices, and orders the slices that the user settles on."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from groundrules.flows.plan import drafted, grouping, new_statements
from groundrules.flows.plan.design import Design, Goal
from groundrules.flows.plan.scope import remembered
from groundrules.interview.lists import Rows
from groundrules.model import graph
from groundrules.model.interview import Item
from groundrules.model.plan import CLASSES, FINISHED, Slice
from groundrules.model.request import Kind, Statement
from groundrules.plans import gaps
from groundrules.request import extra_tasks, sections
from groundrules.system.errors import FileError
from groundrules.text.words import distinct, folded, headline

MAX_NEW_SLICES = 300  # each is held against each of the others


class Order(NamedTuple):
    after: tuple[int, ...]  # places in the list
    is_settled: bool


def key_of(piece: Slice) -> str:
    return f"old-{piece.num}"


def fixed_numbers(design: Design) -> dict[str, int]:
    """Give the number of each of the plan's slices by its key, and the highest ever used if its slice is gone."""
    own = {key_of(piece): piece.num for piece in design.old.slices}
    return own | ({f"old-{design.last_num}": design.last_num} if design.last_num else {})


@remembered
def proposed(design: Design) -> Rows:
    """List the plan's own slices, then the draft's; else the request's parts, its listed goals, or all of it as one."""
    rows = tuple(
        Item(
            key_of(piece),
            piece.title or headline(piece.what) or piece.id,
            class_of(piece, design),
            sources=(key_of(piece), *new_statements.parts_held(design.request, piece)),
        )
        for piece in design.old.slices
    )
    if drafted.by_source(design):
        return rows + _of_draft(design)
    goals = [goal for goal in design.goals if goal.is_new]
    listed = [goal for goal in goals if goal.is_listed]
    work = design.unplanned.all(*new_statements.WORK)
    steps = [statement for statement in work if statement.kind is Kind.STEP]
    if design.triage != "trivial" and design.unplanned.parts and (parts := _of_parts(design, work)):
        if any(part.is_implied for part in design.unplanned.parts):
            parts = _of_goals([goal for goal in listed if _is_requirement(goal)]) + parts
        rest = _group("rest", "", [step.text for step in steps if not step.part])
        return rows + _with_extra_tasks(design, parts + rest)
    if design.triage != "trivial" and len(listed) > 1 and not steps and not grouping.are_one_task(goals, design):
        return rows + _with_extra_tasks(design, _of_goals(goals))
    title = design.request.title if design.old.slices else design.title
    is_new_title = not design.old.slices or any(statement.is_title for statement in design.unplanned.statements)
    fault = [
        f"Fix: {s.text}" for s in design.unplanned.all(Kind.PROBLEM) if s.is_title and design.unplanned.change == "fix"
    ]
    texts = [*fault, *(goal.text for goal in goals), *(s.text for s in steps)]
    if listed and not design.said("goals") and not any(extra_tasks.is_concrete(text) for text in texts):
        texts = [*grouping.titled_task(design), *texts]
    return rows + _group(
        "whole", title if is_new_title else "", [*texts, *grouping.left_out(design, texts, Kind.DECISION)]
    )


@remembered
def proposed_texts(design: Design) -> dict[str, str]:
    return {row.key: row.text for row in proposed(design)}


def refuse_too_many(design: Design) -> None:
    if (count := sum(not row.is_nested for row in proposed(design)) - len(design.old.slices)) > MAX_NEW_SLICES:
        cause = f"would make {count:,} slices, more than {MAX_NEW_SLICES}; plan one part of it at a time"
        raise FileError(design.request.sources[0].name, None, cause)


def order(groups: Sequence[Rows], design: Design) -> list[Order]:
    """Return what the request or the plan puts before each group.

    If the user's list goes against it, it is unsettled.
    """
    stated: dict[str, tuple[str, ...] | None] = {part.id: part.after for part in design.request.parts}
    stated |= drafted.order(design)
    old = {key_of(piece): tuple(f"old-{num}" for num in piece.deps) for piece in design.old.slices}
    holders: dict[str, list[int]] = {}
    for place, group in enumerate(groups):
        for source in sources(group):
            holders.setdefault(source, []).append(place)
    orders = []
    for place, group in enumerate(groups):
        own = sources(group)
        if group[0].key in old:
            needed = _holders([source for source in own if source in old], old, holders)
            orders.append(Order(tuple(other for other in needed if other != place), True))
            continue
        needed = [other for other in _holders(own, stated | old, holders) if other != place]
        was_split = [other for source in own for other in holders[source] if other < place][-1:]
        fitting = [other for other in needed if other < place]
        is_crossed = fitting != needed and place > 0
        is_stated = bool(own) and all(stated.get(source) is not None for source in own)
        after = set(was_split or fitting)
        if is_crossed:
            after.add(place - 1)
        orders.append(Order(tuple(sorted(after)), not place or (is_stated and not was_split and not is_crossed)))
    return _as_restated(orders, groups, design, holders) if design.followed.is_reordered else orders


def _as_restated(
    orders: Sequence[Order], groups: Sequence[Rows], design: Design, holders: Mapping[str, list[int]]
) -> list[Order]:
    """Give the plan's open slices the order that the request states now, where its steps were moved or added to."""
    stated = {part.id: part.after for part in design.request.parts}
    turns = {part: turn for turn, part in enumerate(graph.in_order({key: a or () for key, a in stated.items()}))}
    own = [[source for source in sources(group) if source in stated] for group in groups]
    first = [min((turns[part] for part in parts), default=-1) for parts in own]
    keys = {key_of(piece) for piece in design.old.slices if piece.execution_status not in FINISHED}
    free = [p for p, group in enumerate(groups) if group[0].key in keys and any(stated[part] for part in own[p])]
    ordered = {holder for parts in stated.values() for part in parts or () for holder in holders.get(part, ())}
    edges = {place: set(each.after) for place, each in enumerate(orders)}
    for place in (place for place, group in enumerate(groups) if group[0].key in keys and place in (*free, *ordered)):
        edges[place] = {other for other in edges[place] if first[other] <= first[place]}
    for place in free:
        for other in _holders(own[place], stated, holders):
            if other != place and place not in graph.reached(other, edges):
                edges[place].add(other)
    return [each._replace(after=tuple(sorted(edges[place]))) for place, each in enumerate(orders)]


def sources(group: Rows) -> list[str]:
    return list(dict.fromkeys(source for row in group for source in row.sources))


def _holders(own: list[str], after: Mapping[str, Sequence[str] | None], holders: Mapping[str, list[int]]) -> list[int]:
    """Return the slices that hold what `own` waits for. A source that no slice holds hands on what it waited for."""
    pending, seen, found = [name for source in own for name in after.get(source) or ()], set(own), []
    while pending:
        if (name := pending.pop(0)) not in seen:
            seen.add(name)
            found += holders.get(name, [])
            pending += () if name in holders else after.get(name) or ()
    return list(dict.fromkeys(found))


def class_of(piece: Slice, design: Design) -> str:
    was_lowered = any(design.earlier_gaps.get((f"slice-{piece.num}", f)) == gaps.LOWERED for f in gaps.LOWERING)
    return "complex" if was_lowered else piece.complexity if piece.complexity in CLASSES else "standard"


def _of_draft(design: Design) -> Rows:
    """Make the drafted slices, and one more of what they leave out, in the request's words."""
    rows: Rows = ()
    for name, piece in drafted.by_source(design).items():
        top, *steps = _group(name, piece.title, [piece.what or piece.title])
        rows += (top._replace(text=piece.title, tag="complex" if piece.question else ""), *steps)
    return rows + _group(drafted.LEFT_OUT, "", [statement.text for statement in drafted.left_out(design)])


def _with_extra_tasks(design: Design, rows: Rows) -> Rows:
    """Add the instructions whose file or symbol no slice names. One that sums the slices up opens the first."""
    said = [row.text for row in rows]
    if summary := grouping.left_out(design, said, Kind.GOAL):
        top, *rest = rows
        own = [] if rest and rest[0].is_nested else [top.text]
        texts = enumerate([*summary, *own])
        rows = (top, *(Item(f"{top.key}.0.{n}", text, is_nested=True, sources=top.sources) for n, text in texts), *rest)
    return rows + _group("decided", "", grouping.left_out(design, [*said, *summary], Kind.DECISION))


def _of_goals(goals: list[Goal]) -> Rows:
    groups = grouping.grouped(goals) if goals else []
    return tuple(row for group in groups for row in _group(group[0].label, "", [goal.text for goal in group]))


def _is_requirement(goal: Goal) -> bool:
    """Tell a goal that is work beside the request's parts from one that says what they are for."""
    own = goal.statement
    return bool(own and own.headings and not own.part and not any(map(sections.names_aims, own.headings)))


def _of_parts(design: Design, work: list[Statement]) -> Rows:
    titles = {folded(piece.title) for piece in design.old.slices if piece.execution_status != "superseded"}
    with_work = {statement.part for statement in design.request.all(*new_statements.WORK)}
    with_steps = {step.part for step in design.request.all(Kind.STEP)}
    rows: Rows = ()
    parts = {part.id: part for part in design.unplanned.parts}
    for part in map(parts.__getitem__, graph.in_order({key: part.after or () for key, part in parts.items()})):
        own = [statement for statement in work if statement.part == part.id]
        has_steps = part.id in with_steps
        texts = [statement.text for statement in own if statement.kind is Kind.STEP or not has_steps]
        is_planned = folded(headline(part.title)) in titles
        if texts or not (part.id in with_work or is_planned):
            rows += _group(part.id, "" if is_planned else part.title, texts or [part.title])
    return rows


def _group(key: str, title: str, texts: list[str]) -> Rows:
    """Make the rows of one slice: its title, and under it what it does, unless the title says it all."""
    if not (texts := distinct(texts)):
        return ()
    top = Item(f"from-{key}", headline(title or texts[0]), sources=(key,))
    if [*map(folded, texts)] == [folded(top.text)]:
        return (top,)
    return (top, *(Item(f"{top.key}.{n}", text, is_nested=True, sources=(key,)) for n, text in enumerate(texts)))
