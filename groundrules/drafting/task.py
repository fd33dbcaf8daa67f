"""Writes the task that a drafter gets. It holds no secret, and its evidence is only from files that git shares."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

from groundrules.drafting.assignment import Assignment
from groundrules.model import checks
from groundrules.model.code import Related
from groundrules.model.draft import Draft, Task
from groundrules.model.evidence import Field
from groundrules.model.gate import WrittenRule
from groundrules.system.resources import packaged
from groundrules.text.encoding import split_lines
from groundrules.text.masking import masked
from groundrules.text.words import terms

_FILES, _FILES_QUOTED = 16, 6
_FAINT = 0.25  # of the best match's score; below it, a hint only misleads
_CONTEXT_LINES = 12
_CODE_WIDTH = 240
_ENTRIES = 80
_FACTS = (Field.NAME, Field.PURPOSE, Field.STACK, Field.PACKAGE, Field.GENERATED, Field.VENDORED)


def task(assignment: Assignment) -> Task:
    wording, gate_result = _wording(), assignment.gate_result
    mode = gate_result.mode if gate_result else "intake"
    asked = [wording["parts"][part] for part in assignment.parts]
    shape = {key: value for part in asked for key, value in json.loads(part["reply"]).items()}
    fillers = {
        "purpose": wording["purposes"][mode],
        "checks": _listed([f"{check.name}: {check.question}" for check in checks.for_mode(mode)]),
    }
    wanted = [f"{each.citation}: {each.text}" for each in assignment.requirements]
    sections = {
        **_material(assignment),
        "found": _listed([*_found(assignment)]),
        "requirements": _listed(wanted, len(wanted)),
    }
    texts = [wording["opening"], *(part["job"].format(**fillers) for part in asked)]
    texts += (f"{wording['headings'][name]}\n{text}" for name, text in sections.items() if text)
    texts += (f"# {heading}\n\n{masked(text)}" for heading, text in assignment.standing.items() if text.strip())
    texts += [f"{wording['headings']['remark']}\n{masked(assignment.remark)}"] if assignment.remark else []
    texts += [wording["closing"], json.dumps(shape, indent=1, ensure_ascii=False)]
    prompt = "\n\n".join(text.strip("\n") for text in texts) + "\n"
    return Task(prompt, _schema(shape), tuple(found.path for found in _related(assignment)))


def repair(first: Task, reply: dict[str, Any], draft: Draft) -> Task:
    """Write the task again, with the first reply and what was wrong with it."""
    wording = _wording()
    faults = [f"{each.subject}: {each.why}" for each in draft.rejected]
    faults += (f"{line}: {wording['uncovered']}" for line in draft.uncovered)
    text = wording["repair"].format(reply=masked(json.dumps(reply, ensure_ascii=False)), faults=_listed(faults))
    return first._replace(prompt=f"{first.prompt}\n{text}")


def shown(reply: dict[str, Any], parts: Sequence[str]) -> str:
    """Write these parts of a reply, for a later task."""
    return json.dumps({part: reply[part] for part in parts if part in reply}, ensure_ascii=False)


def _wording() -> Any:
    return packaged("templates", "assist.yaml")


def _material(assignment: Assignment) -> dict[str, str]:
    context, request, related = assignment.repo_context, assignment.request, _related(assignment)
    evidence = context.evidence
    facts = (f for f in evidence.all(*_FACTS) if not any(assignment.is_private(at.path) for at in f.citations))
    commands = (
        c for c in evidence.commands if c.picked and not all(assignment.is_private(a.path) for a in c.citations)
    )
    tests = context.search.tests_of([found.path for found in related[:_FILES_QUOTED]]) if related else []
    tests = [found for found in tests if all(found.path != other.path for other in related)]
    return {
        "request": "\n\n".join(
            f"## {name}\n\n{_numbered(split_lines(masked(text)), 1)}" for name, text in request.sources
        ),
        "facts": _listed([f"{fact.field}: {fact.value}" for fact in facts]),
        "commands": _listed([f"{command.role}: {command.line}" for command in commands]),
        "files": _listed([_file(assignment, f) for f in (*related, *tests) if not assignment.is_private(f.path)]),
        "users": _listed([*_users(assignment)]),
        "code": "\n\n".join(_excerpt(assignment, found) for found in related[:_FILES_QUOTED]),
        "decisions": _rules(assignment, context.decisions),
        "conventions": _rules(assignment, context.conventions),
    }


def _related(assignment: Assignment) -> list[Related]:
    """List the request's footprint, and then the other good matches of its words."""
    text, footprints = assignment.request.text, assignment.footprints
    matches = (each for each in footprints.search.about(text, _FILES) if each.score >= _FAINT) if text else ()
    found = {each.path: each for each in assignment.footprint if footprints.tree.has(each.path)}
    found |= {each.path: each._replace(is_sure=False) for each in matches if each.path not in found}
    return [each for path, each in found.items() if assignment.may_name(path)]


