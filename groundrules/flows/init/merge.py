"""Brings a draft into a file. The user's lines are never changed, moved or removed.

A new line joins the user's section on its subject, if there is one. A line that we wrote and nobody touched is ours
to refresh. One that was edited or deleted stays that way.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from groundrules.flows.init import homes
from groundrules.flows.init.worktree import line_ending
from groundrules.model.document import Document, Line, Need, Section
from groundrules.model.evidence import Role
from groundrules.text import outline
from groundrules.text.encoding import evened, lines_with_ends, split_lines

BYTE_ORDER_MARK = "\ufeff"
CARRIED = "carried."  # starts the slot of a rule that came from another file; it is the user's, and only remembered
_BULLETS = ("- ", "-\t", "* ", "*\t", "+ ", "+\t")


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
    file = _File(text.removeprefix(BYTE_ORDER_MARK), ours, said, sections)
    file.refresh(sections, frozen)
    file.follow(sections)
    file.rename(sections)
    for index, section in enumerate(sections):
        file.add(section, sections[index + 1 :], is_intro=index == 0)
    file.drop_empty_sections(sections)
    mark = BYTE_ORDER_MARK if text.startswith(BYTE_ORDER_MARK) else ""
    lines = (replace(row.line, text=text) for row in file.rows for text in row.line.text.split("\n"))
    return Document(path, tuple(lines), mark + file.text(), file.written() | carried)


def _is_same(first: str, second: str) -> bool:
    return [*map(evened, first.split("\n"))] == [*map(evened, second.split("\n"))]


def _styled(line: Line, like: str) -> Line:
    """Give a list item the bullet of the line `like`."""
    are_items = line.text.startswith(_BULLETS) and like.startswith(_BULLETS)
    return replace(line, text=like[0] + line.text[1:]) if are_items else line


def _unmarked(text: str) -> str:
    return text[2:].strip() if text.startswith(_BULLETS) else text.strip()


class _File:
    def __init__(self, text: str, written: Mapping[str, str], said: Said, sections: Sequence[Section]) -> None:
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
        ours = {number for number, row in enumerate(self.rows) if row.line.slot}
        has_theirs = any(not (row.line.slot or row.is_blank) for row in self.rows)
        found = homes.find(text, ours, sections[1:]) if has_theirs else {}
        self._homes = {slot: (self.rows[home.after], home.bullet) for slot, home in found.items()}
        for block in [line for line in slots if "\n" in line]:
            if self._gather(block, slots[block]):
                del slots[block]
        self._by_slot = {row.line.slot: row for row in self.rows if row.line.slot}
        self._given_up = {slot: line for line, slot in slots.items()}
        self._theirs = [row.line.text.strip() for row in self.rows if not row.line.slot and not row.is_blank]
        all_said = [*self._theirs, *map(str.strip, split_lines(said.elsewhere))]
        self._said = "\n".join(all_said).lower()
        self._roles = {role for line in all_said for role in said.roles.get(line, ())}
        tests = [
            mark for section in sections for line in section.lines if line.role == Role.TEST for mark in line.marks
        ]
        if Role.TEST in self._roles and not any(mark.lower() in self._said for mark in tests):
            self._roles |= {Role.TEST_ONE, Role.TEST_PACKAGE}  # ours are forms of another command than theirs
        self._items = set(map(_unmarked, all_said))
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
                line = _styled(line, row.line.text)
                row.line = replace(line, text=row.line.text) if _is_same(line.text, row.line.text) else line
            else:
                self._remove(row)

    def follow(self, sections: Sequence[Section]) -> None:
        """Take out each line whose place is now in another section, for `add` to put it there.

        That happens only as one of the two sections comes or goes, so a line that the user moved stays where it is.
        """
        places = {line.slot: section.heading.slot for section in sections for line in section.lines}
        for row, above in self._under_our_headings():
            place = places.get(row.line.slot, above)
            is_new = place.startswith("heading.") and place not in self._by_slot and place not in self._given_up
            if place != above and (is_new or above not in places.values()):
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
        home, bullet = (None, "") if previous else self._homes.get(section.heading.slot, (None, ""))
        strays = {row for row, above in self._under_our_headings() if above != section.heading.slot}
        for line in section.lines:
            if row := self._find(line):
                previous = previous if row in strays else row
            elif self._is_missing(line):
                kept = next((row for row in map(self._find, section.lines) if row and row not in strays), None)
                previous = previous or kept or (home if home in self.rows else self._open(section, later, is_intro))
                previous = self._insert_after(previous, _styled(_styled(line, f"{bullet} "), previous.line.text))

    def drop_empty_sections(self, sections: Sequence[Section]) -> None:
        moved = {section.heading.slot for section in sections if any(map(self._find, section.lines))}
        for row in [row for row in self.rows if row.line.slot.startswith("heading.")]:
            following = next((other for other in self.rows[self.rows.index(row) + 1 :] if not other.is_blank), None)
            if following is None or following.line.text.startswith(("# ", "## ", "#\t", "##\t")):
                self._remove(row)
                if row.line.slot in moved:  # the user took its lines elsewhere, and `follow` must not fetch them
                    self._given_up[row.line.slot] = row.line.text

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

    def _under_our_headings(self) -> list[tuple[_Row, str]]:
        """List our lines that stand directly under a heading of ours, each with that heading's slot."""
        found, above = [], ""
        for row in self.rows:
            if row.line.text.startswith("#"):
                above = row.line.slot if row.line.slot.startswith("heading.") else ""
            elif row.line.slot and above:
                found.append((row, above))
        return found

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
        return _unmarked(line.text) not in self._items and not any(mark.lower() in self._said for mark in line.marks)

    def _open(self, section: Section, later: Sequence[Section], is_intro: bool) -> _Row:
        """Return the row that a section's first new line goes after, with a heading made if it needs one."""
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
        if not (is_item and self._ends_an_item(index - 1)):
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

    def _ends_an_item(self, index: int) -> bool:
        """Tell whether the row is a list item, or one of the indented lines that directly follow one."""
        while index > 0 and self.rows[index].line.text.startswith((" ", "\t")):
            index -= 1
        return self.rows[index].line.text.startswith(_BULLETS)

    def _remove(self, row: _Row) -> None:
        index = self.rows.index(row)
        del self.rows[index], self._by_slot[row.line.slot]
        if index and self.rows[index - 1].is_blank and (index == len(self.rows) or self.rows[index].is_blank):
            del self.rows[index - 1]
