"""Finds faults in the order of a plan's slices."""

from collections.abc import Sequence
from typing import NamedTuple

from groundrules.flows.gate.act import names
from groundrules.flows.gate.act.views import File, Form, PlanView, SliceView
from groundrules.model.plan import Slice
from groundrules.plans.paths import Tree
from groundrules.plans.waves import cycles


class EarlyUse(NamedTuple):
    user: SliceView
    used: File
    maker: SliceView
    made: File


def cycles_of(slices: Sequence[SliceView]) -> list[list[SliceView]]:
    places = {slice_.name: place for place, slice_ in enumerate(slices)}
    numbered = [
        Slice(place, deps=tuple(places[name] for name in slice_.deps if name in places))
        for place, slice_ in enumerate(slices)
    ]
    return [[slices[place] for place in cycle] for cycle in cycles(numbered)]


def early_uses(plan_view: PlanView, tree: Tree) -> list[EarlyUse]:
    """Find the slices that work on a file which does not exist yet, and do not wait for one that creates it."""
    slices = plan_view.unfinished
    bits = {slice_.name: 1 << place for place, slice_ in enumerate(slices)}
    awaited = _awaited(slices, bits)
    makers: dict[str, list[tuple[int, File]]] = {}
    for place, slice_ in enumerate(slices):
        for file in slice_.files:
            if not tree.has(file.path) and (file.is_new or names.is_created(file.path, slice_.wording)):
                makers.setdefault(file.path, []).append((place, file))
    making = {path: sum({bits[slices[place].name] for place, _ in found}) for path, found in makers.items()}
    uses = []
    for slice_ in slices:
        for file in slice_.files:
            if file.path in makers and not making[file.path] & (awaited[slice_.name] | bits[slice_.name]):
                place, made = makers[file.path][0]
                # Prose is weaker evidence than a mark, so it counts only against the stated order.
                is_marked = made.is_new and plan_view.form is Form.PLAN
                if is_marked or awaited[slices[place].name] & bits[slice_.name]:
                    uses.append(EarlyUse(slice_, file, slices[place], made))
    return uses


def _awaited(slices: Sequence[SliceView], bits: dict[str, int]) -> dict[str, int]:
    """Give each slice the bits of all the slices that it waits for, however indirectly."""
    deps = {slice_.name: [name for name in slice_.deps if name in bits] for slice_ in slices}
    found: dict[str, int] = {}
    pending = [(name, False) for name in deps]
    while pending:
        name, is_ready = pending.pop()
        if is_ready:
            for dep in deps[name]:
                found[name] |= bits[dep] | found[dep]
        elif name not in found:
            found[name] = 0
            pending += [(name, True), *((dep, False) for dep in deps[name])]
    return found
