"""From sources to one request."""

from collections.abc import Sequence
from dataclasses import replace

from groundrules.model.evidence import Citation
from groundrules.model.request import Kind, Part, Request, Source, Statement
from groundrules.request import github, titles
from groundrules.request.divisions import Division, Rank, choose
from groundrules.request.order import order
from groundrules.request.reader import Reading


def parse(sources: Sequence[Source]) -> Request:
    cited: list[Source] = []
    readings: list[Reading] = []
    for source in sources:
        issues = github.issues(source)
        cited += [issue.source for issue in issues] or [source]
        found = [Reading(*issue) for issue in issues] or [Reading(source)]
        if len(found) > 1:
            for reading in found:
                _make_one_part(reading)
        readings += found

    chosen, homes = choose([division for reading in readings for division in reading.divisions])
    outer = {key: holder for reading in readings for key, holder in reading.outer.items()}

    def home(key: str) -> str:
        return homes.get(key) or (key and home(outer[key]))

    statements = [replace(each, part=home(each.part)) for reading in readings for each in _statements(reading)]
    after = order(chosen, statements)
    ids = {"": ""} | {division.key: f"part-{number}" for number, division in enumerate(chosen, 1)}
    return Request(
        sources=tuple(cited),
        title=_title(readings, statements),
        statements=tuple(replace(each, part=ids[each.part]) if each.part else each for each in statements),
        parts=tuple(
            Part(ids[each.key], each.title, each.citation, tuple(map(ids.__getitem__, after[each.key])))
            if each.key in after
            else Part(ids[each.key], each.title, each.citation)
            for each in chosen
        ),
        samples=tuple(each._replace(part=ids[home(each.part)]) for reading in readings for each in reading.samples),
        change=next((reading.opening.change for reading in readings if reading.opening.change), ""),
    )


def _make_one_part(reading: Reading) -> None:
    """In a list of issues, each issue is a part."""
    title = titles.shortened(reading.opening.title or reading.name)
    reading.divisions = [Division(reading.name, title, Citation(reading.name, 1), Rank.ISSUE)]
    reading.outer = {reading.name: ""}
    reading.statements = [replace(each, part=reading.name) for each in reading.statements]
    reading.samples = [each._replace(part=reading.name) for each in reading.samples]


def _statements(reading: Reading) -> list[Statement]:
    """Where nothing else says what is wanted or wrong, a title with no cue is what is wanted."""
    has_aim = any(each.kind in (Kind.GOAL, Kind.PROBLEM) for each in reading.statements)
    is_aim = not (has_aim or reading.is_task_file)
    found = [
        replace(each, kind=Kind.GOAL) if is_aim and each.is_title and each.kind is Kind.CONTEXT else each
        for each in reading.statements
    ]
    return sorted(found, key=lambda each: each.citation.line or 0)


def _title(readings: list[Reading], statements: list[Statement]) -> str:
    named = [reading.opening.title for reading in sorted(readings, key=lambda reading: reading.is_task_file)]
    aims = [each.text for kind in (Kind.GOAL, Kind.PROBLEM) for each in statements if each.kind is kind]
    return titles.shortened(next(filter(None, [*named, *aims, *(each.text for each in statements)]), ""))
