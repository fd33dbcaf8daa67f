"""Bytes to text and back, and text that is safe to show."""

import codecs
import json
import re
import unicodedata

from groundrules.system.conflicts import refuse_conflict
from groundrules.system.errors import FileError
from groundrules.system.masking import masked

# Controls, lone surrogates, and the invisible marks that reorder or hide what a line says.
_HIDDEN = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u061c\u200b\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff\U000e0000-\U000e007f]"
)


def encoding_of(data: bytes) -> str:
    return json.detect_encoding(data)


def exact_encoding_of(data: bytes) -> str:
    """The codec that leaves a byte-order mark in the text, so that the text encodes to the same bytes."""
    encoding = encoding_of(data).removesuffix("-sig")
    if encoding in ("utf-16", "utf-32"):
        return f"{encoding}-{'le' if data.startswith(codecs.BOM_LE) else 'be'}"
    return encoding


def decode(data: bytes, path: str, encoding: str | None = None) -> str:
    """Return a file's text, as UTF-8 unless `encoding` or a byte-order mark says otherwise. A conflict is refused."""
    try:
        text = data.decode(encoding or encoding_of(data))
    except UnicodeDecodeError as error:
        line = error.object[: error.start].decode(error.encoding).count("\n") + 1
        expected, byte = error.encoding[:6].upper(), error.object[error.start]
        raise FileError(path, line, f"not {expected} text (byte 0x{byte:02x}); save it as UTF-8") from None
    refuse_conflict(text, path)
    return text


def skim(data: bytes) -> str:
    """For looking through, never for writing back: the bytes may be cut off, or no text at all."""
    return data.decode(encoding_of(data), "replace")


def encode(text: str, like: bytes | None = None) -> bytes:
    """In the encoding of the file that it replaces, with that file's byte-order mark."""
    encoding = exact_encoding_of(like or b"")
    mark = "\ufeff" * (like or b"").startswith("\ufeff".encode(encoding))
    return (mark + text.removeprefix(mark)).encode(encoding, "replace")


def split_lines(text: str) -> list[str]:
    """Lines as editors and git count them: `str.splitlines` also breaks at form feeds and U+2028."""
    return [line.removesuffix("\r") for line in lines_with_ends(text, keep=False)]


def lines_with_ends(text: str, keep: bool = True) -> list[str]:
    *whole, rest = text.split("\n")
    lines = [f"{line}\n" for line in whole] if keep else whole
    return [*lines, rest] if rest else lines


def evened(line: str) -> str:
    """Without what an editor changes unseen: blanks at the end, a tab between words, the way that accents are saved."""
    return re.sub(r"(?<=\S)\t", " ", unicodedata.normalize("NFC", line.rstrip(" \t")))


def visible(text: str) -> str:
    """Make text safe to show: mask its secrets, and spell out what could steer the terminal or disguise a diff."""
    return _HIDDEN.sub(lambda match: match[0].encode("unicode_escape").decode(), masked(text))


def one_line(name: str) -> str:
    """A file's name, which may hold a line break that would pass for a line of ours."""
    return visible(name).replace("\n", "\\n").replace("\t", "\\t")


def listing(items: list[str], last: str = "and") -> str:
    """`a`, `a and b`, `a, b and c`."""
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
