"""Works out what AGENTS.md should say, given the evidence and the answers so far."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from groundrules.flows.init import checks, commands, companions, files, nested, setup, stated
from groundrules.flows.init.drafted import PREFIX, DraftedLines
from groundrules.flows.init.wording import answer_lines
from groundrules.interview import corrections
from groundrules.interview.bank import Bank, Situation
from groundrules.model.document import Line, Need, Section
from groundrules.model.evidence import Field, Role
from groundrules.team.filling import Filled, Said
from groundrules.text.display import visible
from groundrules.text.markdown import inert, quoted

INTRO = "intro"

_OVERRULES = {
    "purpose": Field.PURPOSE,
    "isolation": Field.ISOLATION,
    "commits": Field.COMMITS,
    "external_changes": Field.DEPENDENCIES,
    "release": Field.RELEASE,
}


def drafts(bank: Bank, situation: Situation) -> dict[str, list[Section]]:
    """Return each file's sections in order, starting with the title's.

    Some may have no lines. The root's file is first.
    """
    has_corrections = any(name.startswith(corrections.PREFIX) for name in situation.answers)
    drafted = DraftedLines(situation)
    situation = Situation(situation.evidence, {**situation.answers, **drafted.to_record()})
    in_force = [(question, answer) for question, answer in bank.in_force(situation) if not answer.skipped]
    situation = Situation(situation.evidence, {question.id: answer for question, answer in in_force})
    overruled = [_OVERRULES.get(question.id) for question, answer in in_force if not answer.assumed]
    facts = [fact for fact in situation.evidence.facts if fact.field not in overruled]
    filled = _filled(situation, in_force)
    template, layout = filled.words, filled.layout()
    packages = nested.packages(situation, template)

    body: defaultdict[str, list[Line]] = defaultdict(list)
    body[INTRO] += (
        Line(inert(quoted(f.value)), "purpose", (f.id,), need=Need.OURS_ONLY) for f in facts if f.field is Field.PURPOSE
    )
    evidence = replace(situation.evidence, facts=tuple(facts))
    own = list(commands.lines(situation, template))
    install = [line for line in own if line.role == Role.INSTALL and setup.takes_install(evidence)]
    body["setup"] += setup.lines(evidence, template, install)
    body["commands"] += (line for line in own if line not in install)
    body["commands"] += commands.package_lines(situation, template, [path.rpartition("/")[0] for path in packages])
    body["commands"] += commands.guide_lines(situation, template)
    body["recipes"] += checks.recipes(evidence, template)
    body["finish"] += checks.lines(situation, template)
    for section, line in stated.lines(evidence, template):
        body[section].append(line)
    body["recipes"] += companions.lines(evidence, template)
    for question, answer in in_force:
        if "section" in (entry := bank.entries[question.id]):
            body[entry["section"]] += answer_lines(question, answer, entry)
    body[INTRO] += _pointers(situation, template, has_corrections)
    body[INTRO] += (replace(line, text=inert(line.text)) for line in layout.lines.get(INTRO, ()))
    for key in layout.lines.keys() - {INTRO}:
        body[key] += layout.bullets(key)
    for section, line in drafted.lines():
        body[section].append(line)
    others = packages
    if situation.chose("layout", "split"):
        body[INTRO] += [nested.pointer()]
        others = nested.split(evidence, body.pop("commands")) | packages

    title = stated.title(evidence, evidence.written.get(files.target(situation), {}), template)
    sections = [Section(title, tuple(body[INTRO]))]
    for key in layout.ordered(template["sections"]):
        theirs = layout.headings.get(key)
        spec = {"heading": theirs, "more": f"{theirs}, continued"} if theirs else template["sections"][key]
        sections.append(_section(key, spec, body[key]))
        if key == "commands":
            ours = (each for each in template["drafted"].items() if each[0] not in layout.added)
            sections += (_section(PREFIX + part, wording, body[part]) for part, wording in ours)
    found = {files.target(situation): sections, **others}
    return {path: [Section(_tidy([s.heading])[0], _tidy(s.lines), s.more) for s in found[path]] for path in found}


def _section(key: str, spec: Mapping[str, str], lines: Sequence[Line]) -> Section:
    return Section(Line(f"## {spec['heading']}", f"heading.{key}"), tuple(lines), f"## {spec['more']}")


def _filled(situation: Situation, said: Said) -> Filled:
    evidence = situation.evidence
    typed = {name: answer.text for name, answer in situation.answers.items()}
    purpose = typed.get("purpose") or next((fact.value for fact in evidence.all(Field.PURPOSE)), "")
    stack = [fact.value for fact in evidence.all(Field.STACK)] or typed.get("stack", "").split(",")
    return Filled("agents", evidence, said, (evidence.name, purpose, stack))


def _tidy(lines: Sequence[Line]) -> tuple[Line, ...]:
    """Give each text once, with nothing that a reader cannot see. Only an answer's block keeps its line breaks."""
    unique = {line.text: line for line in reversed(lines)}
    return tuple(
        replace(line, text=visible(line.text if line.is_block else line.text.replace("\n", " ")))
        for line in lines
        if unique[line.text] is line
    )


def _pointers(situation: Situation, template: Mapping[str, Any], has_corrections: bool) -> Iterator[Line]:
    if situation.evidence.state == "empty":
        yield Line(template["phrases"]["empty"], "empty", need=Need.OURS_ONLY)
    elif not (situation.evidence.commands or has_corrections or {"verify", "commands"} & situation.answers.keys()):
        yield Line(template["phrases"]["no_commands"], "empty", need=Need.OURS_ONLY)
