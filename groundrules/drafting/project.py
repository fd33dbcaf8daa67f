"""Verifies the project that a drafter makes of an idea or a PRD."""

import re
from collections.abc import Iterator, Mapping
from typing import get_args

from groundrules.drafting.assignment import Assignment
from groundrules.drafting.claims import Claims
from groundrules.drafting.entries import Entry
from groundrules.model.draft import DraftedComponent, DraftedLine, DraftedPhase, DraftedProject, DraftedRequirement
from groundrules.model.kickoff import ProjectKind
from groundrules.text.words import folded

_TEXTS = ("description", "users", "value", "problem")
_LISTS = ("out_of_scope", "constraints", "risks")

Numbers = Mapping[int, int]  # a requirement's number in the reply, and its number among those that are kept


def project(reply: Entry, claims: Claims, assignment: Assignment) -> DraftedProject | None:
    if (entry := reply.entry("project")) is None:
        return None
    claims.new.update(entry.texts("new_names"))
    requirements, numbers = _requirements(entry, claims)
    design = entry.entry("design") or Entry({}, "design", entry.rejected)
    fields = {key: tuple(_lines(entry, key, claims)) for key in (*_TEXTS, *_LISTS)}
    fields |= {"approach": tuple(_lines(design, "architecture", claims)), "data": tuple(_lines(design, "data", claims))}
    fields |= _names(entry, claims, assignment)
    components = (
        DraftedComponent(name, claims.sentences(each, "purpose"), _renumbered(each, numbers))
        for each in design.entries("components")
        if (name := each.text("name")) and claims.holds(each, name)
    )
    return DraftedProject(
        assignment.request.sources,
        requirements,
        _phases(entry, claims, requirements, numbers),
        {field: lines for field, lines in fields.items() if lines},
        tuple(components),
        claims.covers(entry, "background"),
    )


def _requirements(entry: Entry, claims: Claims) -> tuple[tuple[DraftedRequirement, ...], Numbers]:
    """Keep those that hold. Two with the same text are one."""
    kept: dict[str, DraftedRequirement] = {}
    keys = {}
    for number, each in enumerate(entry.entries("requirements"), 1):
        if not (text := each.text("text")):
            each.reject(each.name, "it has no text")
        elif claims.holds(each, text):
            key = keys[number] = folded(text)
            twin = kept.get(key, DraftedRequirement(text, ()))
            covers, criteria = twin.covers + claims.covers(each), twin.criteria + claims.lines(each, "criteria")
            kept[key] = twin._replace(covers=tuple(dict.fromkeys(covers)), criteria=criteria)
    places = {key: place for place, key in enumerate(kept, 1)}
    return tuple(kept.values()), {number: places[key] for number, key in keys.items()}


def _phases(
    entry: Entry, claims: Claims, requirements: tuple[DraftedRequirement, ...], numbers: Numbers
) -> tuple[DraftedPhase, ...]:
    """Put every requirement into exactly one phase: the first that names it, or else that of the one before it."""
    phases: list[DraftedPhase] = []
    homes: dict[int, int] = {}
    count = len(entry.data.get("requirements") or ()) if requirements else 0
    for place, each in enumerate(entry.entries("phases"), 1):
        name = text if (text := each.text("name")) and claims.holds(each, text) else f"Phase {place}"
        for number in each.numbers("requirements"):
            if not 0 < number <= count:
                each.reject(f"requirement {number} of “{name}”", "there is no such requirement")
        for number in _renumbered(each, numbers):
            if (home := homes.setdefault(number, len(phases))) != len(phases):
                each.reject(requirements[number - 1].text, f"in two phases; it stays in “{phases[home].name}”")
        phase = DraftedPhase(name, claims.sentences(each, "goal"), (), claims.lines(each, "success"))
        if phase.success or len(phases) in homes.values():
            phases.append(phase)
        else:
            each.reject(name, "a phase with no requirement and no success criterion")
    if requirements and not phases:
        entry.reject("phases", "there are none, so the requirements are grouped without the draft")
    for number, requirement in enumerate(requirements if phases else (), 1):
        if number not in homes:
            homes[number] = homes.get(number - 1, 0)
            entry.reject(requirement.text, f"in no phase; it is put into “{phases[homes[number]].name}”")
    return tuple(
        phase._replace(requirements=tuple(number for number, home in homes.items() if home == place))
        for place, phase in enumerate(phases)
    )


def _renumbered(entry: Entry, numbers: Numbers) -> tuple[int, ...]:
    return tuple(dict.fromkeys(numbers[old] for old in entry.numbers("requirements") if old in numbers))


def _lines(entry: Entry, key: str, claims: Claims) -> Iterator[DraftedLine]:
    """Read one line or a list of them. Each is a text, or an object with its `text` and `covers`."""
    given = entry.data.get(key)
    given = [given] if isinstance(given, str | dict) else given
    given = [{"text": each} if isinstance(each, str) else each for each in given] if isinstance(given, list) else given
    for each in Entry({key: given}, entry.name, entry.rejected).entries(key):
        if (text := each.text("text")) and claims.holds(each, text):
            yield DraftedLine(text, claims.covers(each))


def _names(entry: Entry, claims: Claims, assignment: Assignment) -> dict[str, tuple[DraftedLine, ...]]:
    """Read the name, the type and the stack. A technology that the request does not name is only a proposal."""
    said = f"{assignment.request.text}\n{assignment.remark}"

    def is_said(line: DraftedLine) -> bool:
        return bool(re.search(rf"(?i)(?<![a-z0-9]){re.escape(line.text)}(?![a-z0-9])", said))

    name, kind, stack = DraftedLine(entry.text("name")), entry.text("type"), [*_lines(entry, "stack", claims)]
    if name.text and not is_said(name):
        entry.reject(name.text, "the request gives no such name")
    proposed = [*(line for line in stack if not is_said(line)), *_lines(entry, "proposed_stack", claims)]
    return {
        "name": (name,) if name.text and is_said(name) else (),
        "kind": (DraftedLine(kind),) if kind in get_args(ProjectKind) else (),
        "stack": tuple(filter(is_said, stack)),
        "proposed_stack": tuple(dict.fromkeys(DraftedLine(line.text) for line in proposed)),
    }
