"""Renders PROJECT.md, ROADMAP.md and STATE.md."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from groundrules.flows.start.roadmap.wording import inline, leading, renamed, row, template
from groundrules.model.document import Document, Line
from groundrules.model.kickoff import Phase, Project
from groundrules.team.filling import Filled
from groundrules.team.layout import Layout
from groundrules.text.display import counted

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


def _project(project: Project, today: str, words: Any, layout: Layout) -> list[Paragraph]:
    active = [
        Line(f"- [ ] R{number}: {inline(requirement.text)}", f"requirement.{number}", ("requirements",))
        for number, requirement in enumerate(project.requirements, 1)
    ]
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
        "active": [active],
        "out_of_scope": [_fields(project, "out_of_scope")],
        "constraints": [_fields(project, *limits)],
        "decisions": [_table("decisions", words["columns"], decisions)],
    }
    if project.kind == "software":
        bodies["architecture"] = [_fields(project, "stack", "architecture", "key_decisions", "deploy_target")]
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
        details += _details(number, phase, words["labels"])
        progress.append(Line(row(cells), f"{slot}.progress", _PHASES))
    bodies = {"phases": [checklist], "details": details, "progress": [_table("progress", words["columns"], progress)]}
    title = Line(f"# {words['title'].format(name=_name(project))}", "title", ("name",))
    return [[title], *_sections(words["headings"], bodies, layout)]


def _details(number: int, phase: Phase, labels: Mapping[str, str]) -> list[Paragraph]:
    def field(key: str, value: str, *origins: str) -> Line:
        text = f"**{labels[key]}**: {value}".rstrip()
        return Line(text, f"phase.{number}.{key}", (*_PHASES, *origins))

    block = [
        Line(f"### {_title(number, phase)}", f"phase.{number}.heading", _PHASES),
        field("goal", inline(phase.goal)),
        field("requirements", ", ".join(f"R{each}" for each in phase.requirements), "requirements"),
        field("roles", ", ".join(phase.roles)),
        field("criteria", ""),
        *(
            Line(f"- [ ] {inline(criterion)}", f"phase.{number}.criterion.{place}", _PHASES)
            for place, criterion in enumerate(phase.criteria, 1)
        ),
    ]
    # Without a blank line, Markdown would read the estimate as part of the last criterion.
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
