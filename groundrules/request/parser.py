"""Reads one or more sources into one request."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePosixPath

from groundrules.model.evidence import Citation
from groundrules.model.request import Kind, Part, Request, Source, Statement
from groundrules.request import extra_tasks, github, sections, solutions, titles, verbs
from groundrules.request.cleaning import cleaned
from groundrules.request.divisions import Division, Rank, choose, folder
from groundrules.request.heading_stack import ENCLOSING
from groundrules.request.inline import folded
from groundrules.request.order import order
from groundrules.request.reader import Reading
from groundrules.text.patterns import lazy

_MENTION = lazy(r"\b[A-Z]{1,3}-\d{1,4}[a-z]?\b")
_LEADING_FILES = ("proposal.md", "spec.md")


def parse(sources: Sequence[Source]) -> Request:
    cited, readings = _read(sources, finds_topics=True)
    ranks = {division.rank for reading in readings for division in reading.divisions.found}
    if Rank.TOPIC in ranks and min(ranks) < Rank.TOPIC:  # beside phases or stories, topics are only details
        cited, readings = _read(sources, finds_topics=False)
    chosen, homes = choose([division for reading in readings for division in reading.divisions.found])
    ids = {division.key: f"part-{number}" for number, division in enumerate(chosen, 1)}
    part_of = defaultdict(str, {key: ids[home] for key, home in homes.items()})
    chosen = [replace(division, key=ids[division.key]) for division in chosen]
    statements = [each for reading in readings for each in _statements(reading)]
    if not any(map(_asks_for_work, readings)):
        statements = _with_question_as_request(statements)
    statements = [replace(each, part=part_of[each.part]) if each.part else each for each in statements]
    statements, chosen = extra_tasks.as_parts(statements, chosen)
    after = order(chosen, statements)
    leading = sorted(readings, key=_precedence)
    return Request(
        sources=tuple(cited),
        title=titles.shortened(_title(leading)),
        statements=tuple(_with_covered_attached(statements)),
        parts=tuple(Part(d.key, d.title, d.citation, after.get(d.key), d.is_implied) for d in chosen),
        samples=tuple(each._replace(part=part_of[each.part]) for reading in readings for each in reading.samples),
        change=next((reading.opening.change for reading in leading if reading.opening.change), ""),
    )


def _read(sources: Sequence[Source], *, finds_topics: bool) -> tuple[list[Source], list[Reading]]:
    cited: list[Source] = []
    names: set[str] = set()
    readings: list[Reading] = []
    for given in dict.fromkeys(sources):
        found = []
        for source, first_comment_line in github.issues(given) or [github.Issue(given)]:
            # A citation must lead to one source.
            name = f"{source.name}#{len(cited) + 1}" if source.name in names else source.name
            cited.append(Source(name, cleaned(source.text)))
            names.add(source.name)
            found.append(Reading(cited[-1], first_comment_line, finds_topics=finds_topics))
        readings += map(_as_one_part, found) if len(found) > 1 else found
    return cited, readings


def _as_one_part(issue: Reading) -> Reading:
    title = titles.shortened(issue.opening.title or issue.name)
    issue.divisions.found = [Division(issue.name, title, Citation(issue.name, 1), Rank.ISSUE)]
    issue.statements = [replace(each, part=issue.name) for each in issue.statements]
    issue.samples = [each._replace(part=issue.name) for each in issue.samples]
    return issue


def _asks_for_work(reading: Reading) -> bool:
    return reading.opening.change == "fix" or any(s.kind in (Kind.GOAL, Kind.STEP) for s in reading.statements)


def _with_question_as_request(statements: list[Statement]) -> list[Statement]:
    """Make goals of the first question that no heading sets aside, and of the title that says what it is about."""
    for at, each in enumerate(statements):
        is_set_aside = any(sections.suggested(heading) in ENCLOSING for heading in each.headings)
        if each.kind in (Kind.QUESTION, Kind.CONTEXT) and each.text.endswith(("?", "？", "؟")) and not is_set_aside:
            title = [replace(s, kind=Kind.GOAL) for s in statements[:at] if s.is_title and s.kind is not Kind.GOAL]
            return [*statements[:at], *title[:1], replace(each, kind=Kind.GOAL), *statements[at + 1 :]]
    return statements


def _statements(reading: Reading) -> list[Statement]:
    """Return a source's statements. If none says what is wanted or wrong, the title becomes the goal."""
    if reading.is_task_file and reading.divisions.found:  # around its tasks stand only remarks on how to work them
        remarks = (Kind.GOAL, Kind.PROBLEM, Kind.DECISION)
        return [
            replace(s, kind=Kind.CONTEXT) if s.kind in remarks and not (s.part or s.is_title) else s
            for s in reading.statements
        ]
    if reading.is_task_file or any(each.kind in (Kind.GOAL, Kind.PROBLEM) for each in reading.statements):
        return solutions.with_ideas_as_decisions(reading.statements)
    return [replace(s, kind=Kind.GOAL) if s.is_title and s.kind is Kind.CONTEXT else s for s in reading.statements]


def _with_covered_attached(statements: list[Statement]) -> list[Statement]:
    """Give each requirement to the one part that mentions its id, if there is just one."""
    mentions = defaultdict(set)
    for each in statements:
        for label in _MENTION.findall(each.text) if each.part else ():
            mentions[folder(each.citation), label].add(each.part)
    owners = {name: parts.pop() for name, parts in mentions.items() if len(parts) == 1}
    return [
        replace(each, part=owner)
        if each.label and not each.part and (owner := owners.get((folder(each.citation), each.label)))
        else each
        for each in statements
    ]


def _precedence(reading: Reading) -> tuple[int, bool, bool]:
    path = PurePosixPath(reading.name)
    return len(path.parts), reading.is_task_file, path.name not in _LEADING_FILES


def _title(readings: list[Reading]) -> str:
    for reading in readings:
        path = PurePosixPath(reading.name)
        if reading.opening.title:
            return reading.opening.title
        if path.name in _LEADING_FILES and (name := titles.of_folder(path.parent.name)):
            return name
    statements = [each for reading in readings for each in reading.statements]
    is_feature = any(reading.opening.change == "feature" for reading in readings)
    wanted = [each for each in statements if is_feature and each.kind is Kind.GOAL and verbs.is_work(folded(each.text))]
    return next((each.text for each in [*wanted, *filter(_sums_up, statements), *statements]), "")


def _sums_up(statement: Statement) -> bool:
    is_summary = bool(statement.headings) and sections.named(statement.headings[-1]) is sections.Section.OPEN
    return is_summary or statement.kind in (Kind.GOAL, Kind.PROBLEM)
