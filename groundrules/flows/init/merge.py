"""Brings a draft into a file. The user's lines are never changed, moved or removed.

A line that we wrote and nobody touched is ours to refresh. One that was edited or deleted stays that way.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from groundrules.flows.init.worktree import line_ending
from groundrules.model.document import Document, Line, Need, Section
from groundrules.text import outline
from groundrules.text.encoding import evened, lines_with_ends, split_lines

BYTE_ORDER_MARK = "\ufeff"
CARRIED = "carried."  # starts the slot of a rule that came from another file; it is the user's, and only remembered
_BULLETS = ("- ", "-\t")


@dataclass(eq=False)
class _Row:
    line: Line
    end: str | None = None  # the line's own ending; None for a new line

    @property
    def is_blank(self) -> bool:
        return not self.line.text.strip()


class Said(NamedTuple):
    """What a draft need not repeat, besides the file's own text."""

    elsewhere: str = ""
    roles: Mapping[str, frozenset[str]] = {}  # a line → the roles of the commands on it


NOTHING_SAID = Said()


def merge(
    path: str,
    text: str,
    written: Mapping[str, str],
    sections: Sequence[Section],
    said: Said = NOTHING_SAID,
    frozen: Collection[str] = (),
) -> Document:
    """Bring the sections into the text. `written` is what we put there before; its `frozen` slots stay as they are."""
    carried = {slot: source for slot, source in written.items() if slot.startswith(CARRIED)}
    ours = {slot: line for slot, line in written.items() if slot not in carried and text.strip()}
    file = _File(text.removeprefix(BYTE_ORDER_MARK), ours, said)
    file.refresh(sections, frozen)
    file.rename(sections)
    for index, section in enumerate(sections):
        file.add(section, sections[index + 1 :], is_intro=index == 0)
    file.drop_empty_sections()
    mark = BYTE_ORDER_MARK if text.startswith(BYTE_ORDER_MARK) else ""
    lines = (replace(row.line, text=text) for row in file.rows for text in row.line.text.split("\n"))
    return Document(path, tuple(lines), mark + file.text(), file.written() | carried)


def _is_same(first: str, second: str) -> bool:
    return [*map(evened, first.split("\n"))] == [*map(evened, second.split("\n"))]


