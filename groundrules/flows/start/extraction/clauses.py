"""Turns the numbered clauses of a specification, such as `2.1 The system shall…`, into a list."""

from groundrules.text.patterns import lazy

_NUMBER = r"\d{1,2}(?:\.\d{1,3}){1,4}"
_NUMBERS = lazy(r"(?m)^[ \t#*+-]{0,40}+(\d{1,2}(?:\.\d{1,3}){0,4})[.):*]{0,3}[ \t]")
# A word in lower case after the number is its unit: "2.5 seconds".
_CLAUSE = lazy(
    rf"(?P<bullet>[ \t]*+[-*+] )?[ \t]*+(?P<bold>\*\*)?(?P<number>{_NUMBER})[.):]?(?P<closed>\*\*)?[ \t]++"
    r"(?:[-–—] )?(?!(?!the )[a-z]+\b)(?P<text>\S.*)"
)
_BEFORE_A_DEMAND = lazy(rf"^{_NUMBER}\.? (?=(?:The|An?|As|All|Each|[A-Z][a-z]{{3,}}) .*\b(?:shall|must|should|want)\b)")
_HEADING = lazy(r"(?!.*\b(?:shall|must|should|can)\b)(?:\S+ ){0,4}\S*[^\s.:]")


def as_list(text: str) -> str:
    """Rewrite the clauses without their numbers, which would clash with the roadmap's. No line moves."""
    numbers = set(_NUMBERS.findall(text))
    items: set[str] = set()
    lines = text.split("\n")  # so that a text without clauses stays the same, and its layout is cached
    for at, line in enumerate(lines):
        if not (match := _CLAUSE.match(line)) or not _is_in_series(number := match["number"], numbers):
            continue
        words = ("**" if match["bold"] and not match["closed"] else "") + match["text"].rstrip()
        following = "".join(lines[at + 1 : at + 3]).lstrip()[:1]
        has_body = f"{number}.1" in numbers or following not in "#0123456789"
        if match["bullet"]:
            lines[at] = match["bullet"] + words
        elif words.startswith("**") and words.endswith(("**", "**:")):
            continue  # it is read as a heading already
        elif has_body and _HEADING.fullmatch(words):
            lines[at] = f"{'#' * (2 + number.count('.'))} {words}"
        else:
            depth = sum(number.rsplit(".", up)[0] in items for up in range(1, number.count(".")))
            lines[at] = f"{'   ' * depth}1. {words}"
            items.add(number)
    return "\n".join(lines)


def unnumbered(sentence: str) -> str:
    """Remove the number of a clause that has no line of its own, or no neighbour."""
    return _BEFORE_A_DEMAND.sub("", sentence)


def _is_in_series(number: str, numbers: set[str]) -> bool:
    """Tell a clause from "3.5 GB of storage" by its neighbours' numbers."""
    parent, _, last = number.rpartition(".")
    previous = parent if int(last) == 1 else f"{parent}.{int(last) - 1}"
    return not numbers.isdisjoint((previous, f"{parent}.{int(last) + 1}", f"{number}.1"))
