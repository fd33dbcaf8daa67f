"""Applies an answer to the project. The latest answer wins, and a change of mind is recorded."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from groundrules.evidence.technologies import mentions
from groundrules.flows.start import origin, replacing
from groundrules.flows.start.extraction import breadth, stack
from groundrules.interview import lists
from groundrules.model.interview import Answer, Question
from groundrules.model.kickoff import Decision, Project, Requirement
from groundrules.model.request import Source
from groundrules.request.dialects import with_markdown_bullet
from groundrules.text.display import listing
from groundrules.text.negation import negates_next
from groundrules.text.patterns import lazy
from groundrules.text.sentences import split_sentences
from groundrules.text.words import distinct, folded, sentence, terms, unstopped

PIVOT = "Changed during the kickoff"

_ADDED_TO = ("requirements", "out_of_scope", "constraints", "key_decisions", "risks")
_AUDIENCE = lazy(r"(?i)\bit(?: is|['’]s) (?:\w+ )?for ([^,;!\n]+)")
_CHOOSING = lazy(r"(?i)\b(?:us(?:e|es|ing)|adopt|(?:switch|move|migrate)(?: from \S+)? to|in|on|buil[dt] with) `?$")
_NAMING = lazy(r"(?i)\bit(?: is|['’]s) (?:\w+ )?(?:called|named)\b")


def current(project: Project, field: str) -> list[str]:
    value = getattr(project, field)
    return [str(getattr(item, "text", item)) for item in (value if isinstance(value, tuple) else [value]) if item]


def answered(project: Project, field: str, question: Question, answer: Answer) -> Project:
    """Apply an answer to a field. The editor's rows replace a list, and typed lines add to it."""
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
    kept = current(project, field) if field in _ADDED_TO else []
    return with_texts(project, field, kept + texts)


def with_texts(project: Project, field: str, texts: Sequence[str], edits: Mapping[str, str] = {}) -> Project:
    """Set a field and record any pivot. `edits` maps the old wording of a list's entries to the new."""
    before, texts = current(project, field), distinct(texts)
    value: Any = tuple(texts) if isinstance(getattr(project, field), tuple) else "; ".join(texts)
    if field == "requirements":
        known = {requirement.text: requirement for requirement in project.requirements}
        known |= {
            now: replace(known[was], text=now, said=())
            for was, now in edits.items()
            if was in known and now not in known
        }
        value = tuple(known.get(text, Requirement(text)) for text in texts)
    if field == "stack" and texts != before:
        project = replace(project, proposed_stack=())
    gone, new = [text for text in before if text not in texts], [text for text in texts if text not in before]
    is_still_cited = not gone and (field in _ADDED_TO or (field == "stack" and not new))
    cited = {name: citation for name, citation in project.citations.items() if name != field or is_still_cited}
    project = replacing.replace_mentions(replace(project, citations=cited, **{field: value}), field, gone, new)
    if field in _ADDED_TO:
        dropped = [text for text in gone if text not in edits and not any(text.rstrip(".") in each for each in new)]
        for was, now in [*((text, edits[text]) for text in gone if text in edits), (listing(dropped), "")]:
            project = _pivot(project, field, was, now)
    # Rewording a name or a description is a correction; the rest changes what gets built.
    elif field not in ("name", "description"):
        project = _pivot(project, field, listing(gone), listing(new))
    return _resolve_conflicts(project, field, new)


def with_first_thing(project: Project, text: str) -> Project:
    """Replace requirements that are too broad by the answer to "what would you ship first"."""
    concrete = [line for line in lists.lines(text) if terms(line) and not breadth.is_too_broad(line)]
    return replace(project, requirements=tuple(map(Requirement, concrete))) if concrete else project


