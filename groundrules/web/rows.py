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
            if line.is_nested and brought:
                rows += (each._replace(sources=each.sources or row.sources) for each in brought)
            else:
                rows += (line._replace(key=row.key, text=unescaped(line.text, row.text), sources=row.sources), *brought)
    return tuple(rows)


def _lines(question: Question, shown: Rows, text: str) -> Iterator[Item]:
    """Read each line as a row that has no sources yet. Words that were not changed give their row's text exactly."""
    texts = {_words(row): row.text for row in shown}
    margin: int | None = None
    for number, line in enumerate(split_lines(text)):
        depth, whole = len(line) - len(line.lstrip()), line.strip()
        is_nested = question.nests and margin is not None and depth > margin
        words, tag = (whole, "") if whole in texts else lists.untagged(whole, question.tags)
        if is_nested and words not in texts:
            words = whole  # only a top row has a tag
        for entry in [texts[words]] if words in texts else lists.lines(words):
            yield Item(str(number), entry, "" if is_nested else tag, is_nested)
            margin = margin if is_nested else depth


def _line(row: Item) -> str:
    return f"{_words(row)} [{row.tag}]" if row.tag else _words(row)


def _words(row: Item) -> str:
    return " ".join(visible(row.text).split())
