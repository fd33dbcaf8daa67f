"""Finds what the author of a document has struck out or marked as rejected."""

import re

from groundrules.flows.start.extraction.headings import is_column, is_label
from groundrules.text.code_spans import code_hidden
from groundrules.text.patterns import lazy

_MARK = r"(?:~~(?!~)|</?(?:del|s|strike)>)"
_STRUCK = rf"{_MARK}(?P<words>(?:(?!{_MARK}|\n\n)[^|]){{1,1000}}+){_MARK}"
_ID = r"[A-Z]{1,6}[-.]?\d[\d.]{0,6}"
_MARKS = lazy(_MARK)
# Words that follow with no mark between replace the struck ones: "~~Weekly~~ Daily digest".
_STRUCK_LINE = lazy(
    rf"(?m)^[ \t#*+_\d.)-]{{0,40}}+(?:\[[ xX]\] )?\**+(?:{_ID}[*:.) ]{{1,5}}+)?"
    rf"(?:{_MARK}\**{_ID}[*:]*{_MARK}|{_STRUCK}[*_]*+[ \t]*+(?![\w→]|[-=]>|`)).*"
)
_STRUCK_CELL = lazy(rf"[*_ ]*+{_STRUCK}[*_ ]*+(?![\w→`]|[-=]>).*")
_TAG = lazy(r"^\[([^\[\]]{1,80})\]|[(\[]([^()\[\]]{1,80})[)\]]\W{0,3}$| [-–—] ([^-–—]{1,30})$")


def unstruck(text: str) -> tuple[str, set[int]]:
    """Return the text without the marks of wholly struck lines and rows, and the numbers of those lines."""
    if not _MARKS.search(text):
        return text, set()
    lines = text.split("\n")
    struck = [range(at, at + 1) for at, line in enumerate(lines) if "|" in line and _is_struck_row(line)]
    at = offset = 0
    for match in _STRUCK_LINE.finditer(text):
        at, offset = at + text.count("\n", offset, match.start()), match.start()
        struck.append(range(at, at + match[0].count("\n") + 1))
    for at in (at for span in struck for at in span):
        lines[at] = _MARKS.sub("", lines[at])
    return "\n".join(lines), {span.start + 1 for span in struck}


def _is_struck_row(line: str) -> bool:
    """Go by the first and the longest cell. A struck priority or date has only been changed."""
    cells = [cell.strip() for cell in code_hidden(line).strip(" |\r").split("|")]
    longest = max(cells, key=lambda cell: len(_MARKS.sub("", cell)))
    is_id = re.fullmatch(rf"\d+|{_ID}", cells[0])
    return any(map(_STRUCK_CELL.fullmatch, [*cells[: 2 if is_id else 1], longest]))


def is_rejected(text: str, columns: tuple[tuple[str, str], ...], *, has_id: bool) -> bool:
    """Tell whether a row's status or an item's tag, as in `Late fees (rejected)`, is one that ends it."""
    if columns:
        said = [cell for name, cell in columns[1:] if has_id or is_column("priority", name)]
    else:
        said = ["".join(tag) for tag in _TAG.findall(text) if "," not in "".join(tag)]
    return any(is_label("rejected", each) for each in said)
