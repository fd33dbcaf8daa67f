"""Helps the checks to word their ids, quotes and questions."""

import re
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

from groundrules.model.gate import Effect, GateOption, Quote
from groundrules.model.request import Statement
from groundrules.text.display import listing
from groundrules.text.words import headline

MAX_QUOTES = 8

_SLUG_LENGTH = 32
_WIDTH = 44
SEND_BACK = GateOption("hold", "Send the request back to its author", Effect.HOLDS)
MAX_APART = 3
Item = TypeVar("Item")


def finding_id(rule: str, subjects: Iterable[str]) -> str:
    """Make an id that differs with the subjects, so that settling one fault does not hide the next."""
    ordered = sorted(set(subjects))
    slug = re.sub(r"[^a-z\d]+", "-", ordered[0].lower()).strip("-")
    if len(ordered) == 1 and ordered[0].isascii() and 0 < len(slug) <= _SLUG_LENGTH:
        return f"{rule}-{slug}"
    return f"{rule}-{zlib.crc32(ascii(ordered).encode()):08x}"


def few(names: Iterable[str], width: int = _WIDTH) -> str:
    """Write `a and b`, or `a and 7 more` where they do not all fit."""
    found = list(dict.fromkeys(names))
    if len(whole := listing(found)) <= width:
        return whole
    tail = found[0][-width:]
    first = tail if tail == found[0] else f"…{tail[max(0, tail.find('/')) :]}"
    return f"{first} and {len(found) - 1} more" if len(found) > 1 else first


def amend(how: str, key: str = "amend") -> GateOption:
    return GateOption(key, f"Revise it first: {how}", Effect.HOLDS)


def in_quotes(text: str, width: int = 48) -> str:
    return f'"{headline(text, width)}"'


def quote(statement: Statement) -> Quote:
    text = statement.text
    return Quote(statement.citation, text if len(text) <= 200 else f"{text[:200].rsplit(' ', 1)[0]}…")


def quotes(statements: Sequence[Statement]) -> tuple[Quote, ...]:
    return tuple(map(quote, statements[:3]))


def by_subject(rule: str, items: Iterable[Item], subject: Callable[[Item], str]) -> Iterator[tuple[str, list[Item]]]:
    """Group items into findings, each with its id: the first few subjects by themselves, the rest together."""
    groups: dict[str, list[Item]] = {}
    for item in items:
        groups.setdefault(subject(item).lower(), []).append(item)
    subjects, taken = list(groups), set()
    for batch in filter(None, [*([each] for each in subjects[:MAX_APART]), subjects[MAX_APART:]]):
        name = finding_id(rule, batch if len(batch) > 1 else [_short(batch[0])])
        if name in taken:
            name += f"-{zlib.crc32(ascii(batch).encode()):08x}"
        taken.add(name)
        yield name, [item for each in batch for item in groups[each]]


def _short(subject: str) -> str:
    """Cut a sentence to its first words."""
    return " ".join(subject.split()[:4])