def with_detail(project: Project, text: str, fallback: str = "requirements") -> Project:
    """Add free text to the fields that it speaks of. Text that fits none goes to `fallback`."""
    found, before = origin.extracted(Source("your detail", text)), project
    audience = next(filter(None, (_AUDIENCE.search(each) for each in split_sentences(text))), None)
    found = replace(found, users=found.users or (unstopped(audience[1].strip()) if audience else ""))
    if found.name and _NAMING.search(text):
        project = with_texts(project, "name", [found.name])
    known = {requirement.text: requirement for requirement in (*found.requirements, *project.requirements)}
    for field in _ADDED_TO:
        project = with_texts(project, field, current(project, field) + current(found, field))
    wanted = tuple(replace(known.get(each.text, each), citation=each.citation) for each in project.requirements)
    project = replace(project, requirements=wanted, milestones=project.milestones + found.milestones)
    project = replace(project, rest=project.rest + found.rest) if origin.is_document(text) else project
    for field in ("users", "value", "problem", "differentiators", "timeline", "deploy_target", "architecture"):
        project = with_texts(project, field, current(found, field)) if getattr(found, field) else project
    project = _with_technologies(project, list(found.stack), may_add=True)
    if project != before or not text.strip():
        return project
    if fallback == "description":
        return replace(project, description=f"{sentence(project.description)} {' '.join(text.split())}".strip())
    return with_texts(project, fallback, current(project, fallback) + lists.lines(text))


def _redescribed(project: Project, text: str) -> Project:
    """Correct each field that a new description states differently from the old one."""
    old, new = (origin.extracted(Source("your description", each)) for each in (project.description, text))
    for field in ("name", "users", "architecture", "deploy_target"):
        if getattr(new, field) not in ("", getattr(old, field)):
            project = with_texts(project, field, current(new, field))
    return _with_technologies(project, [name for name in new.stack if name not in old.stack], may_add=True)


def _entries(text: str, field: str) -> list[str]:
    """Split an answer into one entry for each line, or for each short part of a single line."""
    lines = lists.lines("\n".join(map(with_markdown_bullet, text.split("\n"))))
    parts = [part.strip().removeprefix("and ") for part in re.split(r"[;,] ", lines[0])] if len(lines) == 1 else []
    fewest_parts, fewest_words = 2 if field == "out_of_scope" else 3, 2 if field == "requirements" else 1
    is_list = len(parts) >= fewest_parts and field != "stack"
    is_list &= all(fewest_words <= len(part.split()) <= 6 for part in parts)
    return parts if is_list else lines


def _resolve_conflicts(project: Project, field: str, new: Sequence[str]) -> Project:
    """Remove what the new entries contradict."""
    if field in ("constraints", "key_decisions"):
        return _with_technologies(project, [name for text in new for name in _chosen(text)], may_add=False)
    if (other := {"requirements": "out_of_scope", "out_of_scope": "requirements"}.get(field)) is None:
        return project
    for text in [text for text in current(project, other) if any(_is_the_same(text, said) for said in new)]:
        kept = tuple(item for item in getattr(project, other) if getattr(item, "text", item) != text)
        now = "Required" if field == "requirements" else "Out of scope"
        row = Decision("Pivot: scope", PIVOT, f"{now} after all: {text}")
        project = replace(project, decisions=(*project.decisions, row), **{other: kept})  # type: ignore[arg-type]
    return project


def _chosen(text: str) -> list[str]:
    """Return the technologies that the text says to use."""
    named = ((each.technology.name, text[: each.start][-60:]) for each in mentions(text))
    return [name for name, before in named if _CHOOSING.search(before) and not negates_next(before)]


def _is_the_same(first: str, second: str) -> bool:
    """Tell whether one says little more than the other, as "CSV export" and "Export the list as CSV" do."""
    fewer, more = sorted((terms(text) - terms("users") for text in (first, second)), key=len)
    return folded(first) == folded(second) or (len(fewer) > 1 and fewer <= more and len(more) <= len(fewer) + 1)


def _with_technologies(project: Project, names: Sequence[str], may_add: bool) -> Project:
    """Put each technology in place of its rival in the stack."""
    for name in names:
        own = {mention.technology for mention in mentions(f"use {name}")}
        families = {technology.family for technology in own}
        in_stack = {each: {m.technology for m in mentions(f"use {each}")} for each in project.stack}
        if name in project.stack or any(own & theirs for theirs in in_stack.values()):
            continue
        rivals = [each for each, theirs in in_stack.items() if families & {technology.family for technology in theirs}]
        if rivals or may_add:
            project = with_texts(project, "stack", [*(each for each in project.stack if each not in rivals), name])
    return project


def _pivot(project: Project, field: str, was: str, now: str) -> Project:
    row = Decision(
        f"Pivot: {field.replace('_', ' ')}", PIVOT, f"{now}, in place of {was}" if now else f"Dropped: {was}"
    )
    return replace(project, decisions=(*project.decisions, row)) if was else project
