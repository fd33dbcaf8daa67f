"""Checks that the slices can be done in some order, and that no two claim the same behaviour."""

import graphlib
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from groundrules.flows.gate.act import names
from groundrules.flows.gate.act.context import ActContext
from groundrules.flows.gate.act.views import File, Form, PlanView, SliceView
from groundrules.flows.gate.word_lists import pattern
from groundrules.flows.gate.wording import MAX_QUOTES, amend, few, finding_id
from groundrules.model.gate import CheckResult, Finding, GateOption, Quote, Severity
from groundrules.model.plan import Slice
from groundrules.model.request import Kind
from groundrules.plans import gaps, waves
from groundrules.plans.paths import Tree
from groundrules.text.display import counted
from groundrules.text.words import folded, headline

CHECK = "plan"


class _EarlyUse(NamedTuple):
    user: SliceView
    used: File
    maker: SliceView
    made: File


def examine(context: ActContext) -> CheckResult:
    plan_view = context.plan_view
    cycles = _cycles(plan_view.unfinished)
    found = (
        _cycle(cycles),
        _missing_deps(plan_view),
        None if cycles else _used_too_early(_early_uses(plan_view, context.repo_context.tree)),
        _claimed_twice(plan_view),
    )
    return CheckResult(
        f"the order and overlap of {counted(len(plan_view.slices), 'slice')}", tuple(filter(None, found))
    )


def _cycles(slices: Sequence[SliceView]) -> list[list[SliceView]]:
    places = {slice_.name: place for place, slice_ in enumerate(slices)}
    numbered = [
        Slice(place, deps=tuple(places[name] for name in slice_.deps if name in places))
        for place, slice_ in enumerate(slices)
    ]
    return [[slices[place] for place in cycle] for cycle in waves.cycles(numbered)]


def _cycle(cycles: list[list[SliceView]]) -> Finding | None:
    if not cycles:
        return None
    first = cycles[0]
    rounds = [" -> ".join(slice_.name for slice_ in (*cycle, cycle[0])) for cycle in cycles]
    shown = rounds[0] if len(first) <= 4 else f"{first[0].name} -> {first[1].name} -> … -> {first[0].name}"
    quotes = [Quote(cycle[0].citation, text) for cycle, text in zip(cycles, rounds, strict=True)]
    return Finding(
        "plan-cycle",
        Severity.BLOCKER,
        CHECK,
        f"The slices wait in a cycle: {shown}. Which comes first?",
        (*quotes, *(slice_.quote for slice_ in first[1:]))[:MAX_QUOTES],
        "No order of the slices exists, so none in the cycle can ever start.",
        (
            amend(f"{first[0].name} no longer waits for {first[1 % len(first)].name}", "unlink"),
            amend("make one slice of those in the cycle", "merge"),
        ),
        "Work cannot start until the cycle is broken.",
    )


def _missing_deps(plan_view: PlanView) -> Finding | None:
    known = {slice_.name for slice_ in plan_view.slices}
    missing = [(slice_, name) for slice_ in plan_view.unfinished for name in slice_.deps if name not in known]
    if not missing:
        return None
    waiting, absent = few((slice_.name for slice_, _ in missing), 24), few((name for _, name in missing), 24)
    quotes = (Quote(slice_.citation, f"{slice_.name} waits for {name}") for slice_, name in missing[:MAX_QUOTES])
    return Finding(
        finding_id("plan-missing-dependency", (name for _, name in missing)),
        Severity.MAJOR,
        CHECK,
        f"There is no {absent}, which must come before {waiting}. Is a slice missing?",
        (*quotes, Quote(None, f"{absent} among {counted(len(known), 'slice')}")),
        f"Nothing can tell when to start {waiting}.",
        (GateOption("drop", f"No, nothing waits for {absent}"), amend("add the slice, or correct the dependency")),
        f"Nothing waits for {absent}.",
    )


