"""Renders PROJECT.md, ROADMAP.md and STATE.md."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any

from groundrules.flows.start.roadmap.wording import inline, leading, renamed, row, template, with_own_words
from groundrules.model.document import Document, Line
from groundrules.model.kickoff import Phase, Project
from groundrules.team.filling import Filled
from groundrules.team.layout import Layout
from groundrules.text.display import counted
from groundrules.text.markdown import literal_lines
from groundrules.text.words import distinct, folded

PROJECT, ROADMAP, STATE = (f".planning/{name}.md" for name in ("PROJECT", "ROADMAP", "STATE"))

_PHASES = ("phases",)

Paragraph = list[Line]


def documents(project: Project, phases: Sequence[Phase], today: str, team: Filled | None = None) -> list[Document]:
    def form(name: str) -> tuple[Any, Layout]:
        return (team.words[name], team.layout(name)) if team else (template(name), Layout())

    return [
        _document(PROJECT, "PROJECT", _project(project, today, *form("project"))),
        _document(ROADMAP, "ROADMAP", _roadmap(project, phases, *form("roadmap"))),
        _document(STATE, "STATE", _state(project, phases, today, *form("state"))),
    ]


def _document(path: str, tab: str, paragraphs: Iterable[Paragraph]) -> Document:
    lines: list[Line] = []
    for paragraph in filter(None, paragraphs):
        lines += [Line("", f"before.{paragraph[0].slot}"), *paragraph]
    return Document(path, tuple(lines[1:]), "".join(f"{line.text}\n" for line in lines[1:]), {}, tab)


def _sections(
    headings: Mapping[str, str], bodies: Mapping[str, list[Paragraph]], layout: Layout, is_read_back: bool = False
) -> list[Paragraph]:
    """Lay the sections out in the team's order. A subsection moves with its section."""
    groups: dict[str, list[str]] = {}
    for key in bodies:
        groups.setdefault(next(reversed(groups)) if headings[key].startswith("###") else key, []).append(key)
    paragraphs = []
    for key in (key for top in layout.ordered(groups) for key in groups.get(top, [top])):
        ours, theirs = str(headings.get(key, "##")), layout.bullets(key)
        heading, body = layout.heading(key, ours), [*filter(None, bodies.get(key, ()))]
        if key == "details":  # after the last phase, they would be read as part of it
            body = [theirs, *body]
        elif body and body[-1][-1].text.startswith("- "):
            body[-1] = [*body[-1], *theirs]
        else:
            body.append(theirs)
        if key in bodies or theirs:
            text = renamed(heading, ours) if is_read_back and key in bodies else heading
            paragraphs += [[Line(text, f"heading.{key}")], *body]
    return paragraphs


def _table(slot: str, columns: Sequence[str], rows: list[Line]) -> Paragraph:
    head = [Line(row(columns), f"{slot}.columns"), Line(row(["---"] * len(columns)), f"{slot}.rule")]
    return head + rows if rows else []


def _name(project: Project) -> str:
    return inline(project.name) or str(template("untitled"))


def _fields(project: Project, *fields: str, bullet: str = "- ") -> Paragraph:
    """Return a line for each value, after the field's label if it has one."""
    lines = []
    for field in fields:
        value, label = getattr(project, field), template("project")["labels"].get(field)
        value = ", ".join(value) if field in ("stack", "platforms", "devices") else value
        for number, text in enumerate(filter(str.strip, [value] if isinstance(value, str) else value), 1):
            shown = f"**{label}**: {inline(text)}" if label else leading(text)
            lines.append(Line(bullet + shown, f"{field}.{number}", (field,)))
    return lines


def _active(project: Project) -> Iterator[Line]:
    """List the requirements, each under the heading that it had in the document."""
    for area, members in groupby(enumerate(project.requirements, 1), lambda pair: inline(pair[1].area)):
        for place, (number, requirement) in enumerate(members):
            if area and not place:
                yield Line(f"- **{area}**", f"area.{number}", ("requirements",))
            text = f"{'  ' if area else ''}- [ ] R{number}: {inline(with_own_words(requirement))}"
            yield Line(text, f"requirement.{number}", ("requirements",))


def _appendix(project: Project) -> Iterator[Line]:
    """Quote or name each section that is left over. Those of which most is above share one line."""
    words, partly = template("project"), []
    for number, (heading, citation, lines, is_partly_taken) in enumerate(project.rest, 1):
        name = inline(f"{heading or words['opening']} ({citation})")
        if is_partly_taken and not lines:
            partly.append(name)
            continue
        yield Line(f"- {leading(name)}", f"rest.{number}")
        quoted = literal_lines("\n".join(lines)) if lines else []
        yield from (Line(f"  > {text}".rstrip(), f"rest.{number}.{at}") for at, text in enumerate(quoted))
    if partly:
        yield Line(f"- {words['in_part']}: {'; '.join(partly)}", "rest.partly")


