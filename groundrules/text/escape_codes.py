"""Removes the escape codes that a terminal would have acted on."""

from groundrules.text.display import visible
from groundrules.text.patterns import lazy

_CODE = lazy(
    r"(?:\x1b\[|\x9b)[0-?]*+[ -/]*+[@-~]"  # colours and cursor moves
    r"|(?:\x1b[\]PX^_]|\x9d)[^\x07\x1b\x9c\x9d\n]*+(?:\x07|\x1b\\|\x9c)"  # titles and the addresses of links
    r"|\x1b(?:[()*+][0-~]|[78=>cM])|[\x07\x0e\x0f]"  # character sets, saved places and the bell
)


def without_escape_codes(text: str) -> str:
    """Drop the codes for colours, cursor moves and titles, and spell out other control characters."""
    return visible(_CODE.sub("", text))
