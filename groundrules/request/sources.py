"""From the bytes of a file to a source."""

import unicodedata

from groundrules.model.request import Source
from groundrules.system.errors import FileError
from groundrules.system.text import decode, skim

MAX_BYTES = 4 * 1024 * 1024


def source(data: bytes, name: str) -> Source:
    if len(data) > MAX_BYTES:
        raise FileError(name, None, f"larger than {MAX_BYTES >> 20} MB; give only the part that describes the work")
    if data.startswith(b"%PDF-") or "\0" in skim(data):
        raise FileError(name, None, "a binary file; give the request as plain text or Markdown")
    # An accent saved apart from its letter would end the word, and Markdown takes no no-break space after `#` or `-`.
    text = unicodedata.normalize("NFC", decode(data, name)).replace("\xa0", " ")
    return Source(name, text if "\n" in text else text.replace("\r", "\n"))