def _early_uses(plan_view: PlanView, tree: Tree) -> list[_EarlyUse]:
    """Find the slices that work on a file which does not exist yet, and do not wait for one that creates it."""
    makers: dict[str, list[tuple[SliceView, File]]] = defaultdict(list)
    for slice_ in plan_view.unfinished:
        for file in slice_.files:
            if not tree.has(file.path) and (file.is_new or names.is_created(file.path, slice_.wording)):
                makers[file.path].append((slice_, file))
    awaited = _awaited(plan_view.unfinished) if makers else {}
    uses = []
    for slice_, file in ((each, file) for each in plan_view.unfinished for file in each.files if file.path in makers):
        if not any(maker.name == slice_.name or maker.name in awaited[slice_.name] for maker, _ in makers[file.path]):
            maker, made = makers[file.path][0]
            # Prose is weaker evidence than a mark, so it counts only against the stated order.
            if (made.is_new and plan_view.form is Form.PLAN) or slice_.name in awaited[maker.name]:
                uses.append(_EarlyUse(slice_, file, maker, made))
    return uses


def _awaited(slices: Sequence[SliceView]) -> dict[str, set[str]]:
    """Map each slice to all that it waits for, however indirectly. There must be no cycle."""
    deps = {slice_.name: slice_.deps for slice_ in slices}
    found: dict[str, set[str]] = {}
    for name in graphlib.TopologicalSorter(deps).static_order():
        found[name] = {earlier for dep in deps.get(name, ()) for earlier in (dep, *found[dep])}
    return found


def _used_too_early(uses: list[_EarlyUse]) -> Finding | None:
    if not uses:
        return None
    user, file, maker, _ = uses[0]
    quotes = [
        Quote(place.citation, f"{slice_.name} {verb} {place.path}")
        for use in uses
        for slice_, verb, place in ((use.user, "uses", use.used), (use.maker, "creates", use.made))
    ]
    sequence = few((f"{use.maker.name} before {use.user.name}" for use in uses), 90)
    return Finding(
        finding_id("plan-file-order", (use.used.path for use in uses)),
        Severity.MAJOR,
        CHECK,
        f"{user.name} uses {few([file.path], 36)} without waiting for {maker.name}, which creates it. Which is first?",
        tuple(quotes[:MAX_QUOTES]),
        f"{user.name} could start while a file that it works on does not exist.",
        (
            amend(f"put {sequence}"),
            GateOption("first", "Whichever slice comes first creates the file"),
        ),
        f"Whichever slice comes first creates {few(use.used.path for use in uses)}.",
    )


def _claimed_twice(plan_view: PlanView) -> Finding | None:
    shared = _shared_behaviours(plan_view) | _shared_criteria(plan_view)
    if not shared:
        return None
    subject, claims = next(iter(shared.items()))
    owner, owners = claims[0][0].name, few((slice_.name for slice_, _ in claims), 24)
    what = subject if subject in claims[0][0].covers else f'"{headline(claims[0][1].text, 44)}"'
    rule = f"{what} belongs to {owner}" + ("; likewise, the earlier slice owns the rest" if len(shared) > 1 else "")
    return Finding(
        finding_id("plan-claimed-twice", shared),
        Severity.MAJOR,
        CHECK,
        f"{what} is claimed by {owners}. Which one builds it?",
        tuple(quote for found in shared.values() for _, quote in found)[:MAX_QUOTES],
        "Two agents would build the same behaviour, and neither slice can be called done alone.",
        (GateOption("earlier", rule, adds=(Kind.DECISION, f"{rule}.")), amend("give each behaviour to one slice")),
        f"{rule}.",
    )


def _shared_behaviours(plan_view: PlanView) -> dict[str, list[tuple[SliceView, Quote]]]:
    wanted = {goal.label for goal in plan_view.goals if plan_view.form is Form.SPEC and not goal.is_forbidden}
    claims = defaultdict(list)
    for slice_ in plan_view.unfinished:
        for label in filter(wanted.__contains__, slice_.covers):
            claims[label].append((slice_, Quote(slice_.citation, f"{slice_.name} covers {label}")))
    return {label: found for label, found in claims.items() if len(found) > 1}


def _shared_criteria(plan_view: PlanView) -> dict[str, list[tuple[SliceView, Quote]]]:
    """Find criteria that just two slices have. One that three have is routine, like "the tests pass"."""
    unconfirmed = gaps.read(plan_view.open_assumptions)
    claims = defaultdict(list)
    for slice_ in plan_view.unfinished:
        if (slice_.name, "criteria") not in unconfirmed:
            for text, quote in {folded(quote.text): quote for quote in slice_.criteria}.items():
                claims[text].append((slice_, quote))
    return {
        text: found
        for text, found in claims.items()
        if len(found) == 2 and not pattern("routine_criterion").search(text)
    }
