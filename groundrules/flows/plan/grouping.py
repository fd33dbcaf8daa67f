"""Decides which of a request's goals are built together, where it has no steps."""

from collections.abc import Sequence

from groundrules.flows.plan.design import Design, Goal
from groundrules.model.request import Kind
from groundrules.request import cues, extra_tasks, rules, verbs
from groundrules.request.inline import folded
from groundrules.request.wording import says


def grouped(goals: Sequence[Goal]) -> list[list[Goal]]:
    """Make a slice of each listed goal with those under it, and of prose that names its own file or symbol.

    Prose that opens the list takes in the rules that describe it; without any, it only sums the list up.
    """
    items: dict[object, list[Goal]] = {}
    for goal in goals:
        if goal.is_listed or (_is_in_body(goal) and extra_tasks.names(goal.text)):
            own = goal.statement
            items.setdefault((own.citation.path, own.item) if own and own.item else goal.label, []).append(goal)
    lead, *rest = items.values()
    rest = [group for group in rest if group[0].is_listed or extra_tasks.is_concrete(group[0].text)]
    if lead[0].is_listed:
        return [lead, *rest]
    described = [group for group in rest if len(group) == 1 and _describes(group[0])]
    others = [group for group in rest if group not in described]
    return [[*lead, *(group[0] for group in described)], *others] if described else others


def are_one_task(goals: Sequence[Goal], design: Design) -> bool:
    """Tell whether the list only describes one task, as "The limit is 10 MB" does under "Allow uploads"."""
    tasks = [goal for goal in goals if _is_task(goal) and not (goal.statement and goal.statement.is_title)]
    if not tasks:
        return bool(titled_task(design)) and all(_describes(goal) for goal in goals if goal.is_listed)
    return not any(goal.is_listed for goal in tasks)


def titled_task(design: Design) -> list[str]:
    """Return the title, if it is an instruction that names its file or symbol."""
    return [s.text for s in design.unplanned.all(Kind.GOAL) if s.is_title and extra_tasks.is_concrete(s.text)]


def left_out(design: Design, said: Sequence[str], kind: Kind) -> list[str]:
    """Return the instructions of that kind whose file or symbol no text in `said` names."""
    if len(design.request.sources) > 1:  # the files of a spec repeat each other in other words
        return []
    text = "\n".join(said)
    loose = (
        s.text for s in design.unplanned.all(kind) if not (s.part or s.is_title) and extra_tasks.is_concrete(s.text)
    )
    return [each for each in loose if not all(name in text for name in extra_tasks.names(each))]


def checks(goals: Sequence[Goal], steps: Sequence[str]) -> list[str]:
    """Return the goals that describe a slice's task, and so can tell when it is done."""
    if not any(verbs.is_work(folded(step)) for step in steps):
        return []
    texts = set(steps)
    told = (goal for goal in goals if _is_in_body(goal) and goal.text in texts and not _is_task(goal))
    return [g.text for g in told if rules.is_rule(g.text) and (g.is_listed or not cues.is_wish(folded(g.text)))]


def _is_in_body(goal: Goal) -> bool:
    return goal.statement is not None and not goal.statement.is_title


def _is_task(goal: Goal) -> bool:
    words = folded(goal.statement.text if goal.statement else goal.text)
    return bool(verbs.verb(words) or (goal.is_listed and says("enables", words)))


def _describes(goal: Goal) -> bool:
    """Tell whether a listed goal describes a task. A requirement with an id of its own is tracked by itself."""
    return goal.is_listed and goal.statement is not None and not (goal.statement.label or _is_task(goal))
