"""Verifies the lines that a drafter proposes for AGENTS.md."""

from groundrules.drafting.claims import Claims
from groundrules.drafting.entries import Entry
from groundrules.model.draft import MAX_NOTES, SECTIONS, DraftedNote


def notes(reply: Entry, claims: Claims) -> tuple[DraftedNote, ...]:
    kept: dict[str, DraftedNote] = {}
    for entry in reply.entries("notes"):
        section, text = entry.text("section").lower(), entry.text("text")
        before, evidence = len(entry.rejected), claims.quotes(entry, "evidence")
        if not text or section not in SECTIONS:
            entry.reject(text or entry.name, f"a note needs a text, and one of the sections {', '.join(SECTIONS)}")
        elif not evidence or len(entry.rejected) > before:
            entry.reject(text, "its evidence does not hold")
        elif len(kept) == MAX_NOTES:
            entry.reject(text, f"more than {MAX_NOTES} notes")
        elif claims.holds(entry, text, is_of_today=True):
            kept.setdefault(text, DraftedNote(section, text, evidence))
    return tuple(kept.values())
