"""Keeps the lines that an agent drafted for AGENTS.md, and asks about those that nobody has seen.

The record holds them whole, in the answer `KEPT`, so a later run needs neither the agent nor its saved draft. Its rows
are all the lines ever proposed, its keys are those to write, and its basis is those that a person has seen.
"""

from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from groundrules.flows.init import files
from groundrules.interview.bank import Situation
from groundrules.model.document import DRAFTED, DRAFTED_SECTIONS, MAX_DRAFTED_LINES, Line, answer_origin
from groundrules.model.evidence import Citation, EvidenceRow
from groundrules.model.interview import Answer, Item, Option, Question
from groundrules.system.resources import packaged
from groundrules.text.display import counted
from groundrules.text.encoding import split_lines
from groundrules.text.markdown import inert
from groundrules.text.patterns import lazy
from groundrules.text.points import digest, points

if TYPE_CHECKING:
    from groundrules.model.draft import DraftedNote

PREFIX = "drafted."  # of ids and slots; no team's question can have a dot in its id
QUESTION, KEPT = f"{PREFIX}keep", f"{PREFIX}lines"

_OWN_WORDS = "finish"  # the question whose answer takes the lines that the person adds
_SOURCE = lazy(r"(.+?):(\d{1,9}): (.*)")
_LETTERS = str.maketrans("0123456789", "ghjkmnpqrs")  # `--answers` refuses an unknown word, but writes other text


