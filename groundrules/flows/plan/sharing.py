"""Distributes the request's statements, samples and goals among the slices."""

from collections.abc import Sequence
from dataclasses import replace

from groundrules.flows.plan import drafted, ordering, outline
from groundrules.flows.plan.design import Design, Goal
from groundrules.flows.plan.placement import BINDING, Placement
from groundrules.flows.plan.scope import QUESTION_OF, SKIPPED
from groundrules.flows.plan.slice_draft import ESTIMATE, SliceDraft
from groundrules.interview import cards, lists
from groundrules.interview.lists import Rows
from groundrules.model.interview import Answer, Answers
from groundrules.model.plan import Slice
from groundrules.model.request import Kind, Sample, Statement
from groundrules.request.rules import with_subject
from groundrules.text.words import distinct

_DESCRIPTIVE = (Kind.PROBLEM, Kind.REPRODUCTION, Kind.CONTEXT)
_LOOSE = "criterion-"


def numbered(design: Design) -> list[tuple[int, Rows]]:
    """Number the slices. One of the plan keeps its number, and new ones count on from the highest ever used."""
    rows = answer.items if (answer := design.said("slices")) else outline.proposed(design)
    return lists.numbered(rows, outline.fixed_numbers(design))


def works(design: Design, answers: Answers) -> list[SliceDraft]:
    """Return the slices with their answers. One whose answers are unchanged is the same object, with its cache."""
    own: dict[str, dict[str, Answer]] = {}
    for question_id, answer in answers.items():
        scope, _, name = question_id.partition("/")
        own.setdefault(scope, {})[name] = answer
    design.works[:] = [
        work if work.answers == own.get(work.name, {}) else replace(work, answers=own.get(work.name, {}))
        for work in design.works or _works(design)
    ]
    return list(design.works)


def shaping(answers: Answers) -> dict[str, Answer]:
    """Keep the answers that the design rests on: its own, and a slice's where it takes a criterion from another."""
    return {
        name: answer
        for name, answer in answers.items()
        if ("/" not in name and name != "export")
        or (name.endswith(QUESTION_OF["criteria"]) and any(k.startswith(_LOOSE) for k in answer.keys))
    }


def unplaced(design: Design, works: Sequence[SliceDraft]) -> list[Statement]:
    """Return what the request says of the work as a whole."""
    placed = {statement for work in works for statement in work.statements}
    told = filter(_is_relevant, [*design.unplanned.all(Kind.DECISION), *design.unplanned.all(*_DESCRIPTIVE)])
    return [statement for statement in told if not (statement in placed or statement.part or statement.is_title)]


def _works(design: Design) -> list[SliceDraft]:
    slices = numbered(design)
    groups = [cards.outline(group) for _, group in slices]
    olds = [_old(group, groups, design) for group in groups]
    held = {source for group in groups for source in outline.sources(group)}
    deleted = [group for group in lists.groups(outline.proposed(design)) if held.isdisjoint(outline.sources(group))]
    pieces = [drafted.behind(design, outline.sources(group)) for group in groups]
    covers = [{at for piece in own.values() for at in piece.covers} for own in pieces]
    placement = Placement(design, groups, olds, deleted, covers)
    statements: list[list[Statement]] = [[] for _ in groups]
    samples: list[list[Sample]] = [[] for _ in groups]
    goals: list[list[Goal]] = [[] for _ in groups]
    binding = _binding(design)
    partless = (statement for statement in binding if statement.kind is Kind.CRITERION and not statement.part)
    loose = {f"{_LOOSE}{number}": statement for number, statement in enumerate(partless, 1)}
    names = (f"slice-{num}/{QUESTION_OF['criteria']}" for num, _ in slices)
    taken = {loose.get(key) for name in names for key in design.answers.get(name, SKIPPED).keys}
    aims = [goal for goal in design.unplanned.all(Kind.GOAL) if goal.part]
    aims += (s for s in design.unplanned.all(Kind.GOAL, Kind.STEP) if placement.covering(s) and s not in aims)
    for statement in filter(_is_relevant, [*binding, *design.unplanned.all(*_DESCRIPTIVE), *aims]):
        for place in [] if statement in taken else placement.of_statement(statement):
            statements[place].append(statement)
    for sample in filter(_is_relevant, design.unplanned.samples):
        for place in placement.of_sample(sample):
            samples[place].append(sample)
    wanted = [goal for goal in design.goals if goal.is_new] or (design.goals if len(design.goals) == 1 else [])
    for goal in wanted:
        for place in placement.new if len(wanted) == 1 else placement.of_goal(goal):
            goals[place].append(goal)
    offered = tuple((key, with_subject(statement)) for key, statement in loose.items())
    orders = outline.order(groups, design)
    staged = [place for place in placement.new if groups[place][0].tag != "trivial"]
    works = [
        SliceDraft(
            design.evidence,
            {},
            design,
            groups[place],
            num,
            olds[place],
            tuple(_merged_into(group, groups, design)),
            tuple(statements[place]),
            offered,
            tuple(samples[place]),
            tuple(goals[place]),
            card=group if cards.is_card(group) else (),
            drafted=pieces[place],
            is_alone=placement.new == [place],
            is_first=staged[:1] == [place],
            is_writing=placement.is_writing(place),
            has_guessed_criteria=any(s.kind is Kind.CRITERION and placement.is_guess(s) for s in statements[place]),
        )
        for place, (num, group) in enumerate(slices)
    ]
    shared = [s for s in loose.values() if placement.is_guess(s)]
    reaches = [None if work.old or len(works) == 1 else work.reach for work in works]
    reasons, last = ordering.inferred(reaches, orders, bool(shared))
    works = works if last is None else _with_criteria_at(last, shared, works)
    return _in_order(works, orders, reasons, [group for _, group in slices])


