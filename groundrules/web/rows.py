"""Writes a list as text, with a row to a line and nested rows indented, and reads the edited text back."""

from collections.abc import Iterator

from groundrules.interview import lists, row_matching
from groundrules.interview.lists import Rows
from groundrules.model.interview import Item, Question
from groundrules.text.display import visible
from groundrules.text.encoding import split_lines
from groundrules.text.unescape import unescaped

_INDENT = "    "


def as_text(rows: Rows) -> str:
    return "\n".join(_INDENT + _line(row) if row.is_nested else _line(row) for row in rows)


def from_text(question: Question, shown: Rows, text: str) -> Rows:
    """Return the rows in `text`, which the user made of the `shown` rows. Each keeps its key and its sources."""
    keys = {row.key for row in shown}
    deleted = tuple(row for row in question.known_rows if row.key not in keys)
    lines = tuple(_lines(question, shown, text))
    earlier = row_matching.matched(lines, shown, deleted)
    placed = {row.key for row in earlier.values()}
    nested_in = {top.key: nested for top, *nested in (*lists.groups(question.known_rows), *lists.groups(shown))}
    new_keys = lists.new_keys((*shown, *deleted))
    rows: list[Item] = []
    for group in lists.groups(lines):
        for line in group:
            if (row := earlier.get(line.key)) is None:
                rows.append(line._replace(key=next(new_keys)))
                continue
            # As in `--answers`, a known row with nothing under it stands for the rows that it had, too.
            is_bare = line.text.casefold() == row.text.casefold() and (line.is_nested or len(group) == 1)
            brought = [each for each in nested_in.get(row.key, ()) if is_bare and each.key not in placed]
            placed.update(each.key for each in brought)
            if not (line.is_nested and brought):
                rows.append(line._replace(key=row.key, text=unescaped(line.text, row.text), sources=row.sources))
            rows += brought
    return tuple(rows)


def _lines(question: Question, shown: Rows, text: str) -> Iterator[Item]:
    """Read each line as a row that has no sources yet. An unchanged line gives its row's text exactly."""
    unchanged = {_line(row): row for row in shown}
    margin: int | None = None
    for number, line in enumerate(split_lines(text)):
        if row := unchanged.get(line.strip()):
            words, tag = row.text, row.tag
        elif entries := lists.lines(line):
            words, tag = lists.untagged(entries[0], question.tags)
        else:
            continue
        depth = len(line) - len(line.lstrip())
        if question.nests and margin is not None and depth > margin:
            # Only a top row has a tag, so one that is typed on a nested row stays part of its text.
            yield Item(str(number), words if row else entries[0], is_nested=True)
        else:
            yield Item(str(number), words, tag)
            margin = depth


def _line(row: Item) -> str:
    text = " ".join(visible(row.text).split())
    return f"{text} [{row.tag}]" if row.tag else text
