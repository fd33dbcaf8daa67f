"""Reads the slices of a spec: `F0`, `F1` and so on where it has those, and else its parts."""

import re
from collections import defaultdict
from dataclasses import replace

from groundrules.flows.gate.act import labels, names
from groundrules.flows.gate.act.views import File, SliceView
from groundrules.model.gate import Quote
from groundrules.model.request import Kind, Part, Request, Statement
from groundrules.text.patterns import lazy

_NAME = lazy(r"\W{0,4}(?:Slice )?(F\d{1,3})\b")
_BEHAVIOUR = lazy(r"A?B-\d+")
_COVERS = lazy(r"\b(?:cover(?:s|ed)?|B-IDs?|behaviou?rs?)\b(.{0,2000}?)(?:\. |;| — |$)", re.IGNORECASE)
_WAITS = lazy(
    r"\b(?:depends(?: on)?|deps|dependencies|after|needs|requires|blocked by):? ((?:F\d+(?:\W{1,3}|and )*+)+)",
    re.IGNORECASE,
)
_SPEAKS_OF_ORDER = lazy(r"(?<!no )\b(?:depend\w*|after|blocked by|builds on|requires|needs)\b", re.IGNORECASE)


def slices(request: Request) -> tuple[SliceView, ...]:
    own: dict[str, list[Statement]] = defaultdict(list)
    for each in request.statements:
        if not _BEHAVIOUR.fullmatch(each.label):
            own[each.part].append(each)
    called = {part.id: _name(part, own[part.id]) for part in request.parts}
    found = [_slice_view(part, own[part.id], called) for part in request.parts]
    awaited = [labels.slices_in(" ".join(_WAITS.findall(f"{slice_.text}\n{slice_.background}"))) for slice_ in found]
    # The order of the numbers must not close a cycle with an order that is spelt out.
    if any(awaited) and all(_NAME.fullmatch(name) for name in called.values()):
        return tuple(replace(slice_, deps=tuple(deps)) for slice_, deps in zip(found, awaited, strict=True))
    places = {slice_.name: place for place, slice_ in enumerate(found)}
    if any(places[name] > place for place, slice_ in enumerate(found) for name in slice_.deps):
        return tuple(
            slice_
            if _SPEAKS_OF_ORDER.search(f"{slice_.title} {slice_.text} {slice_.background}")
            else replace(slice_, deps=tuple(name for name in slice_.deps if places[name] > place))
            for place, slice_ in enumerate(found)
        )
    return tuple(found)


def _name(part: Part, statements: list[Statement]) -> str:
    places = (place for each in statements[:1] for place in (each.label, *reversed(each.headings)))
    return next((match[1] for place in places if (match := _NAME.match(place))), part.id)


def _slice_view(part: Part, statements: list[Statement], called: dict[str, str]) -> SliceView:
    steps = [each for each in statements if each.kind is Kind.STEP]
    work = [each for each in statements if each.kind in (Kind.STEP, Kind.GOAL)]
    rest = [each.text for each in statements if each.kind not in (Kind.STEP, Kind.GOAL, Kind.CRITERION)]
    said = [part.title, *(each.text for each in work), *rest]
    claims = labels.requirements_in(" ".join(claim for text in said for claim in _COVERS.findall(text)))
    files = {
        path: File(path, each.citation, names.is_created(path, each.text))
        for each in reversed(statements)
        if each.kind is not Kind.NON_GOAL
        for path in names.paths_in(each.text)
    }
    return SliceView(
        called[part.id],
        part.title,
        part.citation,
        "\n".join(each.text for each in work),
        "\n".join(rest),
        tuple(claims or labels.requirements_in("\n".join(said))),
        tuple(reversed(files.values())),
        tuple(called[other] for other in part.after or () if other in called),
        tuple(Quote(each.citation, each.text) for each in statements if each.kind is Kind.CRITERION),
        is_started=any(each.is_done for each in steps),
        is_finished=bool(steps) and all(each.is_done for each in steps),
    )