class DraftedLines:
    """Joins the recorded lines, the new ones of this run's draft, and the person's ticks."""

    def __init__(self, situation: Situation) -> None:
        self._situation, self._evidence = situation, situation.evidence
        self._recorded = situation.answers.get(KEPT, Answer())
        self._earlier = {row.key: row for row in self._recorded.items if row.tag in DRAFTED_SECTIONS}
        answer = situation.answers.get(QUESTION)
        self._ticks = answer if answer and not answer.assumed else Answer()

    @property
    def is_due(self) -> bool:
        return any(row.key not in self._recorded.basis for row in self._candidates)

    @property
    def kept(self) -> list[Item]:
        return [row for row in self._candidates if row.key in self._ticks.keys or row.key not in self._ticks.basis]

    @property
    def turned_down(self) -> list[Item]:
        """Give the lines that were unticked, edited or deleted."""
        kept = self.kept
        return [row for row in (*self._earlier.values(), *self._new) if row not in kept]

    @property
    def unseen(self) -> list[Item]:
        return [row for row in self._candidates if row.key not in (*self._recorded.basis, *self._ticks.basis)]

    def lines(self) -> Iterator[tuple[str, Line]]:
        """Yield each line to write, with its section."""
        for row in self.kept:
            origins = (*(each.id for each in _evidence_rows(row)), answer_origin(QUESTION))
            yield row.tag, Line(f"- {inert(row.text)}", PREFIX + row.key, origins)

    def is_unknown(self, slot: str) -> bool:
        """Tell whether the slot is of a drafted line whose row the record has lost in a merge."""
        return slot.startswith(PREFIX) and slot.removeprefix(PREFIX) not in self._earlier

    def question(self) -> Question | None:
        if not self._asked:
            return None
        cited = {row.key: [each.citations[0] for each in _evidence_rows(row)] for row in self._asked}
        options = (
            Option(row.key, row.text, " · ".join([row.tag.capitalize(), *map(str, cited[row.key][:1])]), True)
            for row in self._asked
        )
        return Question(
            QUESTION,
            **packaged("banks", "init.yaml")["drafted"],
            options=tuple(options),
            citations=tuple(dict.fromkeys(citation for found in cited.values() for citation in found)),
            basis=tuple(sorted(cited)),
        )

    def in_force(self) -> list[tuple[Question, Answer]]:
        """Give the question with its answer, which is an assumption for as long as any line is unseen."""
        if (question := self.question()) is None or not (self.unseen or self._ticks.basis):
            return []
        unseen = tuple(sorted(row.key for row in self.unseen))
        return [(question, Answer(unseen, assumed=True, basis=question.basis) if unseen else self._ticks)]

    def to_record(self) -> dict[str, Answer]:
        """Give the answers that carry this run's lines and ticks to later runs."""
        found = {}
        is_rewritten = self._earlier and self._situation.just_asked("existing_file", "rewrite")
        if self._new or self._ticks.basis or is_rewritten:
            rows = (*self._earlier.values(), *self._new)
            seen = {row.key for row in rows} & {*self._recorded.basis, *self._ticks.basis}
            keys = tuple(sorted(row.key for row in self.kept))
            found[KEPT] = Answer(keys, assumed=bool(self.unseen), basis=tuple(sorted(seen)), items=rows)
        said = self._situation.answers.get(_OWN_WORDS, Answer()).text
        if added := [point for point in points(self._ticks.text) if point not in points(said)]:
            found[_OWN_WORDS] = Answer(text="\n".join(filter(None, [said, *added])))
        return found

    def evidence_view(self) -> dict[str, list[EvidenceRow]]:
        """Give the quotes behind each line, numbered as the question's options are."""
        rows = [*self._asked, *(row for row in self._candidates if row not in self._asked)]
        return {f"Drafted line {number}": _evidence_rows(row) for number, row in enumerate(rows, 1)}

    def notes(self) -> Iterator[str]:
        if count := sum(row in self._new for row in self.kept):
            assert self._evidence.draft
            yield (
                f"{files.target(self._situation)} gets {counted(count, 'line')} drafted by {self._evidence.draft.by}. "
                "The quotes and names were found in the code, which does not prove a line true."
            )
        if count := len(self._proposed) - len(self._new):
            yield (
                f"No room for {counted(count, 'more drafted line')}: the file holds {MAX_DRAFTED_LINES} at most. "
                "Delete some, and draft again."
            )

    @cached_property
    def _asked(self) -> list[Item]:
        """Give the lines that no earlier run has shown. If there are none, all can be gone through again."""
        rows = [row for row in self._candidates if row.key not in self._recorded.basis] or self._candidates
        return sorted(rows, key=lambda row: DRAFTED_SECTIONS.index(row.tag))

    @cached_property
    def _candidates(self) -> list[Item]:
        return [*self._standing, *self._new]

    @cached_property
    def _standing(self) -> list[Item]:
        """Give the recorded lines that are to be written, and that the user has not edited or deleted since."""
        written, present = set(), set()
        for file in self._evidence.instructions if self._earlier else ():
            if file.text.strip() and (ours := self._evidence.written.get(file.real_path)):
                lines = set(split_lines(file.text))
                written |= set(ours)
                present |= {slot for slot, line in ours.items() if line in lines}
        gone = written - present
        return [row for key, row in self._earlier.items() if key in self._recorded.keys and PREFIX + key not in gone]

    @cached_property
    def _new(self) -> list[Item]:
        return self._proposed[: max(MAX_DRAFTED_LINES - len(self._standing), 0)]

    @cached_property
    def _proposed(self) -> list[Item]:
        """Give the draft's lines that are not said yet. One on the very quotes of an earlier line only rewords it."""
        if self._evidence.draft is None:
            return []
        texts = [*(file.text for file in self._evidence.instructions if not file.is_private)]
        texts += (files.own_text(self._evidence, files.target(self._situation)),)
        said = _squeezed("\n".join([*texts, *(row.text for row in self._earlier.values())]))
        grounds = [*map(_grounds, self._earlier.values())]
        rows = map(_row, self._evidence.draft.notes)
        return [row for row in rows if _squeezed(row.text) not in said and _grounds(row) not in grounds]


def _row(note: "DraftedNote") -> Item:
    sources = tuple(f"{quote.citation}: {quote.text}" for quote in note.evidence)
    return Item(f"{note.section}_{digest(note.text).translate(_LETTERS)}", note.text, note.section, sources=sources)


def _evidence_rows(row: Item) -> list[EvidenceRow]:
    matches = filter(None, map(_SOURCE.fullmatch, row.sources))
    return [
        EvidenceRow(f"{DRAFTED}{row.key}:{place}", "", match[3], (Citation(match[1], int(match[2])),))
        for place, match in enumerate(matches)
    ]


def _grounds(row: Item) -> tuple[str, set[tuple[str, str]]]:
    """Give the line's section and quotes, without the line numbers, which drift."""
    return row.tag, {(each.citations[0].path, each.value) for each in _evidence_rows(row)}


def _squeezed(text: str) -> str:
    return " ".join(text.casefold().split()).rstrip(".")
