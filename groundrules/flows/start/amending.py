"""What an answer does to the project. The latest word holds, and a change of mind is recorded."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from groundrules.evidence.technologies import mentions
from groundrules.flows.gate.repo_conflicts.technology_choices import taken_up
from groundrules.flows.start import echoes, origin
from groundrules.flows.start.extraction import breadth, stack
from groundrules.interview import lists
from groundrules.model.interview import Answer, Question
from groundrules.model.kickoff import Decision, Project, Requirement
from groundrules.model.request import Source
from groundrules.request.dialects import with_markdown_bullet
from groundrules.request.sentences import sentences
from groundrules.text.display import listing
from groundrules.text.words import distinct, folded, sentence, terms, unstopped

PIVOT = "Changed during the kickoff"

_ADDED_TO = ("requirements", "out_of_scope", "constraints", "key_decisions", "risks")
_AUDIENCE = re.compile(r"(?i)\bit(?: is|['’]s) (?:\w+ )?for ([^,;!\n]+)")
_NAMING = re.compile(r"(?i)\bit(?: is|['’]s) (?:\w+ )?(?:called|named)\b")


def current(project: Project, field: str) -> list[str]:
    value = getattr(project, field)
    return [str(getattr(item, "text", item)) for item in (value if isinstance(value, tuple) else [value]) if item]


def answered(project: Project, field: str, question: Question, answer: Answer) -> Project:
    """The editor's rows replace a list, and typed lines add to it."""
    chosen = [option.writes for option in question.options if option.key in answer.keys and option.writes]
    if answer.items:
        was = {item.key: item.text for item in (question.known or Answer()).items}
        edits = {was[item.key]: item.text for item in answer.items if item.key in was}
        return with_texts(project, field, [item.text for item in answer.items], edits)
    if field == "requirements" and origin.is_document(answer.text):
        return with_detail(project, answer.text)
    is_list = isinstance(getattr(project, field), tuple)
    texts = [*chosen, *(_entries(answer.text, field) if is_list else filter(None, [" ".join(answer.text.split())]))]
    if field == "stack":
        texts = [name for text in texts for name in stack.names(text)]
    if not texts:
        return project
    if field == "description":
        project = _redescribed(project, texts[0])
    return with_texts(project, field, current(project, field) * (field in _ADDED_TO) + texts)


def with_texts(project: Project, field: str, texts: Sequence[str], edits: Mapping[str, str] = {}) -> Project:
    """`edits` has the new wording of a list's entries, by the old."""
    before, texts = current(project, field), distinct(texts)
    value: Any = tuple(texts) if isinstance(getattr(project, field), tuple) else "; ".join(texts)
    if field == "requirements":
        known = {requirement.text: requirement for requirement in project.requirements}
        value = tuple(known.get(text, Requirement(text)) for text in texts)
    gone, new = [text for text in before if text not in texts], [text for text in texts if text not in before]
    is_still_cited = not gone and (field in _ADDED_TO or (field == "stack" and not new))
    cited = {name: citation for name, citation in project.citations.items() if name != field or is_still_cited}
    project = echoes.followed(replace(project, citations=cited, **{field: value}), field, gone, new)
    if field in _ADDED_TO:
        dropped = [text for text in gone if text not in edits and not any(text.rstrip(".") in each for each in new)]
        for was, now in [*((text, edits[text]) for text in gone if text in edits), (listing(dropped), "")]:
            project = _pivot(project, field, was, now)
    # Rewording a name or a description is a correction; the rest changes what gets built.
    elif field not in ("name", "description"):
        project = _pivot(project, field, listing(gone), listing(new))
    return _settled(project, field, new)


def with_first_thing(project: Project, text: str) -> Project:
    """The answer to "what would you ship first" takes the place of what was too broad to be a requirement."""
    concrete = [line for line in lists.lines(text) if terms(line) and not breadth.is_too_broad(line)]
    return replace(project, requirements=tuple(map(Requirement, concrete))) if concrete else project


