"""Looks up our own wording, and escapes and joins the user's text for Markdown."""

from collections.abc import Sequence
from typing import Any

from groundrules.model.kickoff import Requirement
from groundrules.system.resources import packaged
from groundrules.text.markdown import inert, literal
from groundrules.text.patterns import lazy
from groundrules.text.words import distinct, first_sentences, headline

_WORD_LENGTH = 6
_HEADING_END = lazy(r"(?<!\S)(?=#{1,7}$)")
_RENAMED = lazy(r"(?m)^(#{2,3}) .{1,400} <!-- ([\w ']{1,40}) -->(?=\r?$)")
_AFTER_LABEL = lazy(r"(?<=\w)(?:: | [–—] ).*")
_LIST_MARK = lazy(r"^(\d{1,9}(?=[.)](?: |$))|(?=[-+*](?: |$)))")


def template(part: str) -> Any:
    return packaged("templates", "planning.yaml")[part]


def with_own_words(requirement: Requirement) -> str:
    """Follow a requirement with its id and the user's own words, so that they reach every plan that is made from it."""
    text, said = with_id(requirement), "”; “".join(requirement.said)
    return str(template("as_stated").format(text=text, said=said)) if said else text


def with_id(requirement: Requirement) -> str:
    is_shown = not requirement.id or requirement.text.startswith(requirement.id)
    return requirement.text if is_shown else f"{requirement.text} ({requirement.id})"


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


def summed_up(texts: Sequence[str], width: int) -> str:
    """Quote the opening of as many of the texts as fit, and count the rest."""
    openings = (first_sentences(_AFTER_LABEL.sub("", text), width // _WORD_LENGTH) for text in texts)
    first, *others = distinct(headline(text, 2 * width) for text in openings)
    while others and len(first) + len(others[0]) < width:
        first += f"; {others.pop(0)}"
    return f"{first} (and {len(others)} more)" if others else first
