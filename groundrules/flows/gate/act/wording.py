"""Naming several things in one id or one short question."""

import re
import zlib
from collections.abc import Iterable

from groundrules.model.gate import Effect, GateOption
from groundrules.text.display import listing

MAX_QUOTES = 8

_SLUG_LENGTH = 32
_WIDTH = 44


def finding_id(rule: str, subjects: Iterable[str]) -> str:
    """Other subjects give another id, so that settling one fault does not hide the next of its kind."""
    ordered = sorted(set(subjects))
    slug = re.sub(r"[^a-z\d]+", "-", ordered[0].lower()).strip("-")
    if len(ordered) == 1 and ordered[0].isascii() and 0 < len(slug) <= _SLUG_LENGTH:
        return f"{rule}-{slug}"
    return f"{rule}-{zlib.crc32(ascii(ordered).encode()):08x}"


def few(names: Iterable[str], width: int = _WIDTH) -> str:
    """`a and b`, or `a and 7 more` where they do not all fit."""
    found = list(dict.fromkeys(names))
    if len(whole := listing(found)) <= width:
        return whole
    tail = found[0][-width:]
    first = tail if tail == found[0] else f"…{tail[max(0, tail.find('/')) :]}"
    return f"{first} and {len(found) - 1} more" if len(found) > 1 else first


def amend(how: str, key: str = "amend") -> GateOption:
    return GateOption(key, f"Revise it first: {how}", Effect.HOLDS)