def with_detail(project: Project, text: str, fallback: str = "requirements") -> Project:
    """Each sentence goes where the extraction puts it; text that it puts nowhere goes to `fallback`."""
    found, before = origin.extracted(Source("your detail", text)), project
    audience = next(filter(None, (_AUDIENCE.search(each) for _, each in sentences(text))), None)
    found = replace(found, users=found.users or (unstopped(audience[1].strip()) if audience else ""))
    if found.name and _NAMING.search(text):
        project = with_texts(project, "name", [found.name])
    known = {requirement.text: requirement for requirement in (*found.requirements, *project.requirements)}
    for field in _ADDED_TO:
        project = with_texts(project, field, current(project, field) + current(found, field))
    wanted = tuple(replace(known.get(each.text, each), citation=each.citation) for each in project.requirements)
    project = replace(project, requirements=wanted, milestones=project.milestones + found.milestones)
    for field in ("users", "value", "problem", "differentiators", "timeline", "deploy_target", "architecture"):
        project = with_texts(project, field, current(found, field)) if getattr(found, field) else project
    project = _with_technologies(project, list(found.stack), is_new_welcome=True)
    if project != before or not text.strip():
        return project
    if fallback == "description":
        return replace(project, description=f"{sentence(project.description)} {' '.join(text.split())}".strip())
    return with_texts(project, fallback, current(project, fallback) + lists.lines(text))


def _redescribed(project: Project, text: str) -> Project:
    """What a new description says differently from the old one is a correction of that field too."""
    old, new = (origin.extracted(Source("your description", each)) for each in (project.description, text))
    for field in ("name", "users", "architecture", "deploy_target"):
        if getattr(new, field) not in ("", getattr(old, field)):
            project = with_texts(project, field, current(new, field))
    return _with_technologies(project, [name for name in new.stack if name not in old.stack], is_new_welcome=True)


def _entries(text: str, field: str) -> list[str]:
    """One to a line. A single line of short parts is a list too."""
    lines = lists.lines("\n".join(map(with_markdown_bullet, text.split("\n"))))
    parts = [part.strip().removeprefix("and ") for part in re.split(r"[;,] ", lines[0])] if len(lines) == 1 else []
    is_list = len(parts) > 2 - (field == "out_of_scope") and field != "stack"
    is_list &= all(1 + (field == "requirements") <= len(part.split()) <= 6 for part in parts)
    return parts if is_list else lines


def _settled(project: Project, field: str, new: Sequence[str]) -> Project:
    """What was just said outranks what it contradicts."""
    if field in ("constraints", "key_decisions"):
        return _with_technologies(project, [tech.name for text in new for tech in taken_up(text)], is_new_welcome=False)
    if (other := {"requirements": "out_of_scope", "out_of_scope": "requirements"}.get(field)) is None:
        return project
    for text in [text for text in current(project, other) if any(_is_the_same(text, said) for said in new)]:
        kept = tuple(item for item in getattr(project, other) if getattr(item, "text", item) != text)
        now = "Required" if field == "requirements" else "Out of scope"
        row = Decision("Pivot: scope", PIVOT, f"{now} after all: {text}")
        project = replace(project, decisions=(*project.decisions, row), **{other: kept})  # type: ignore[arg-type]
    return project


def _is_the_same(first: str, second: str) -> bool:
    """One says little more than the other, as "CSV export" and "Export the list as CSV" do."""
    fewer, more = sorted((terms(first), terms(second)), key=len)
    return folded(first) == folded(second) or (len(fewer) > 1 and fewer <= more and len(more) <= len(fewer) + 1)


def _with_technologies(project: Project, names: Sequence[str], is_new_welcome: bool) -> Project:
    """A technology replaces its rival in the stack."""
    for name in names:
        own = {mention.technology for mention in mentions(f"use {name}")}
        families = {technology.family for technology in own}
        kin = {each: {m.technology for m in mentions(f"use {each}")} for each in project.stack}
        if name in project.stack or any(own & theirs for theirs in kin.values()):
            continue
        rivals = [each for each, theirs in kin.items() if families & {technology.family for technology in theirs}]
        if rivals or is_new_welcome:
            project = with_texts(project, "stack", [*(each for each in project.stack if each not in rivals), name])
    return project


def _pivot(project: Project, field: str, was: str, now: str) -> Project:
    row = Decision(
        f"Pivot: {field.replace('_', ' ')}", PIVOT, f"{now}, in place of {was}" if now else f"Dropped: {was}"
    )
    return replace(project, decisions=(*project.decisions, row)) if was else project
