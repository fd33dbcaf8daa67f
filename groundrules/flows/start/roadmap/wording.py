"""Looks up our own wording, and escapes and joins the user's text for Markdown."""

from collections.abc import Sequence
from typing import Any

from groundrules.evidence.technologies import stack_spans
from groundrules.flows.start import tables
from groundrules.system.resources import packaged
from groundrules.text.markdown import inert, literal
from groundrules.text.patterns import lazy

_HEADING_END = lazy(r"(?<!\S)(?=#{1,7}$)")
_PLAIN_WORD = lazy(r"A|[A-Z][a-z'’/-]+[,:;]?")  # not C#, S3 or Node.js
_RENAMED = lazy(r"(?m)^(#{2,3}) .{1,400} <!-- ([\w ']{1,40}) -->(?=\r?$)")
_LIST_MARK = lazy(r"^(\d{1,9}(?=[.)](?: |$))|(?=[-+*](?: |$)))")


def template(part: str) -> Any:
    return packaged("templates", "planning.yaml")[part]


def renamed(heading: str, ours: str) -> str:
    """Keep our heading in a comment after a team's, so that later runs find the section."""
    return heading if heading == ours else f"{heading} <!-- {ours.partition(' ')[2]} -->"


def with_our_headings(project_md: str) -> str:
    return _RENAMED.sub(r"\1 \2", project_md)


def one_line(text: str) -> str:
    return " ".join(text.split())


def inline(text: str) -> str:
    """Put the text on one line, with nothing that would be read as a tag or as the end of a heading."""
    return _HEADING_END.sub(r"\\", literal(one_line(text)))


def leading(text: str) -> str:
    """Escape the text for the start of a line or of a list item."""
    return _LIST_MARK.sub(r"\1\\", inert(inline(text)))


def row(cells: Sequence[object]) -> str:
    return "| " + " | ".join(inline(str(cell)).replace("|", "\\|") for cell in cells) + " |"


def capital(text: str) -> str:
    """Capitalise the first word, unless it is a name such as `iOS` or `main.py`."""
    first = text.partition(" ")[0].replace("-", "").rstrip(",:")
    return text[0].upper() + text[1:] if first.isalpha() and first.islower() else text


def mid_sentence(text: str) -> str:
    """Lower the first letter, unless the text opens with a name or is In Title Case."""
    first, *others = text.split(" ")
    later = [word for word in others if word[:1].isalpha() and word not in tables.words("connectives", "names")]
    is_title = bool(later) and all(word[0].isupper() for word in later) and later[-1].istitle()
    is_name = first in tables.words("names") or bool(stack_spans(first))
    return text[0].lower() + text[1:] if _PLAIN_WORD.fullmatch(first) and not (is_name or is_title) else text


def series(items: Sequence[str]) -> str:
    """Join the items as a list in a sentence. Text in another script gets no "and"."""
    if len(items) < 2 or not any(letter.isascii() and letter.isalpha() for letter in items[-1]):
        return ", ".join(items)
    if any("," in item for item in items):
        return "; ".join(items)
    last_joint = ", and " if any(" and " in item for item in items) else " and "
    return ", ".join(items[:-1]) + last_joint + items[-1]
