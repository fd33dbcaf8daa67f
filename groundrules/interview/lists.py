"""The edits of a list of rows, which are requirements, phases, slices or criteria.

Each edit takes the rows and the index of one, and gives the new rows with the index that the cursor moves to.
"""

import re
import zlib
from collections.abc import Mapping, Sequence
from itertools import count

from groundrules.model.interview import Item, Question
from groundrules.text.encoding import split_lines
from groundrules.text.markdown import code, fence_after

KEEP = "keep"

Rows = tuple[Item, ...]
Edited = tuple[Rows, int]

_JOINER = "; "
_BREAKS = (r"(?<=[.;。；])\s+", r",? (?:and then|then) ", r",? and ", r", ")


def groups(rows: Sequence[Item]) -> list[Rows]:
    """Split the rows into groups, each a top row followed by its nested ones."""
    starts = [index for index, row in enumerate(rows) if not (row.is_nested and index)]
    return [tuple(rows[start:end]) for start, end in zip(starts, [*starts[1:], len(rows)], strict=False)]


def numbered(rows: Sequence[Item], fixed: Mapping[str, int]) -> list[tuple[int, Rows]]:
    """Number the groups. Those without a fixed number count on from the highest, in their order."""
    numbers = count(max(fixed.values(), default=0) + 1)
    return [(fixed[group[0].key] if group[0].key in fixed else next(numbers), group) for group in groups(rows)]


def group_span(rows: Rows, index: int) -> tuple[int, int]:
    """Give the start and the end of the group that the row belongs to."""
    return _span(rows, _top(rows, index))


def lines(text: str) -> list[str]:
    """Split text into entries, one to a line and without bullets. A code block joins the entry above it, as code."""
    entries: list[str] = []
    fence = ""
    for line in split_lines(text):
        was_open, fence = fence, fence_after(line, fence)
        if fence != was_open:
            entries = entries or [""]
        elif fence and line.strip():
            entries[-1] = f"{entries[-1]} {code(line.strip())}".lstrip()
        elif line.strip():
            entries.append(re.sub(r"^\s*([-*•\uf0b7]|\d{1,3}[.)])\s+(\[[ xX]\]\s+)?", "", line).strip())
    return [entry for entry in entries if entry]


def flat(texts: Sequence[str]) -> Rows:
    return tuple(Item(f"row-{number}", text) for number, text in enumerate(texts, 1))


def add(rows: Rows, index: int, text: str) -> Edited:
    """Add a row for each line of `text`, after the row at `index` and at its level."""
    is_nested = bool(rows) and rows[index].is_nested
    place = _span(rows, index)[1] if rows else 0
    for line in lines(text):
        rows, index = (*rows[:place], Item(new_key(rows, line), line, is_nested=is_nested), *rows[place:]), place
        place += 1
    return rows, index


def append(rows: Rows, text: str) -> Rows:
    """Add a top row at the end for each line of `text`."""
    return add(rows, _top(rows, len(rows) - 1), text)[0]


def edit(rows: Rows, index: int, text: str) -> Edited:
    """Replace a row's text. Further lines become rows of their own, with the same sources."""
    first, *further = lines(text) or [rows[index].text]
    row, end = rows[index], _span(rows, index)[1]
    rows = (*rows[:index], row._replace(text=first), *rows[index + 1 :])
    for line in reversed(further):
        rows = (*rows[:end], row._replace(key=new_key(rows, line), text=line), *rows[end:])
    return rows, index


def delete(rows: Rows, index: int) -> Edited:
    start, end = _span(rows, index)
    rows = rows[:start] + rows[end:]
    return rows, max(min(start, len(rows) - 1), 0)


def broken(text: str) -> str:
    """Break `text` into two lines, at the most likely place."""
    return next((parted for mark in _BREAKS if (parted := re.sub(mark, "\n", text, count=1)) != text), text)


def split(rows: Rows, index: int) -> Edited:
    """Start a new group at a nested row. On a top row, split its nested rows in half."""
    start, end = group_span(rows, index)
    index = index if index > start + 1 else start + 2 if index > start else (start + 1 + end) // 2
    if not start + 1 < index < end:
        return rows, start
    top, kept, parted = rows[start], rows[start + 1 : index], rows[index:end]
    was_merged = top.text.startswith(f"{kept[0].text}{_JOINER}")
    first = _regrouped(top, kept) if was_merged else (top, *kept)
    second = _regrouped(Item(new_key(rows, parted[0].text), "", top.tag), parted if was_merged else parted[:1])
    second = second if was_merged or len(parted) == 1 else (second[0], *parted)
    return (*rows[:start], *first, *second, *rows[end:]), start + len(first)


def split_or_break(rows: Rows, index: int) -> Edited:
    """Split between nested rows where there are some, and otherwise within the text."""
    edited = split(rows, index)
    return edited if edited[0] != rows else edit(rows, index, broken(rows[index].text))


