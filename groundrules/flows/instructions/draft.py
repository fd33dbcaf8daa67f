"""What AGENTS.md should say, given the evidence and the answers so far."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

from groundrules.evidence.facts.guide import LINK
from groundrules.flows.instructions import commands, files
from groundrules.flows.instructions.wording import answer_lines
from groundrules.interview.bank import Bank, Situation
from groundrules.model.document import Line, Section, answer_origin
from groundrules.model.evidence import Fact, Field, Role
from groundrules.system.markdown import code, inert, link
from groundrules.system.resources import packaged
from groundrules.system.text import listing, visible

INTRO = "intro"
MAX_PATHS = 6


def draft(bank: Bank, situation: Situation) -> list[Section]:
    """The sections in order, starting with the title's. Some may have no lines."""
    template = packaged("templates", "agents.yaml")
    in_force = [(question, answer) for question, answer in bank.in_force(situation) if not answer.skipped]
    situation = Situation(situation.evidence, {question.id: answer for question, answer in in_force})
    overruled = {question.id for question, answer in in_force if not answer.assumed} & {
        "purpose",
        "isolation",
        "commits",
        "done",
    }
    facts = [fact for fact in situation.evidence.facts if fact.field not in overruled]
    if "external_changes" in situation.answers:
        facts = [fact for fact in facts if fact.field is not Field.DEPENDENCIES]

    body: defaultdict[str, list[Line]] = defaultdict(list)
    body[INTRO] += (Line(inert(f.value), "purpose", (f.id,)) for f in facts if f.field is Field.PURPOSE)
    body["commands"] += commands.lines(situation, template)
    body["limits"] += _boundaries(situation, template)
    for section, line in _stated(facts, template):
        body[section].append(line)
    for question, answer in in_force:
        if "section" in (entry := bank.entries[question.id]):
            body[entry["section"]] += answer_lines(question, answer, entry)
    body[INTRO] += _pointers(situation, template)

    name = situation.evidence.first(Field.NAME)
    title = Line(f"# {name.value if name else template['untitled']}", "title", (name.id,) if name else ())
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
        Line(visible(line.text).replace("\n", " "), line.slot, line.origins, line.marks)
        for line in lines
        if unique[line.text] is line
    )


def _stated(facts: list[Fact], template: Mapping[str, Any]) -> Iterator[tuple[str, Line]]:
    """The rules that a guide or the history lays down, in the template's order."""
    by_key = {fact.field if fact.detail == LINK else fact.id: fact for fact in reversed(facts)}
    for key, spec in template["facts"].items():
        fact = by_key.get(key)
        if fact and not (key == Field.COMMITS and "commits:conventional" in by_key):
            marks = (*spec.get("marks", ()), *([fact.value.partition("#")[0]] if fact.detail == LINK else []))
            text = spec["writes"].format(link=link(fact.value))
            yield spec["section"], Line(f"- {text}", f"fact.{key}", (fact.id,), marks)


def _boundaries(situation: Situation, template: Mapping[str, Any]) -> Iterator[Line]:
    evidence = situation.evidence
    for field in (Field.GENERATED, Field.VENDORED, Field.OUTPUT):
        facts = evidence.all(field)
        if field is Field.OUTPUT:
            # Only a JavaScript build leaves files that pass for source.
            is_built = evidence.first(Field.STACK, "node") and evidence.command(Role.BUILD)
            facts = [fact for fact in facts if is_built and re.match("(dist|build|lib|out)/", fact.value)]
        if facts := facts[:MAX_PATHS]:
            text = template["phrases"][field].format(paths=", ".join(code(fact.value) for fact in facts))
            marks = tuple(fact.value.rstrip("/") for fact in facts)
            yield Line(f"- {text}", f"paths.{field}", tuple(fact.id for fact in facts), marks)


def _pointers(situation: Situation, template: Mapping[str, Any]) -> Iterator[Line]:
    if situation.evidence.state == "empty":
        yield Line(template["phrases"]["empty"], "empty", ("state",))
    if situation.chose("related_docs", "link"):
        paths = [file.path for file in files.related(situation)][:MAX_PATHS]
        text = template["phrases"]["related"].format(links=listing([link(path) for path in paths]))
        yield Line(text, "related", (answer_origin("related_docs"),), tuple(paths))
