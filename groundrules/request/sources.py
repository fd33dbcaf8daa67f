"""From the bytes of a file to a source."""

from groundrules.model.request import Source
from groundrules.system.errors import FileError
from groundrules.system.text import decode

MAX_BYTES = 4 * 1024 * 1024

_WIDE_MARKS = (b"\xff\xfe", b"\xfe\xff", b"\0\0\xfe\xff")  # UTF-16 and UTF-32 text is full of zero bytes


def source(data: bytes, name: str) -> Source:
    if len(data) > MAX_BYTES:
        raise FileError(name, None, f"larger than {MAX_BYTES >> 20} MB; give only the part that describes the work")
    if data.startswith(b"%PDF-") or (b"\0" in data and not data.startswith(_WIDE_MARKS)):
        raise FileError(name, None, "a binary file; give the request as plain text or Markdown")
    return Source(name, decode(data, name))