def merge(rows: Rows, index: int) -> Edited:
    """Merge the row, with its nested rows, into the one above it at its level."""
    if not index or (rows[index].is_nested and not rows[index - 1].is_nested):
        return rows, index
    if rows[index].is_nested:
        return join(rows, index)
    start, end = _top(rows, index - 1), _span(rows, index)[1]
    upper, lower = rows[start:index], rows[index:end]
    top = upper[0]._replace(text=joined(upper[0].text, lower[0].text))
    members = [row for group in (upper, lower) for row in _members(group)]
    return (*rows[:start], top, *members, *rows[end:]), start


def join(rows: Rows, index: int) -> Edited:
    """Join the row's text to that of the row above."""
    if not index:
        return rows, index
    upper, lower = rows[index - 1 : index + 1]
    row = upper._replace(text=joined(upper.text, lower.text), sources=(*upper.sources, *lower.sources))
    return (*rows[: index - 1], row, *rows[index + 1 :]), index - 1


def move(rows: Rows, index: int, step: int) -> Edited:
    """Move a top row with its nested ones. A nested row moves alone, and can cross into the next group."""
    start, end = _span(rows, index)
    if rows[index].is_nested:
        place = index + step if 0 < index + step < len(rows) else index
    elif step < 0:
        place = _top(rows, start - 1) if start else start
    else:
        place = start + (_span(rows, end)[1] - end if end < len(rows) else 0)
    rest = rows[:start] + rows[end:]
    if rows[index].is_nested and place != index and not rows[place].is_nested and _is_alone(rows, place - (step < 0)):
        [own] = _members((rest[place - 1],))  # or its text would be a mere title
        rest, place = (*rest[:place], own._replace(key=new_key(rows, own.text)), *rest[place:]), place + 1
    return (*rest[:place], *rows[start:end], *rest[place:]), place


def _untagged(text: str, tags: Sequence[str]) -> tuple[str, str]:
    """Split `title [tag]` into the title and the tag, which is empty unless it is one of `tags`."""
    tagged = re.fullmatch(r"(.*\S)\s*+\[(\w+)\]", text)
    return (tagged[1], tagged[2]) if tagged and tagged[2] in tags else (text, "")


def from_rows(question: Question, given: Sequence[tuple[str, Sequence[str]]]) -> Rows:
    """Make rows of a file's `title [tag]` entries and their nested texts. A known text stands for its row."""
    known = question.known_rows
    by_text: dict[str, Rows] = {
        row.text.casefold(): (row._replace(key=f"{row.key}-top"),) for row in known if row.is_nested
    }
    by_text |= {group[0].text.casefold(): group for group in groups(known)}
    rows: Rows = ()
    for title, nested in given:
        title, tag = _untagged(title, question.tags)
        top, *members = by_text.pop(title.casefold(), None) or (Item(new_key((*known, *rows), title), str(title)),)
        rows += (top._replace(is_nested=False, tag=tag or top.tag), *(() if nested else members))
        for text in nested:
            group = by_text.get(text.casefold()) or (Item(new_key((*known, *rows), text), str(text)),)
            rows += _members(group)
    keyed: dict[str, Item] = {}
    for place, row in enumerate(rows):
        key = f"{row.key}-{place}" if row.key in keyed else row.key  # of two rows with one key, a flow keeps one
        keyed[key] = row._replace(key=key)
    return tuple(keyed.values())


def _members(group: Rows) -> Rows:
    """Return a group's content as nested rows, each with its sources."""
    top = group[0]
    rows = group[1:] or (top._replace(key=f"{top.key}-text"),)
    return tuple(row._replace(is_nested=True, tag="", sources=row.sources or top.sources) for row in rows)


def _regrouped(top: Item, members: Rows) -> Rows:
    """Make a group that is named after its members. A lone member becomes the top row itself."""
    sources = tuple(dict.fromkeys(source for row in members for source in row.sources))
    top = top._replace(text=joined(*(row.text for row in members)), sources=sources)
    return (top, *members) if len(members) > 1 else (top,)


def joined(*texts: str) -> str:
    """Join texts into one title."""
    return _JOINER.join([*(text.removesuffix(".") for text in texts[:-1]), texts[-1]])


def _is_alone(rows: Rows, index: int) -> bool:
    return not rows[index].is_nested and _span(rows, index) == (index, index + 1)


def _top(rows: Rows, index: int) -> int:
    return next((place for place in range(index, 0, -1) if not rows[place].is_nested), 0)


def _span(rows: Rows, index: int) -> tuple[int, int]:
    if rows[index].is_nested:
        return index, index + 1
    return index, next((place for place in range(index + 1, len(rows)) if not rows[place].is_nested), len(rows))


def new_key(rows: Sequence[Item], text: str) -> str:
    """Make a key from the row's first text. A mere count would give it the key and the answers of a removed row."""
    taken, first = {row.key for row in rows}, zlib.crc32(text.encode(errors="replace"))
    return next(key for number in count(first) if (key := f"new-{number:x}") not in taken)
