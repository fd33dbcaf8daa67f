"""The project before any question about it: what the repository, earlier interviews and the pitch say."""

import functools
import re
from dataclasses import replace
from typing import Any

from groundrules.flows.kickoff.extraction import stack
from groundrules.flows.kickoff.extraction.project import extract
from groundrules.flows.kickoff.subject import PROJECT, Moment, Subject
from groundrules.interview.bank import Situation
from groundrules.model.evidence import Field
from groundrules.model.interview import Answer
from groundrules.model.kickoff import Project, Requirement
from groundrules.model.request import Source
from groundrules.request.parser import parse
from groundrules.system.errors import GroundrulesError
from groundrules.system.text import decode

PITCH = "your pitch"

_SHAPES = {
    "Command-line tool": "cli|command.line (?:tool|app|program)",
    "Web app": "web ?app(?:lication)?|web ?site",
    "Mobile app": "(?:mobile|ios|android) app",
    "Desktop app": "desktop app(?:lication)?",
    "Browser extension": "(?:browser|chrome|firefox) extension",
    "API service": "an? (?:rest |http |graphql )?api",
}
_HEADING = re.compile(r"^(#{1,6} |<\w+>$|[\w ]{3,40}:\s*$)", re.MULTILINE)


@functools.lru_cache(maxsize=16)
def extracted(source: Source) -> Project:
    project = extract(parse([source]))
    shapes = (shape for shape, words in _SHAPES.items() if re.search(rf"(?i)\b({words})\b", project.description[:200]))
    return replace(project, architecture=project.architecture or next(shapes, "") * (project.kind == "software"))


def of_repository(situation: Situation) -> Project:
    """A restart does not go by the files that it replaces."""
    facts = [fact for fact in situation.evidence.facts if not any(c.path == PROJECT for c in fact.citations)]
    first = {fact.field: fact for fact in reversed(facts)}
    said = {name: situation.answers.get(name, Answer()).text.strip() for name in ("purpose", "stack")}
    if situation.asked("planning.existing", "restart"):
        said = dict.fromkeys(said, "")
    value = {field: fact.value for field, fact in first.items()}
    named = {"name": Field.NAME, "description": Field.PURPOSE, "architecture": Field.ARCHITECTURE, "stack": Field.STACK}
    return Project(
        name=value.get(Field.NAME, ""),
        description=said["purpose"] or value.get(Field.PURPOSE, ""),
        stack=tuple(fact.value for fact in facts if fact.field is Field.STACK) or tuple(stack.names(said["stack"])),
        architecture=value.get(Field.ARCHITECTURE, ""),
        assets=("The code in this repository",) * (situation.evidence.state == "existing"),
        citations={n: first[f].citations[0] for n, f in named.items() if f in first and first[f].citations},
    )


def as_planned(situation: Situation, subject: Subject) -> Project:
    """From the planning files that are kept."""
    text = _text(subject, PROJECT)
    wanted = tuple(Requirement(match.strip()) for match in re.findall(r"^- \[.\] R\d+: (.+)", text, re.MULTILINE))
    planned = extracted(Source(PROJECT, text))
    return over(replace(planned, requirements=wanted or planned.requirements), of_repository(situation))


def given(moment: Moment) -> tuple[Source | None, bool]:
    """The pitch or the document, and whether it is a document."""
    text = moment.answers.get("vision.pitch", Answer()).text.strip()
    if moment.subject.document or not text:
        return moment.subject.document, moment.subject.document is not None
    if text in moment.subject.files and (content := _text(moment.subject, text)):
        return Source(text, content), True
    return Source(PITCH, text), moment.chose("vision.opener", "from-spec", "from-url") or is_document(text)


def is_document(text: str) -> bool:
    return len(_HEADING.findall(text)) > 1


def over(upper: Project, lower: Project) -> Project:
    """Each field from `upper` where it has one."""
    filled: dict[str, Any] = {name: value or getattr(lower, name) for name, value in vars(upper).items()}
    cited = {name: citation for name, citation in lower.citations.items() if not getattr(upper, name, "")}
    return replace(Project(**filled), citations=cited | dict(upper.citations))


def _text(subject: Subject, path: str) -> str:
    try:
        return decode(subject.read(path) or b"", path)
    except GroundrulesError:
        return ""
