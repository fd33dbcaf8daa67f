"""Verifies the lines that a drafter proposes for AGENTS.md."""

import re
from collections.abc import Sequence

from groundrules.drafting.assignment import Assignment
from groundrules.drafting.claims import Claims
from groundrules.drafting.entries import Entry
from groundrules.evidence.check.audit import Audit
from groundrules.evidence.instructions.hosts import AGENTS
from groundrules.model.document import DRAFTED_SECTIONS, MAX_DRAFTED_LINES
from groundrules.model.draft import DraftedNote
from groundrules.model.instructions import InstructionFile
from groundrules.text.code_spans import code_hidden

_MAX_CHARACTERS = 400
_MAX_QUOTES = 3
# An agent loads what follows an @, a comment or a tag hides text from the reader, and an address cannot be checked.
_NOT_PROSE = re.compile(r"(?<!\w)@[\w.~/]|<[!/a-zA-Z]|\w://")


def notes(reply: Entry, claims: Claims, assignment: Assignment) -> tuple[DraftedNote, ...]:
    found: dict[str, DraftedNote] = {}
    for entry in reply.entries("notes"):
        section, text = entry.text("section").lower(), entry.text("text").removeprefix("- ")
        before, evidence = len(entry.rejected), claims.quotes(entry, "evidence")
        note = DraftedNote(section, text, evidence[:_MAX_QUOTES])
        if fault := _fault(note._replace(evidence=()) if len(entry.rejected) > before else note, assignment):
            entry.reject(text or entry.name, fault)
        elif claims.holds(entry, text, is_of_today=True):
            found.setdefault(text, note)
    for text, message in _stale(list(found), assignment).items():
        reply.reject(found.pop(text).text, message)
    for text in list(found)[MAX_DRAFTED_LINES:]:
        reply.reject(text, f"more than {MAX_DRAFTED_LINES} notes")
    return tuple(found.values())[:MAX_DRAFTED_LINES]


def _fault(note: DraftedNote, assignment: Assignment) -> str:
    context = assignment.repo_context
    paths = [quote.citation.path for quote in note.evidence if quote.citation]
    files = [context.evidence.instruction_file(path) for path in paths]
    if not note.text or note.section not in DRAFTED_SECTIONS:
        return f"a note needs a text, and one of the sections {', '.join(DRAFTED_SECTIONS)}"
    if len(note.text) > _MAX_CHARACTERS:
        return f"longer than {_MAX_CHARACTERS} characters"
    if _NOT_PROSE.search(code_hidden(note.text)):
        return "it has an @ import, HTML or a web address outside backticks"
    if not paths:
        return "its evidence does not hold"
    if not all(map(context.tree.has, paths)) or any(file and file.is_private for file in files):
        return "it quotes a private file"
    return "it quotes only instruction files, which say it already" if all(files) else ""


def _stale(texts: Sequence[str], assignment: Assignment) -> dict[str, str]:
    """Give the lines that `check` would report once they are written, each with its message."""
    if not texts:
        return {}
    repository = assignment.repo_context.repository
    page = InstructionFile(AGENTS, real_path=AGENTS, text="".join(f"- {text}\n" for text in texts))
    findings = Audit(repository, [page]).finish().findings
    return {texts[each.line - 1]: each.message for each in findings if each.kind.startswith("stale-")}
