"""Our own words, and people's text made safe to stand among them."""

from collections.abc import Sequence
from typing import Any

from groundrules.flows.start.roadmap.lexicon import BREAKS, NAMES, NOUN_ENDS
from groundrules.system.resources import packaged
from groundrules.text.markdown import inert, literal
from groundrules.text.patterns import lazy

_HEADING_END = lazy(r"(?<!\S)(?=#{1,7}$)")
_PLAIN_WORD = lazy(r"A|[^\W\d_](?:[^\W\d_]|['’/-])+[,:;]?")  # not C#, S3, R or Node.js
_RENAMED = lazy(r"(?m)^(#{2,3}) .{1,400} <!-- ([\w ']{1,40}) -->(?=\r?$)")
_LIST_MARK = lazy(r"^(\d{1,9}(?=[.)](?: |$))|(?=[-+*](?: |$)))")


def template(part: str) -> Any:
    return packaged("templates", "planning.yaml")[part]


def renamed(heading: str, ours: str) -> str:
    """A team's heading keeps ours in a comment, by which later runs find the section."""
    return heading if heading == ours else f"{heading} <!-- {ours.partition(' ')[2]} -->"


def with_our_headings(project_md: str) -> str:
    return _RENAMED.sub(r"\1 \2", project_md)


def one_line(text: str) -> str:
    return " ".join(text.split())


def inline(text: str) -> str:
    """On one line, with nothing that would be read as a tag or as the end of a heading."""
    return _HEADING_END.sub(r"\\", literal(one_line(text)))


def leading(text: str) -> str:
    """For the start of a line or of a list item."""
    return _LIST_MARK.sub(r"\1\\", inert(inline(text)))


def row(cells: Sequence[object]) -> str:
    return "| " + " | ".join(inline(str(cell)).replace("|", "\\|") for cell in cells) + " |"


def capital(text: str) -> str:
    """Names such as `iOS` and `main.py` stay as they are."""
    first = text.partition(" ")[0].replace("-", "").rstrip(",:")
    return text[0].upper() + text[1:] if first.isalpha() and first.islower() else text


def small(text: str) -> str:
    """For the middle of a sentence. Words In Title Case may be a name, and stay."""
    first, *others = text.split(" ")
    later = [word for word in others if word[:1].isalpha() and word not in BREAKS]
    is_title = bool(later) and all(word[0].isupper() for word in later) and later[-1].istitle()
    is_name = not _PLAIN_WORD.fullmatch(first) or first[1:] != first[1:].lower() or first in NAMES
    stays = is_name or (is_title and later[-1] not in NAMES and first not in ("A", "An", "The"))
    return text if stays else text[:1].lower() + text[1:]


def unshouted(text: str) -> str:
    """A TITLE IN CAPITALS, as a name. Short words may be acronyms."""
    if not text.isupper() or " " not in text or max(map(len, text.split())) < 6:
        return text
    words = (
        word if len(word) < 4 and word.lower() not in BREAKS | NOUN_ENDS else word.lower() for word in text.split(" ")
    )
    return " ".join(words)


def series(items: Sequence[str]) -> str:
    if len(items) < 2 or not any(letter.isascii() and letter.isalpha() for letter in items[-1]):
        return ", ".join(items)
    if any("," in item for item in items):
        return f"{'; '.join(items[:-1])}; and {items[-1]}"
    return f"{', '.join(items[:-1])}{',' * any(' and ' in item for item in items)} and {items[-1]}"
