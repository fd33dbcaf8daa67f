"""Builds the project that the interview starts with, from the repository, earlier answers and the pitch."""

import functools
import re
from dataclasses import replace
from typing import Any

from groundrules.flows.start.extraction import pitch, stack
from groundrules.flows.start.extraction.project import extract
from groundrules.flows.start.roadmap.wording import template, with_our_headings
from groundrules.flows.start.subject import EXISTING, PROJECT, StartContext, Subject
from groundrules.interview.bank import Situation
from groundrules.model.evidence import Citation, Field
from groundrules.model.interview import Answer
from groundrules.model.kickoff import Project, Requirement
from groundrules.model.request import Source
from groundrules.request import sources
from groundrules.request.parser import parse
from groundrules.system.errors import FileError, GroundrulesError
from groundrules.text.encoding import decode
from groundrules.text.patterns import lazy

PITCH = "your pitch"

_HEADING = lazy(r"^(#{1,6} |<\w+>$|[\w ]{3,40}:\s*$)", re.MULTILINE)


@functools.lru_cache(maxsize=16)
def extracted(source: Source) -> Project:
    project = extract(parse([source]))
    if project.architecture or project.kind != "software" or not (shape := pitch.shape(project.description)):
        return project
    cited = {"architecture": project.citations["description"]} if "description" in project.citations else {}
    return replace(project, architecture=shape, citations={**project.citations, **cited})


def of_repository(situation: Situation) -> Project:
    """Read the project from the repository. A restart ignores the files that it replaces."""
    facts = [fact for fact in situation.evidence.facts if not any(c.path == PROJECT for c in fact.citations)]
    first = {fact.field: fact for fact in reversed(facts)}
    said = {name: situation.answers.get(name, Answer()).text.strip() for name in ("purpose", "stack")}
    if situation.just_asked(EXISTING, "restart"):
        said = dict.fromkeys(said, "")
    value = {field: fact.value for field, fact in first.items()}
    named = {"name": Field.NAME, "description": Field.PURPOSE, "architecture": Field.ARCHITECTURE, "stack": Field.STACK}
    return Project(
        name=value.get(Field.NAME, ""),
        description=said["purpose"] or value.get(Field.PURPOSE, ""),
        stack=tuple(fact.value for fact in facts if fact.field is Field.STACK) or tuple(stack.names(said["stack"])),
        architecture=value.get(Field.ARCHITECTURE, ""),
        citations={n: first[f].citations[0] for n, f in named.items() if f in first and first[f].citations},
    )


def as_planned(situation: Situation, subject: Subject) -> Project:
    """Read the project from the planning files that are kept."""
    text = with_our_headings(_text(subject, PROJECT)).partition(template("project")["headings"]["appendix"])[0]
    wanted = tuple(Requirement(match.strip()) for match in re.findall(r"^ *- \[.\] R\d+: (.+)", text, re.MULTILINE))
    planned = extracted(Source(PROJECT, text))
    return over(replace(planned, requirements=wanted or planned.requirements), of_repository(situation))


def given(context: StartContext) -> tuple[Source | None, bool]:
    """Return the pitch or the document, and whether it is a document."""
    text = context.answers.get("vision.pitch", Answer()).text.strip()
    if context.subject.document or not text:
        return context.subject.document, context.subject.document is not None
    if isinstance(found := _pitch(context), FileError):
        return None, False
    is_pasted = context.chose("vision.opener", "from-spec", "from-url") or is_document(found.text)
    return found, found.name != PITCH or is_pasted


def refusal(context: StartContext) -> str:
    """Say why the pitch, or the file that it names, cannot be read."""
    return str(found) if not context.subject.document and isinstance(found := _pitch(context), FileError) else ""


def _pitch(context: StartContext) -> Source | FileError:
    text = context.answers.get("vision.pitch", Answer()).text.strip()
    try:
        content = context.subject.read(text) if text in context.subject.files else None
    except GroundrulesError:
        content = None
    return _source(content, text) if content else _source(text.encode(errors="replace"), PITCH)


@functools.lru_cache(maxsize=4)
def _source(data: bytes, name: str) -> Source | FileError:
    try:
        return sources.source(data, name)
    except FileError as error:
        return error


def citation(context: StartContext, field: str, text: str) -> Citation | None:
    """Find where one entry of a field was said. The field's own citation does not hold for added entries."""
    source, own = given(context)[0], context.project.citations.get(field)
    if source is None or field == "stack" or isinstance(getattr(context.project, field), str):
        return own
    said = extracted(source)
    if text not in getattr(said, field):
        moved = (each.citation for each in said.requirements if each.text == text and field == "out_of_scope")
        return next(moved, None)
    first, place = said.citations.get(field), source.text.find(text)
    is_plain = place >= 0 and place == source.text.rfind(text)
    return Citation(source.name, source.text.count("\n", 0, place) + 1) if is_plain else first


def is_document(text: str) -> bool:
    return len(_HEADING.findall(text)) > 1


def over(upper: Project, lower: Project) -> Project:
    """Merge two projects, taking each field from `upper` if it has one."""
    filled: dict[str, Any] = {name: value or getattr(lower, name) for name, value in vars(upper).items()}
    cited = {name: citation for name, citation in lower.citations.items() if not getattr(upper, name, "")}
    return replace(Project(**filled), citations=cited | dict(upper.citations))


def _text(subject: Subject, path: str) -> str:
    try:
        return decode(subject.read(path) or b"", path)
    except GroundrulesError:
        return ""
