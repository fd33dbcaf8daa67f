"""One concern to a subject, so that an answer settles nothing unseen."""

import re
import zlib
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from groundrules.flows.gate.act.wording import finding_id

MAX_APART = 3

Item = TypeVar("Item")


def apart(rule: str, items: Iterable[Item], subject: Callable[[Item], str]) -> Iterator[tuple[str, list[Item]]]:
    """The id and the items of each concern: the first few subjects by themselves, the rest together."""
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


def exchanged(text: str, wrong: str, right: str) -> str:
    return re.sub(rf"(?<![\w-]){re.escape(wrong)}(?![\w-])", lambda _: right, text)


def _short(subject: str) -> str:
    """A sentence goes by its first words."""
    return " ".join(subject.split()[:4])
