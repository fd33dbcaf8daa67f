"""Edits a list in line mode. The rows are numbered, and each edit is a word and a number."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from groundrules.interview import lists
from groundrules.interview.shapes import RowList
from groundrules.model.interview import Answer
from groundrules.plain import console
from groundrules.text.patterns import lazy

_EDIT = lazy(r"(edit|delete|split|merge|up|down) +(\d+)(?: ++(.+))?")
_USAGE = "add TEXT, edit N TEXT, delete N, split N, merge N, up N, down N, undo. An empty line takes the list."


def edit_list(shape: RowList, opening: Answer | None, command: Callable[[str], str]) -> Answer | str:
    """Return the edited list, or the name of a command."""
    return edit_rows(shape, opening, command, _USAGE, partial(_edited, shape), lambda _, rows: _shown(rows))


def edit_rows(
    shape: RowList,
    opening: Answer | None,
    command: Callable[[str], str],
    usage: str,
    edited: Callable[[lists.Rows, str], lists.Rows],
    shown: Callable[[lists.Rows, lists.Rows], Iterable[str]],
) -> Answer | str:
    """Take edits until a line is empty or names a command. A command is refused after an edit, which it would lose.

    `edited` applies a line to the rows, and `shown` says what to print, given the rows before and after.
    """
    versions = [rows := shape.opening_rows(opening)]

    def understood(line: str) -> lists.Rows | str:
        if not line or (line == "s" and len(versions) == 1):
            return ""
        if name := command(line):
            if len(versions) > 1:
                take = f"Take the {shape.name} with an empty line first, or undo your edits."
                raise ValueError(usage if name == "help" else take)
            return name
        if line == "undo":
            versions[:] = versions[:-1] or [shape.first_rows]
            return versions.pop()
        return edited(versions[-1], line)

    console.say(*shown((), rows), usage)
    while not isinstance(result := console.ask(f"{shape.name}> ", understood), str):
        console.say_all(shown(rows, result))
        if result not in versions[-1:]:
            versions.append(result)
        rows = result
    return result or shape.answer(versions[-1])


def _edited(shape: RowList, rows: lists.Rows, line: str) -> lists.Rows:
    """Apply the edit that the line names. Any other line is added as a row."""
    if not (match := _EDIT.fullmatch(line)) or (match[3] and match[1] != "edit"):
        text = console.text_from(line.removeprefix("add ").strip())
        return lists.append(rows, text)
    verb, index = match[1], int(match[2]) - 1
    if not 0 <= index < len(rows):
        raise ValueError(f"There is no row {match[2]}.")
    if verb == "edit":
        return lists.edit(rows, index, console.text_from(match[3] or "") or console.ask("Text: ", console.text_from))[0]
    edits: dict[str, Callable[[lists.Rows, int], lists.Edited]] = {
        "delete": lists.delete,
        "split": lists.split_or_break,
        "merge": shape.merge,
        "up": partial(lists.move, step=-1),
        "down": partial(lists.move, step=1),
    }
    return edits[verb](rows, index)[0]


def _shown(rows: lists.Rows) -> Iterator[str]:
    if not rows:
        yield "  The list is empty."
    for number, row in enumerate(rows, 1):
        yield f"  {number}.    - {row.text}" if row.is_nested else f"  {number}. {row.text}"
