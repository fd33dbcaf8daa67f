"""Makes text safe to show, and words lists and counts."""

from groundrules.text.masking import masked
from groundrules.text.patterns import lazy

# Controls, lone surrogates, and the invisible marks that reorder or hide what a line says. The group matches the flags
# of England, Scotland and Wales, which are the only emoji that are spelled with tag characters, and are kept.
_HIDDEN = lazy(
    "(\U0001f3f4\U000e0067\U000e0062"
    "(?:\U000e0065\U000e006e\U000e0067|\U000e0073\U000e0063\U000e0074|\U000e0077\U000e006c\U000e0073)\U000e007f)|"
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u061c\u200b\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff\U000e0000-\U000e007f]"
)


def visible(text: str) -> str:
    """Make text safe to show: mask its secrets, and spell out what could steer the terminal or disguise a diff."""
    return _HIDDEN.sub(lambda match: match[1] or match[0].encode("unicode_escape").decode(), masked(text))


def one_line(name: str) -> str:
    """Make a file's name safe to show. A line break in it would pass for a line of ours."""
    return visible(name).replace("\n", "\\n").replace("\t", "\\t")


def listing(items: list[str], last: str = "and") -> str:
    """Join the items as `a`, `a and b`, or `a, b and c`."""
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