class _File:
    def __init__(self, text: str, written: Mapping[str, str], said: Said) -> None:
        self._ending = line_ending(text)
        self._closer = outline.closer(text)
        slots = {line: slot for slot, line in written.items()}
        foreign = outline.managed_lines(text) | outline.code_lines(text) if slots else set()
        self.rows: list[_Row] = []
        self._latest = 0  # where a row was last put; a long answer's lines each follow the one before
        for number, raw in enumerate(lines_with_ends(text)):
            content = raw.removesuffix("\n").removesuffix("\r")
            slot = "" if number in foreign else slots.pop(content, "")
            self.rows.append(_Row(Line(content, slot), raw[len(content) :]))
        for block in [line for line in slots if "\n" in line]:
            if self._gather(block, slots[block]):
                del slots[block]
        self._by_slot = {row.line.slot: row for row in self.rows if row.line.slot}
        self._given_up = {slot: line for line, slot in slots.items()}
        self._theirs = [row.line.text.strip() for row in self.rows if not row.line.slot and not row.is_blank]
        all_said = [*self._theirs, *map(str.strip, split_lines(said.elsewhere))]
        self._said = "\n".join(all_said).lower()
        self._roles = {role for line in all_said for role in said.roles.get(line, ())}
        self._started_by_user = bool(self._theirs) and "title" not in written
        self._room = (
            Need.OURS_ONLY if not self._started_by_user else Need.ALWAYS if self._roles else Need.WITHOUT_COMMANDS
        )

    def refresh(self, sections: Sequence[Section], frozen: Collection[str]) -> None:
        wanted = {line.slot: line for section in sections for line in (section.heading, *section.lines)}
        for row in [row for row in self.rows if row.line.slot and not row.line.slot.startswith("heading.")]:
            if row.line.slot in frozen:
                continue
            if line := wanted.get(row.line.slot):
                row.line = replace(line, text=row.line.text) if _is_same(line.text, row.line.text) else line
            else:
                self._remove(row)

    def rename(self, sections: Sequence[Section]) -> None:
        """Reword each heading that is still ours as the template has it."""
        for section in sections:
            if (row := self._find(section.heading)) and evened(row.line.text) not in map(
                evened, (section.heading.text, section.more)
            ):
                is_taken = section.heading.text in self._theirs
                row.line = replace(section.heading, text=section.more) if is_taken else section.heading

    def add(self, section: Section, later: Sequence[Section], is_intro: bool) -> None:
        if is_intro and not self._started_by_user and self._is_missing(section.heading):
            self._place(0, section.heading)
        previous = self._find(section.heading)
        for line in section.lines:
            if row := self._find(line):
                previous = row
            elif self._is_missing(line):
                previous = previous or self._open(section, later, is_intro)
                previous = self._insert_after(previous, line)

    def drop_empty_sections(self) -> None:
        for row in [row for row in self.rows if row.line.slot.startswith("heading.")]:
            following = next((other for other in self.rows[self.rows.index(row) + 1 :] if not other.is_blank), None)
            if following is None or following.line.text.startswith(("# ", "## ", "#\t", "##\t")):
                self._remove(row)

    def text(self) -> str:
        last = len(self.rows) - 1
        ends = (
            row.end if (row.end and "\n" in row.end) or (index == last and row.end is not None) else self._ending
            for index, row in enumerate(self.rows)
        )
        texts = (row.line.text.replace("\n", self._ending) for row in self.rows)
        return "".join(text + (end or "") for text, end in zip(texts, ends, strict=True))

    def written(self) -> dict[str, str]:
        return {row.line.slot: row.line.text for row in self.rows if row.line.slot} | self._given_up

    def _gather(self, block: str, slot: str) -> bool:
        """Make one row of the lines that still hold a block of ours, and tell whether there are such."""
        wanted = [*map(evened, block.split("\n"))]
        for start in (index for index, row in enumerate(self.rows) if evened(row.line.text) == wanted[0]):
            rows = self.rows[start : start + len(wanted)]
            if [evened(row.line.text) for row in rows] == wanted:
                text = "\n".join(row.line.text for row in rows)
                self.rows[start : start + len(wanted)] = [_Row(Line(text, slot), rows[-1].end)]
                return True
        return False

    def _find(self, line: Line) -> _Row | None:
        return self._by_slot.get(line.slot)

    def _place(self, index: int, line: Line) -> _Row:
        row = self._by_slot[line.slot] = _Row(line)
        self.rows.insert(index, row)
        self._latest = index
        return row

    def _is_missing(self, line: Line) -> bool:
        if self._find(line) or line.slot in self._given_up or line.need > self._room or line.role in self._roles:
            return False
        if line.is_block:
            return "\n".join(line.text.lower().split()) not in "\n".join(self._said.split())
        return line.text.strip() not in self._theirs and not any(mark.lower() in self._said for mark in line.marks)

    def _open(self, section: Section, later: Sequence[Section], is_intro: bool) -> _Row:
        """Return the row that a section's first new line goes after, with a heading made if it needs one."""
        if kept := next(filter(None, map(self._find, section.lines)), None):
            return kept
        following = next(filter(None, (self._find(other.heading) for other in later)), None)
        if self._closer and not following:
            self.rows.append(_Row(Line(self._closer)))
            self._closer = ""
        before = self.rows[: self.rows.index(following)] if following else self.rows
        last = next((row for row in reversed(before) if not row.is_blank), None)
        if last is None:
            first = self._place(0, section.heading)
            self._given_up.pop(section.heading.slot, None)
            return first
        open_heading = next((row.line.text.strip() for row in reversed(before) if row.line.text.startswith("#")), "")
        if is_intro or (open_heading == section.heading.text and not last.line.text.rstrip().endswith("-->")):
            return last
        self._given_up.pop(section.heading.slot, None)
        taken = section.heading.text in self._theirs
        return self._insert_after(last, replace(section.heading, text=section.more) if taken else section.heading)

    def _insert_after(self, previous: _Row, line: Line) -> _Row:
        """List items sit together; everything else has a blank line on both sides."""
        is_latest = self.rows[self._latest : self._latest + 1] == [previous]
        index = (self._latest if is_latest else self.rows.index(previous)) + 1
        is_item = line.text.startswith(_BULLETS)
        if not (is_item and previous.line.text.startswith(_BULLETS)):
            if index == len(self.rows) or not self.rows[index].is_blank:
                self.rows.insert(index, _Row(Line("")))
            index += 1
        if all(row.is_blank for row in self.rows[index:]):
            index = len(self.rows)  # so that the old text stays whole at the start
        row = self._place(index, line)
        after = self.rows[index + 1 : index + 2]
        if after and not after[0].is_blank and not (is_item and after[0].line.text.startswith(_BULLETS)):
            self.rows.insert(index + 1, _Row(Line("")))
        return row

    def _remove(self, row: _Row) -> None:
        index = self.rows.index(row)
        del self.rows[index], self._by_slot[row.line.slot]
        if index and self.rows[index - 1].is_blank and (index == len(self.rows) or self.rows[index].is_blank):
            del self.rows[index - 1]
