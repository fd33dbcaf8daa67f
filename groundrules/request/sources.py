"""Turns the bytes of a file into a source."""

from groundrules.model.request import Source
from groundrules.request import formats, github, sizes
from groundrules.request.cleaning import cleaned
from groundrules.system.errors import FileError
from groundrules.text.encoding import decode, skim

MAX_BYTES = 4 * 1024 * 1024


def source(data: bytes, name: str) -> Source:
    """Decode and clean a file.

    Raise an error that says what to do if it is too large or cannot be read as a request.
    """
    formats.refuse_binary(data, name)
    skimmed = skim(data)  # a format is named whatever its encoding
    if len(data) > MAX_BYTES:
        raise FileError(name, None, f"larger than {MAX_BYTES >> 20} MB; give only the part that describes the work")
    formats.refuse_markup(Source(name, skimmed))
    if "\0" in skimmed:
        raise FileError(name, None, "a binary file; give the request as plain text or Markdown")
    found = Source(name, decode(data, name))
    # In YAML and JSON a backslash is not Markdown's, so these stay as they are.
    if formats.is_plan(found):
        return found
    issues = github.issues(found)
    texts = [issue.source.text for issue in issues] or [found.text]
    sizes.refuse_many_lines(texts, name)
    texts = [*map(cleaned, texts)]
    sizes.refuse_much_prose(texts, name)
    return found if issues else Source(name, texts[0])
