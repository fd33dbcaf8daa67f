"""From the bytes of a file to a source."""

from groundrules.model.request import Source
from groundrules.request import formats, github
from groundrules.request.cleaning import cleaned
from groundrules.system.errors import FileError
from groundrules.system.text import decode, skim

MAX_BYTES = 4 * 1024 * 1024


def source(data: bytes, name: str) -> Source:
    formats.refuse_binary(data, name)
    skimmed = skim(data)  # a format is named whatever its encoding
    formats.refuse_markup(Source(name, skimmed))
    if len(data) > MAX_BYTES:
        raise FileError(name, None, f"larger than {MAX_BYTES >> 20} MB; give only the part that describes the work")
    if "\0" in skimmed:
        raise FileError(name, None, "a binary file; give the request as plain text or Markdown")
    found = Source(name, decode(data, name))
    # In YAML and JSON a backslash is not Markdown's.
    return found if formats.is_plan(found) or github.issues(found) else Source(name, cleaned(found.text))