def _file(assignment: Assignment, found: Related) -> str:
    marks = [found.why, *(["sure"] if found.is_sure else [])]
    if assignment.footprints.generated(found.path):
        marks.append(" by ".join(filter(None, ["generated", assignment.footprints.generator(found.path)])))
    return f"{found.citation}: {'; '.join(marks)}"


def _users(assignment: Assignment) -> Iterator[str]:
    for name, home in assignment.footprints.definitions(assignment.request.text).items():
        users = [
            str(u.citation) for u in assignment.footprints.search.users(name, home.path) if assignment.may_name(u.path)
        ]
        more = [_wording()["more"].format(count=len(users) - _FILES)] if users[_FILES:] else []
        if users and assignment.may_name(home.path):
            yield f"{name} ({home.citation}): {', '.join([*users[:_FILES], *more])}"


def _excerpt(assignment: Assignment, found: Related) -> str:
    start = max(found.line - 1 - _CONTEXT_LINES, 0)
    lines = split_lines(assignment.repo_context.text(found.path))[start : found.line + _CONTEXT_LINES]
    return f"### {found.path}\n\n{_numbered([line[:_CODE_WIDTH] for line in lines], start + 1)}"


def _rules(assignment: Assignment, rules: Sequence[WrittenRule]) -> str:
    """List written rules, those closest to the request first."""
    about = terms(assignment.request.text)
    shared = (rule for rule in rules if not assignment.is_private(rule.citation.path))
    ranked = sorted(shared, key=lambda rule: -len(terms(rule.text) & about))
    return _listed([f"{rule.citation}: {rule.text}" for rule in ranked])


def _found(assignment: Assignment) -> Iterator[str]:
    if (gate_result := assignment.gate_result) is None:
        return
    raised = (*gate_result.findings, *(each for _, examined in gate_result.examined for each in examined.findings))
    private = {
        each.id
        for each in raised
        if any(quote.citation and assignment.is_private(quote.citation.path) for quote in each.evidence)
    }
    yield from (f"Answered: {r.question} {r.said}" for r in gate_result.resolutions if r.id not in private)
    yield from (f"Assumed: {text}" for text in gate_result.assumptions if text.partition(": ")[0] not in private)
    for finding in (each for each in gate_result.findings if each.id not in private and not each.is_assisted):
        places = ", ".join(map(str, finding.evidence[:3]))
        yield f"{finding.severity} {finding.id}: {finding.question} ({places}) Recommended: {finding.options[0].label}"


def _listed(entries: Sequence[str], limit: int = _ENTRIES) -> str:
    lines = [f"- {' '.join(masked(entry).split())}" for entry in entries[:limit]]
    more = [_wording()["more"].format(count=len(entries) - limit)] if len(entries) > limit else []
    return "\n".join([*lines, *more])


def _numbered(lines: Sequence[str], first: int) -> str:
    return "\n".join(f"{number}: {line}" for number, line in enumerate(lines, first))


def _schema(shape: Any) -> dict[str, Any]:
    """Make a strict JSON Schema of an example, whose texts describe their fields."""
    if isinstance(shape, dict):
        properties = {key: _schema(value) for key, value in shape.items()}
        return {"type": "object", "properties": properties, "required": [*shape], "additionalProperties": False}
    if isinstance(shape, list):
        return {"type": "array", "items": _schema(shape[0])}
    return {"type": "integer"} if isinstance(shape, int) else {"type": "string", "description": str(shape)}
