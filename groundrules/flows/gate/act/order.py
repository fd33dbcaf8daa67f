"""Faults in the order of a blueprint's slices."""

from collections.abc import Sequence
from typing import NamedTuple

from groundrules.flows.gate.act import names
from groundrules.flows.gate.act.values import File, Form, PlanView, SliceView
from groundrules.model.plan import Slice
from groundrules.plans.paths import Tree
from groundrules.plans.waves import cycles


class EarlyUse(NamedTuple):
    user: SliceView
    used: File
    maker: SliceView
    made: File


def cycles_of(pieces: Sequence[SliceView]) -> list[list[SliceView]]:
    places = {piece.name: place for place, piece in enumerate(pieces)}
    slices = [
        Slice(place, deps=tuple(places[name] for name in piece.deps if name in places))
        for place, piece in enumerate(pieces)
    ]
    return [[pieces[place] for place in cycle] for cycle in cycles(slices)]


def early_uses(plan_view: PlanView, tree: Tree) -> list[EarlyUse]:
    """Slices that work on a file which is not there yet, and do not wait for a slice that creates it."""
    pieces = plan_view.unfinished
    bits = {piece.name: 1 << place for place, piece in enumerate(pieces)}
    awaited = _awaited(pieces, bits)
    makers: dict[str, list[tuple[int, File]]] = {}
    for place, piece in enumerate(pieces):
        for file in piece.files:
            if not tree.has(file.path) and (file.is_new or names.is_created(file.path, piece.wording)):
                makers.setdefault(file.path, []).append((place, file))
    making = {path: sum({bits[pieces[place].name] for place, _ in found}) for path, found in makers.items()}
    uses = []
    for piece in pieces:
        for file in piece.files:
            if file.path in makers and not making[file.path] & (awaited[piece.name] | bits[piece.name]):
                place, made = makers[file.path][0]
                # Prose is weaker evidence than a mark, so it counts only against the stated order.
                is_marked = made.is_new and plan_view.form is Form.PLAN
                if is_marked or awaited[pieces[place].name] & bits[piece.name]:
                    uses.append(EarlyUse(piece, file, pieces[place], made))
    return uses


def _awaited(pieces: Sequence[SliceView], bits: dict[str, int]) -> dict[str, int]:
    """The bits of all that each slice waits for, however indirectly."""
    deps = {piece.name: [name for name in piece.deps if name in bits] for piece in pieces}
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