def _project(project: Project, today: str, words: Any, layout: Layout) -> list[Paragraph]:
    decisions = [
        Line(row(decision), f"decision.{number}", ("decisions", decision.subject))
        for number, decision in enumerate(project.decisions, 1)
    ]
    limits = ("constraints", "timeline", "platforms", "devices", "deliverable", "assets", "risks")
    bodies = {
        "description": [_fields(project, field, bullet="") for field in ("description", "problem")],
        "value": [_fields(project, field, bullet="") for field in ("value", "differentiators")],
        "users": [_fields(project, "users", bullet="")],
        "requirements": [],
        "validated": [[Line(str(words["none_validated"]), "validated")]],
        "active": [[*_active(project)]],
        "out_of_scope": [_fields(project, "out_of_scope")],
        "constraints": [_fields(project, *limits)],
        "decisions": [_table("decisions", words["columns"], decisions)],
    }
    if project.kind == "software":
        bodies["architecture"] = [_fields(project, "stack", "architecture", "key_decisions", "deploy_target")]
    if project.rest:
        bodies["appendix"] = [[*_appendix(project)]]
    footer = [Line("---", "rule"), Line(words["updated"].format(today=today), "updated")]
    sections = _sections(words["headings"], bodies, layout, is_read_back=True)
    return [[Line(f"# {_name(project)}", "title", ("name",))], *sections, footer]


def _title(number: int, phase: Phase) -> str:
    return str(template("roadmap")["phase"].format(number=number, name=inline(phase.name)))


def _roadmap(project: Project, phases: Sequence[Phase], words: Any, layout: Layout) -> list[Paragraph]:
    checklist, details, progress = [], [], []
    for number, phase in enumerate(phases, 1):
        slot, cells = f"phase.{number}", (f"{number} — {phase.name}", phase.plans, 0, words["status"])
        checklist.append(Line(f"- [ ] {_title(number, phase)} ({counted(phase.plans, 'plan')})", slot, _PHASES))
        details += _details(number, phase, project, words["labels"])
        progress.append(Line(row(cells), f"{slot}.progress", _PHASES))
    bodies = {"phases": [checklist], "details": details, "progress": [_table("progress", words["columns"], progress)]}
    title = Line(f"# {words['title'].format(name=_name(project))}", "title", ("name",))
    return [[title], *_sections(words["headings"], bodies, layout)]


def _criteria(phase: Phase, project: Project) -> Iterator[str]:
    """List the phase's own criteria, and then each requirement with its own under it."""
    members = {number: project.requirements[number - 1] for number in phase.requirements}
    owned = {folded(text) for each in members.values() for text in (each.text, *each.criteria)}
    yield from (f"- [ ] {inline(text)}" for text in phase.criteria if folded(text) not in owned)
    for number, requirement in members.items():
        yield f"- [ ] R{number}: {inline(with_own_words(requirement))}"
        yield from (f"  - [ ] {inline(text)}" for text in distinct(requirement.criteria))


def _details(number: int, phase: Phase, project: Project, labels: Mapping[str, str]) -> list[Paragraph]:
    def field(key: str, value: str, *origins: str) -> Line:
        text = f"**{labels[key]}**: {value}".rstrip()
        return Line(text, f"phase.{number}.{key}", (*_PHASES, *origins))

    block = [
        Line(f"### {_title(number, phase)}", f"phase.{number}.heading", _PHASES),
        field("goal", inline(phase.goal)),
        field("requirements", ", ".join(f"R{each}" for each in phase.requirements), "requirements"),
        *([field("roles", ", ".join(phase.roles))] if phase.roles else []),
        field("criteria", ""),
        *(
            Line(text, f"phase.{number}.criterion.{place}", _PHASES)
            for place, text in enumerate(_criteria(phase, project), 1)
        ),
    ]
    # Without a blank line, Markdown would read the count as part of the last criterion.
    return [block, [field("plans", str(phase.plans))]]


def _state(project: Project, phases: Sequence[Phase], today: str, words: Any, layout: Layout) -> list[Paragraph]:
    plans = sum(phase.plans for phase in phases)
    position = [
        Line(text.format(phases=len(phases), today=today), f"position.{key}", _PHASES if key == "phase" else ())
        for key, text in words["position"].items()
    ]
    bar = Line(words["bar"].format(dots="·" * plans, plans=plans), "progress", _PHASES)
    outcomes = {decision.subject: decision.outcome for decision in project.decisions}
    preferences = [
        Line(f"- **{subject}**: {inline(outcomes[subject])}", f"preference.{subject}", ("decisions", str(subject)))
        for subject in template("preferences")
        if subject in outcomes
    ]
    bodies = {
        "position": [position],
        "progress": [[Line("```", "progress.open"), bar, Line("```", "progress.close")]],
        "decisions": [preferences],
        "next": [[Line(words["next"].format(phase=_title(1, phase)), "next", _PHASES) for phase in phases[:1]]],
    }
    return [[Line(f"# {words['title']}", "title")], *_sections(words["headings"], bodies, layout)]
