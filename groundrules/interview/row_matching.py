"""Finds which row each line of an edited list was, so that a reworded row stays the same row.

It works as git finds a renamed file: by equal text first, then by similar text, then by place.
"""

from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher

from groundrules.interview.lists import Rows, groups
from groundrules.model.interview import Item

# The share of three-letter sequences that a line must have in common with a row.
_SIMILAR_ANYWHERE, _SIMILAR_IN_PLACE = 0.6, 0.25


def matched(lines: Rows, shown: Rows, deleted: Rows) -> dict[str, Item]:
    """Return the row that each line stands for, by the line's key. A line that is left out is a new row.

    `shown` are the rows before the edit. One that was `deleted` earlier comes back only by its exact text.
    """
    matcher = _Matcher(lines, shown)
    matcher.by_text((*shown, *deleted))
    matcher.by_nested_rows()
    matcher.by_similarity(lines, shown, _SIMILAR_ANYWHERE)
    matcher.by_place()
    return matcher.rows


class _Matcher:
    """Each step pairs only lines and rows that the steps before it have left over."""

    def __init__(self, lines: Rows, shown: Rows) -> None:
        self._lines, self._shown = lines, shown
        self._taken: set[str] = set()
        self.rows: dict[str, Item] = {}

    def by_text(self, rows: Rows) -> None:
        """Pair equal texts. Of several, prefer the one under the same title, and then the one at the same level."""
        for width in (3, 2, 1):
            waiting: dict[tuple[object, ...], list[Item]] = {}
            for row, traits in _with_traits(rows):
                if row.key not in self._taken:
                    waiting.setdefault(traits[:width], []).append(row)
            for line, traits in _with_traits(self._lines):
                if line.key not in self.rows and (equal := waiting.get(traits[:width])):
                    self._pair(line, equal.pop(0))

    def by_nested_rows(self) -> None:
        """Pair a new title with the title that its nested rows had."""
        titles = {row.key: top for top, *nested in groups(self._shown) for row in nested}
        for top, *nested in groups(self._lines):
            for line in nested:
                if line.key in self.rows and (title := titles.get(self.rows[line.key].key)):
                    self._pair(top, title)

    def by_similarity(self, lines: Sequence[Item], rows: Sequence[Item], least: float) -> None:
        """Pair lines with similar rows of their level, the most similar first."""
        lines, rows = self._left_over(lines, rows)
        old = [(row, _trigrams(row.text)) for row in rows]
        scored = []
        for line in lines:
            new = _trigrams(line.text)
            for row, trigrams in old:
                score = 2 * len(new & trigrams) / (len(new) + len(trigrams))
                if score >= least and line.is_nested == row.is_nested:
                    scored.append((score, line, row))
        for _, line, row in sorted(scored, key=lambda entry: -entry[0]):
            self._pair(line, row)

    def by_place(self) -> None:
        """Pair lines with the rows that they replace, if they agree in number and levels or are somewhat similar."""
        now = [self.rows[line.key].key if line.key in self.rows else None for line in self._lines]
        before: list[str | None] = [row.key for row in self._shown]
        for _, start, end, new_start, new_end in SequenceMatcher(None, before, now, autojunk=False).get_opcodes():
            lines, rows = self._left_over(self._lines[new_start:new_end], self._shown[start:end])
            if [line.is_nested for line in lines] == [row.is_nested for row in rows]:
                for line, row in zip(lines, rows, strict=True):
                    self._pair(line, row)
            else:
                self.by_similarity(lines, rows, _SIMILAR_IN_PLACE)

    def _left_over(self, lines: Iterable[Item], rows: Iterable[Item]) -> tuple[list[Item], list[Item]]:
        return [line for line in lines if line.key not in self.rows], [r for r in rows if r.key not in self._taken]

    def _pair(self, line: Item, row: Item) -> None:
        if line.key not in self.rows and row.key not in self._taken:
            self.rows[line.key] = row
            self._taken.add(row.key)


def _with_traits(rows: Rows) -> list[tuple[Item, tuple[object, ...]]]:
    """Give each row with its text, its level and its title."""
    return [(row, (_folded(row.text), row.is_nested, _folded(each[0].text))) for each in groups(rows) for row in each]


def _folded(text: str) -> str:
    return " ".join(text.casefold().split())


def _trigrams(text: str) -> set[str]:
    padded = f"  {_folded(text)} "
    return {padded[start : start + 3] for start in range(len(padded) - 2)}
