"""What AGENTS.md should say, given the evidence and the answers so far."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from groundrules.flows.instructions import commands, files, stated
from groundrules.flows.instructions.wording import answer_lines
from groundrules.interview.bank import Bank, Situation
from groundrules.model.document import Line, Section, answer_origin
from groundrules.model.evidence import Field
from groundrules.system.markdown import inert, link
from groundrules.system.resources import packaged
from groundrules.system.text import listing, visible

INTRO = "intro"
MAX_LINKS = 6

_OVERRULES = {
    "purpose": Field.PURPOSE,
    "isolation": Field.ISOLATION,
    "commits": Field.COMMITS,
    "external_changes": Field.DEPENDENCIES,
    "release": Field.RELEASE,
}


def draft(bank: Bank, situation: Situation) -> list[Section]:
    """The sections in order, starting with the title's. Some may have no lines."""
    template = packaged("templates", "agents.yaml")
    in_force = [(question, answer) for question, answer in bank.in_force(situation) if not answer.skipped]
    situation = Situation(situation.evidence, {question.id: answer for question, answer in in_force})
    overruled = [_OVERRULES.get(question.id) for question, answer in in_force if not answer.assumed]
    facts = [fact for fact in situation.evidence.facts if fact.field not in overruled]

    body: defaultdict[str, list[Line]] = defaultdict(list)
    body[INTRO] += (Line(inert(f.value), "purpose", (f.id,)) for f in facts if f.field is Field.PURPOSE)
    body["commands"] += commands.lines(situation, template)
    for section, line in stated.lines(replace(situation.evidence, facts=tuple(facts)), template):
        body[section].append(line)
    for question, answer in in_force:
        if "section" in (entry := bank.entries[question.id]):
            body[entry["section"]] += answer_lines(question, answer, entry)
    body[INTRO] += _pointers(situation, template)

    name = situation.evidence.first(Field.NAME)
    title = Line(f"# {visible(name.value) if name else template['untitled']}", "title", (name.id,) if name else ())
    sections = [Section(title, _tidy(body[INTRO]))]
    for key, spec in template["sections"].items():
        sections.append(
            Section(Line(f"## {spec['heading']}", f"heading.{key}"), _tidy(body[key]), f"## {spec['more']}")
        )
    return sections


def _tidy(lines: list[Line]) -> tuple[Line, ...]:
    """Each text once, on one line, with nothing in it that a reader cannot see."""
    unique = {line.text: line for line in reversed(lines)}
    return tuple(
        replace(line, text=visible(line.text).replace("\n", " ")) for line in lines if unique[line.text] is line
    )


def _pointers(situation: Situation, template: Mapping[str, Any]) -> Iterator[Line]:
    if situation.evidence.state == "empty":
        yield Line(template["phrases"]["empty"], "empty")
    elif not situation.evidence.commands and not {"verify", "commands"} & situation.answers.keys():
        yield Line(template["phrases"]["no_commands"], "empty")
    if situation.chose("related_docs", "link"):
        paths = [file.path for file in files.related(situation)][:MAX_LINKS]
        text = template["phrases"]["related"].format(links=listing([link(path) for path in paths]))
        yield Line(text, "related", (answer_origin("related_docs"),), tuple(paths))
