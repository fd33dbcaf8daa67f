"""Turns bytes into text and lines, and back."""

import codecs
import json
import re
import unicodedata

from groundrules.system.errors import FileError
from groundrules.text.conflicts import refuse_conflict


def encoding_of(data: bytes) -> str:
    return json.detect_encoding(data)


def exact_encoding_of(data: bytes) -> str:
    """Return the codec that leaves a byte-order mark in the text, so that the text encodes to the same bytes."""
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
    """Decode bytes that may be cut off, or no text at all. Never write the result back."""
    return data.decode(encoding_of(data), "replace")


def encode(text: str, like: bytes | None = None) -> bytes:
    """Encode the text as the file that it replaces is encoded, with that file's byte-order mark."""
    encoding = exact_encoding_of(like or b"")
    mark = "\ufeff" if (like or b"").startswith("\ufeff".encode(encoding)) else ""
    return (mark + text.removeprefix(mark)).encode(encoding, "replace")


def split_lines(text: str) -> list[str]:
    """Split lines as editors and git do. `str.splitlines` also breaks at form feeds and U+2028."""
    return [line.removesuffix("\r") for line in lines_with_ends(text, keep=False)]


def lines_with_ends(text: str, keep: bool = True) -> list[str]:
    *whole, rest = text.split("\n")
    lines = [f"{line}\n" for line in whole] if keep else whole
    return [*lines, rest] if rest else lines


def evened(line: str) -> str:
    """Even out what an editor changes unseen: trailing blanks, a tab between words, and how accents are saved."""
    return re.sub(r"(?<=\S)\t", " ", unicodedata.normalize("NFC", line.rstrip(" \t")))
