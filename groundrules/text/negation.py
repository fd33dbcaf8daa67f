"""The English words that negate or forbid. The constants are pieces for larger patterns, and capture nothing."""

from groundrules.text.patterns import lazy

NOT = r"(?:not|never|cannot|\w{1,6}n['’]t)"
DO_NOT = r"(?:do not|don['’]t|never|avoid)"
INSTEAD_OF = r"(?:instead of|rather than)"
NEGATION = rf"(?:{NOT}|no|nor|neither|without|avoid|{INSTEAD_OF})"

_ANYWHERE = lazy(rf"(?i)\b{NEGATION}\b")
_AT_THE_END = lazy(rf"(?i)\b{NEGATION}\b[^.,;]{{0,30}}$")
_AT_THE_START = lazy(rf"(?i)\W*(?:please )?(?:{DO_NOT}|no)\b")


def has_negation(text: str) -> bool:
    """Tell whether any word of the text negates."""
    return bool(_ANYWHERE.search(text))


def negates_next(before: str) -> bool:
    """Tell whether the text ends in a clause that negates what follows, as "we will not use " does."""
    return bool(_AT_THE_END.search(before[-60:]))


def is_prohibition(text: str) -> bool:
    """Tell whether the text opens with "Do not", "Never", "Avoid" or "No"."""
    return bool(_AT_THE_START.match(text))