def _with_criteria_at(last: int, shared: Sequence[Statement], works: Sequence[SliceDraft]) -> list[SliceDraft]:
    """Move the criteria that belong to no one slice from a slice of code to the one that is built last."""
    found = list(works)
    for place, work in enumerate(works):
        if (
            place != last
            and not (work.is_writing or work.old)
            and (moved := [s for s in work.statements if s in shared])
        ):
            kept = tuple(each for each in work.statements if each not in moved)
            found[place] = replace(work, statements=kept, has_guessed_criteria=False)
            found[last] = replace(found[last], statements=(*found[last].statements, *moved), has_guessed_criteria=True)
    return found


def _in_order(
    works: Sequence[SliceDraft],
    stated: Sequence[outline.Order],
    reasons: Sequence[dict[int, str]],
    rows: Sequence[Rows],
) -> list[SliceDraft]:
    """Give each slice its order: the one on its card, or else the request's and what the repository adds to it."""
    added = [
        each._replace(after=tuple(sorted({*each.after, *more}))) for each, more in zip(stated, reasons, strict=True)
    ]
    orders, olds = _as_on_cards(added, rows), [work.old for work in works]
    return [
        replace(
            work,
            after=tuple(works[other].num for other in order.after),
            has_settled_order=order.is_settled,
            others=tuple(
                (works[other].num, works[other].title)
                for other in sorted({*_could_wait_for(place, work.num, orders, olds, work.design), *reasons[place]})
            ),
            reasons_to_wait={works[other].num: why for other, why in reasons[place].items()},
        )
        for place, (work, order) in enumerate(zip(works, orders, strict=True))
    ]


def _as_on_cards(orders: Sequence[outline.Order], groups: Sequence[Rows]) -> list[outline.Order]:
    places = {group[0].key: place for place, group in enumerate(groups)}
    return [
        outline.Order(tuple(sorted(places[key] for key in cards.values(group, cards.AFTER) if key in places)), True)
        if cards.is_card(group)
        else order
        for order, group in zip(orders, groups, strict=True)
    ]


def _merged_into(group: Rows, groups: Sequence[Rows], design: Design) -> list[Slice]:
    """Return the plan's slices that the user made part of this one."""
    if len(group) == 1:
        return []
    own, tops = outline.sources(group), {other[0].key for other in groups}
    return [piece for piece in design.old.slices if (key := outline.key_of(piece)) in own and key not in tops]


def _binding(design: Design) -> list[Statement]:
    """Return the statements that bind a slice, without ticked boxes among open ones and lines such as `Effort: L`."""
    found = [s for s in design.unplanned.all(*BINDING) if s.kind is not Kind.CONSTRAINT or design.is_about_new_work(s)]
    has_open = any(not s.is_done for s in design.unplanned.all(Kind.STEP, Kind.CRITERION))
    return [s for s in found if not (s.is_done and has_open) and not ESTIMATE.match(s.text)]


def _is_relevant(passage: Statement | Sample) -> bool:
    """Leave out what a task list says outside its tasks, which is only about working the list."""
    return bool(passage.part) or passage.kind is not Kind.CONTEXT or not passage.citation.path.endswith("tasks.md")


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
    """Return the slices before this one, or all if it is planned again. Any that would close a cycle is left out."""
    if olds[place] and design.subject.only != num and not design.earlier_gaps.get((f"slice-{num}", "order")):
        return []
    if (
        design.subject.only != num
        and not any(olds[:place])
        and all(max(o.after, default=-1) < n for n, o in enumerate(orders[:place]))
    ):
        return list(range(place))
    waiting, pending = {place}, [place]
    while pending:
        awaited = pending.pop()
        pending += (other for other, order in enumerate(orders) if awaited in order.after and other not in waiting)
        waiting.update(pending)
    return [other for other in range(len(orders) if design.subject.only == num else place) if other not in waiting]
