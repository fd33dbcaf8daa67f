"""Reads the decisions that a repository has written down."""

import posixpath
import re
from collections.abc import Iterator

from groundrules.evidence.decisions.prose import Line, lines
from groundrules.evidence.decisions.records import NOT_IN_SCOPE, NOT_STANDING, Record
from groundrules.evidence.repository import Repository
from groundrules.model.evidence import Citation
from groundrules.model.gate import WrittenRule
from groundrules.text.patterns import lazy
from groundrules.text.words import folded

MAX_RECORDS = 300
PROJECT = ".planning/PROJECT.md"

_LOG = lazy(r"(?i)(docs?/)?decisions\.md")
_RECORD = lazy(
    r"(?i)([^/]+/){0,3}\.?(adrs?|decisions|(architecture|design)[-_]decisions|(architecture[-_])?decision[-_](records|log))"
    r"/([^/]+/)?[^/]+\.(md|markdown|rst|adoc)"
)
_NO_RECORD = lazy(
    r"(?i)(^|/)(tests?|testdata|fixtures?|examples?|vendor|node_modules|[\w-]*templates?|gaps|supplements|deviations"
    r"|archived?|superseded|rejected|deprecated|proposed|drafts?)/|/(readme|_?index|toc)\.\w+$|template\.\w+$"
)
_DATED = lazy(r"\d{4}-\d\d-\d\d: ")
_REASON = lazy(r" [-–—]+ |—|: | \(|,? because ")
_NOTHING = lazy(r"(?i)[\[(~]|(?:none|nothing|not (?:asked|stated)|tbd|n/a)\b")
_FRONT_MATTER = lazy(r"\A---\n(.*?)\n---\n", re.DOTALL)


def decisions(repository: Repository) -> list[WrittenRule]:
    """Return the decisions that are still in force, the oldest first."""
    paths = [path for suffix in (".md", ".markdown", ".rst", ".adoc") for path in repository.ending_in(suffix)]
    project = lines(repository, PROJECT)
    found = [*_out_of_scope(project), *_tabled(project, "key decisions")]
    folders: dict[str, list[Record]] = {}
    for path in [path for path in paths if _RECORD.fullmatch(path) and not _NO_RECORD.search(path)][-MAX_RECORDS:]:
        folders.setdefault(posixpath.dirname(path), []).append(_record(repository, path))
    for path in filter(_LOG.fullmatch, paths):
        log = lines(repository, path)
        found += _tabled(log)
        folders[path] = _entries(log, repository.lines(path))
    for records in folders.values():
        found += (rule for record in _in_force(records) for rule in record.rules())
    return [rule for rule in found if rule.text]


def _in_force(records: list[Record]) -> list[Record]:
    """Keep the accepted records that no accepted one replaces. Of two answers to a question, the later holds."""
    accepted = [record for record in records if record.stands]
    replaced = {name: record for record in accepted for name in record.superseded()}
    latest = {folded(record.title): record for record in sorted(accepted, key=lambda record: record.number.zfill(12))}
    return [
        record
        for record in accepted
        if (record.name or latest[folded(record.title)] is record)
        and all(replaced.get(name, record) is record for name in (record.name, record.number, folded(record.title)))
    ]


def _record(repository: Repository, path: str) -> Record:
    body, source = lines(repository, path), repository.text(path)
    heading = body[0] if body and body[0].is_heading else Line("", Citation(path), ())
    if folded(heading.text) in ("status", "context", "decision"):
        heading = Line("", Citation(path), ())
    front_matter = match[1] if (match := _FRONT_MATTER.match(source)) else ""
    name = posixpath.splitext(posixpath.basename(path))[0]
    return Record(name, heading, body[bool(heading.text) :], source, front_matter)


def _entries(log: list[Line], source: list[str]) -> list[Record]:
    """Make a record of each section below the title, and of each item or paragraph before the first section."""
    log = [line for line in log if not line.cells]
    titles = {line.headings[0] for line in log if line.headings and not _DATED.match(line.headings[0])}
    depth = 2 if len(titles) == 1 else 1
    sections = [
        index
        for index, line in enumerate(log)
        if line.is_heading and (len(line.headings) == depth or _DATED.match(line.text))
    ]
    loose = log[: sections[0]] if sections else log
    starts = [*(index for index, line in enumerate(loose) if line.opens and not line.is_heading), *sections]
    found = []
    for start, end in zip(starts, [*starts[1:], len(log)], strict=False):
        first, last = log[start].citation.line or 1, log[end].citation.line or 1 if end < len(log) else len(source) + 1
        written = "\n".join(source[first - 1 : last - 1])
        found.append(Record("", log[start], log[start + log[start].is_heading : end], written))
    return found


def _out_of_scope(project: list[Line]) -> Iterator[WrittenRule]:
    for line in project:
        if line.is_listed and line.opens and folded(line.heading) == "out of scope" and not _NOTHING.match(line.text):
            yield WrittenRule(f"{NOT_IN_SCOPE} {_REASON.split(line.text)[0]}", line.citation, line.heading)


def _tabled(found: list[Line], section: str = "") -> Iterator[WrittenRule]:
    for line in found:
        cells = dict(line.cells)
        text = cells.get("decision", "")
        outcome = cells.get("status") or cells.get("outcome", "")
        # In a project's table, a pending outcome means that the decision has yet to prove itself.
        is_void = NOT_STANDING.match(outcome) and not (section and re.search(r"(?i)pending|revisit", outcome))
        if text and section in line.heading.lower() and not is_void and not text.startswith("~~"):
            # The table may name the topic under Decision and the choice under Outcome.
            is_choice = outcome and not re.match(r"(?i)\W*(pending|good|revisit|accepted|done|decided|$)", outcome)
            yield WrittenRule(f"{text}: {outcome}" if is_choice else text, line.citation, line.heading)
