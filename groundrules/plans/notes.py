"""Reads and writes `decisions_notes`: lines of `- Header: answer` under Scope, Decisions and Context."""

import re
from collections.abc import Iterable
from itertools import groupby, pairwise
from typing import NamedTuple

from groundrules.plans.classes import MIN_NOTES_BYTES
from groundrules.text.words import folded

BUCKETS = ("Scope", "Decisions", "Context")
SEE_NOTES = "The rest is in the notes."  # ends a `what` that goes on under STEP
# The headers of the lines that a brief shows in a place of their own.
STEP, SOURCE, ORDER, RISK = "Step", "Asked in", "Comes after", "Raises the risk"
LOOK_AT, GUESS, COVERED_BY, ALSO_USED = "Look at", "Guessed file", "Covered by", "Also used"
GENERATED, MIGRATION = "Generated files", "Migration command"
REQUEST, FOLLOWS = "The request, as written", "Follows"
_PLACED = (STEP, SOURCE, ORDER, RISK, LOOK_AT, GUESS, COVERED_BY, ALSO_USED, GENERATED, MIGRATION)


class Note(NamedTuple):
    bucket: str
    header: str  # without one it is free text, which follows unbulleted
    text: str
    origin: str = ""
    is_answer: bool = False  # there is one such line to a header, so a new answer replaces it

    @property
    def lines(self) -> list[str]:
        first, *rest = (line.rstrip() for line in self.text.expandtabs(4).rstrip().split("\n"))
        if not self.header:
            return [first, *rest]
        return [f"- {self.header}: {first}".rstrip(), *(f"  {line}".rstrip() for line in rest)]


def noted(notes: str, header: str) -> str:
    lines = notes.split("\n")
    start, end = _place(lines, header)
    return "\n".join(line.strip() for line in lines[start:end]).removeprefix(f"- {header}:").strip()


def parted(notes: str) -> tuple[dict[str, list[str]], list[str]]:
    """Return the notes that have a place of their own, by header, and the other lines without our headings."""
    placed, rest, lines = {header: list[str]() for header in _PLACED}, list[str](), notes.split("\n")
    start, end = _place(lines, REQUEST)
    request = [line.removeprefix("  ") for line in lines[start + 1 : end]]
    for line, following in pairwise([*lines[:start], *lines[end:], ""]):
        header, _, text = line.removeprefix("- ").partition(": ")
        if line.startswith("- ") and header in placed and not following.startswith("  "):
            placed[header].append(text)
        elif not (_is_heading(line) or (not line and _is_heading(following))):
            rest.append(line)
    return placed | {REQUEST: request}, rest


def _is_heading(line: str) -> bool:
    return line.startswith("### ") and line[4:].strip() in BUCKETS


def composed(earlier: str, notes: Iterable[Note]) -> str:
    """Work the notes into the `earlier` text. Whatever else that holds stays as it is."""
    before = earlier.rstrip("\n").split("\n") if earlier.strip() else []
    lines, said = list(before), folded(earlier)
    # The request's passages go in together, since finding a bucket's end takes a pass over all lines.
    for _, run in groupby(list(notes), lambda note: id(note) if note.is_answer or not note.header else None):
        added: dict[str, list[str]] = {}
        for note in run:
            start, end = _place(lines, note.header) if note.is_answer else (0, 0)
            if end:
                lines[start:end] = note.lines
            elif folded(" ".join(note.lines)) not in said:
                added.setdefault(note.bucket, []).extend(note.lines)
        for bucket, new in added.items():
            end = _end_of(bucket, lines)
            lines[end:end] = new
    return earlier if lines == before else "\n".join(lines) + "\n"


def without(notes: str, header: str, keeps_place: bool = False) -> str:
    """Remove a note. Its header can stay, for an answer to take its place."""
    lines = notes.split("\n")
    start, end = _place(lines, header)
    return "\n".join([*lines[: start + bool(end and keeps_place)], *lines[end:]])


def fenced(text: str, language: str = "") -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`{3,}", text))])
    return "\n".join(["", fence + language, text.strip("\n"), fence])


def is_enough(notes: str) -> bool:
    return len(notes.strip().encode(errors="replace")) >= MIN_NOTES_BYTES


def _place(lines: list[str], header: str) -> tuple[int, int]:
    start = next((index for index, line in enumerate(lines) if line.startswith(f"- {header}:")), None)
    if start is None:
        return 0, 0
    after = (index for index in range(start + 1, len(lines)) if lines[index] and not lines[index].startswith("  "))
    return start, _before_blanks(lines, next(after, len(lines)))


def _end_of(bucket: str, lines: list[str]) -> int:
    """Return the index of the bucket's next line, and add its heading if that is missing."""
    headings = {m[1]: index for index, line in enumerate(lines) if (m := re.fullmatch(r"### (.+)", line.rstrip()))}
    if bucket in headings:
        later = (index for index in headings.values() if index > headings[bucket])
        return _before_blanks(lines, min(later, default=len(lines)))
    following = [headings[name] for name in BUCKETS[BUCKETS.index(bucket) + 1 :] if name in headings]
    if following:
        lines[min(following) : min(following)] = [f"### {bucket}", ""]
        return min(following) + 1
    lines += ["", f"### {bucket}"] if lines else [f"### {bucket}"]
    return len(lines)


def _before_blanks(lines: list[str], end: int) -> int:
    while not lines[end - 1].strip():
        end -= 1
    return end
