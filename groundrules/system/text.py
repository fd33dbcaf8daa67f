"""Bytes to text, and text that is safe to show."""

import json
import re

from groundrules.system.errors import FileError

# Controls, lone surrogates, and the invisible marks that reorder or hide what a line says.
_HIDDEN = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u200b\u2028-\u202e\u2066-\u2069\ud800-\udfff\U000e0000-\U000e007f]")


def encoding_of(data: bytes) -> str:
    return json.detect_encoding(data)


def decode(data: bytes, path: str, encoding: str | None = None) -> str:
    """The text of a file; without `encoding`, UTF-8 unless a byte-order mark says otherwise."""
    try:
        return data.decode(encoding or encoding_of(data))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise FileError(path, line, f"not UTF-8 text (byte 0x{data[error.start]:02x}); save it as UTF-8") from None


def split_lines(text: str) -> list[str]:
    """Lines as editors and git count them: `str.splitlines` also breaks at form feeds and U+2028."""
    return [line.removesuffix("\r") for line in lines_with_ends(text, keep=False)]


def lines_with_ends(text: str, keep: bool = True) -> list[str]:
    *whole, rest = text.split("\n")
    lines = [f"{line}\n" for line in whole] if keep else whole
    return [*lines, rest] if rest else lines


def visible(text: str) -> str:
    """Spell out control characters, so that a file's text cannot steer the terminal or disguise a diff."""
    return _HIDDEN.sub(lambda match: match[0].encode("unicode_escape").decode(), text)


def listing(items: list[str], last: str = "and") -> str:
    """`a`, `a and b`, `a, b and c`."""
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
