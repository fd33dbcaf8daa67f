"""Finds what the author has not written yet: their own markers, such as TBD, and the blanks of a template."""

import functools
import re
from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple

from groundrules.flows.gate.context import RepoContext
from groundrules.model.evidence import Citation
from groundrules.model.request import Request
from groundrules.request import sections
from groundrules.request.blocks import is_empty, layout
from groundrules.request.code import Code
from groundrules.request.inline import one_line
from groundrules.request.passages import Heading
from groundrules.request.sections import Section
from groundrules.text.code_spans import code_hidden
from groundrules.text.patterns import lazy

_TOKEN = r"(?<![\w/.@-])(?:NEEDS[ _]CLARIFICATION|TB[DCA]|tbd|T\.B\.D|TODO|FIXME)(?![\w/-]|\.\w)"
# TODO and FIXME also name things, so they count only with a note or by themselves.
_MARKER = lazy(
    rf"""\[(?:(?i:needs[ _]clarification)|{_TOKEN})[ :–—-]++(?P<asked>[^\[\]]{{1,500}}+)\]
    |{_TOKEN}(?:\(\w{{1,40}}\))?:\ (?P<note>[^()]{{1,300}}?)(?:(?<=\?)|(?=\.?$|\.\ |\)|\ \())
    |\[{_TOKEN}\](?=\W*$)|^{_TOKEN}(?=\W*$)
    |(?!\[?(?:TODO|FIXME))(?:\[{_TOKEN}\]|(?<!\[){_TOKEN})(?!\ (?:marker|comment|placeholder|label|tag|badge|string))
    |(?:^|(?<=:\ )|(?<=\ is\ )|(?<=\ are\ ))(?:(?i:to\ be\ (?:decided|determined|confirmed))(?=\W*$|[.;])|\?{{3}})""",
    re.VERBOSE,
)
_QUOTED = lazy(r"\"[^\"]{1,300}+\"|“[^”]{1,300}+”|(?<!\w)'[^']{1,80}+'(?!\w)|~~.{1,1000}?~~")
_BLANK = lazy(
    r"(?<![\w\]`/])(?:\[[^\W\d_](?:[^\[\]=]|\[[^\[\]]{1,80}+\]){2,300}+\](?![(\[:])"
    r"|<(?=[A-Z][a-z]|\w++ )[^<>='\"]{3,300}+>|\{\{[\w ]{3,80}+\}\})"
)
_TAGS = lazy(r"^(?:\[[^\[\]]{1,40}+\] ?){1,4}+(?=[\w`])")  # as in "[Feature request] Export"
_TEMPLATE = lazy(r"(?i)(?:^|/)(?:issue_templates?(?:/[^/]+|\.md)|\.specify/templates/[^/]+)$")


class Line(NamedTuple):
    """A heading, paragraph, list item or row of the request."""

    text: str
    citation: Citation
    breaks: int = 0
    section: Section | None = None
    heading: str = ""  # or its label

    @property
    def places(self) -> list[Citation]:
        path, first = self.citation
        return [Citation(path, (first or 0) + at) for at in range(self.breaks + 1)]


class Marker(NamedTuple):
    line: Line
    text: str  # as the author wrote it, with its note
    note: str
    before: str  # the words of its line that lead up to it


def markers(request: Request) -> list[Marker]:
    """List the markers in prose. In a request about such markers, only one that has a note counts."""
    quoted = (match[0] for line in _lines(request) for match in _QUOTED.finditer(line.text.replace("`", '"')))
    titles = (each.text.rstrip(".") for each in request.statements if each.is_title and request.is_heading(each))
    subjects = {token for text in quoted if text[0] != "~" for token in re.findall(_TOKEN, text)}
    subjects |= {token for text in titles for token in re.findall(rf"(?<=\w )\[?({_TOKEN})\]? \w", text)}
    found = []
    for place, line in enumerate(_lines(request)):
        for match in _MARKER.finditer(_prose(line.text)):
            group = next((name for name, words in match.groupdict().items() if words), "")
            text, note = line.text[slice(*match.span())], line.text[slice(*match.span(group))] if group else ""
            is_label = group == "note" and not (place or match.start())  # "TODO: add an export"
            if not is_label and (note or not any(token in text for token in subjects)):
                found.append(Marker(line, text, note, line.text[: match.start()]))
    return found


def blanks(request: Request) -> list[Line]:
    """List the lines that are a template's blanks. Brackets have other uses, so a doubtful one needs company."""
    texts = {line: _TAGS.sub("", _MARKER.sub("", _prose(line.text))) for line in _lines(request)}
    found = {line: matches for line, text in texts.items() if (matches := list(_BLANK.finditer(text)))}
    mostly = [line for line, matches in found.items() if 3 * sum(len(each[0]) for each in matches) > len(texts[line])]
    if 4 * len(mostly) >= len(texts) and (len(mostly) > 1 or sum(len(found[line]) for line in mostly) > 2):
        return list(found)
    return [line for line, matches in found.items() if any(map(_is_surely_blank, matches))]


def is_untouched(request: Request, repo_context: RepoContext) -> bool:
    """Tell whether each of the request's sentences stands in one of the repository's own templates."""
    paths = (path for path in repo_context.tree.files if "template" in path.lower() and _TEMPLATE.search(path))
    templates = (_letters(repo_context.text(path)) for path in paths)
    return any(all(_letters(each.text) in template for each in request.statements) for template in templates)


def _letters(text: str) -> str:
    return re.sub(r"[\W_]+", "", text)


def _is_surely_blank(match: re.Match[str]) -> bool:
    """Tell whether a phrase in brackets is all that its line says, or gives an example of what to write."""
    is_alone = not match.string[match.end() :].strip(". ") and match.string[: match.start()].strip()[-1:] in ("", ":")
    return " " in match[0] and (is_alone or ", e.g." in match[0])


def _prose(text: str) -> str:
    """Hide code, quotations and struck-out words. The text keeps its length."""
    return _QUOTED.sub(lambda match: f"`{'x' * (len(match[0]) - 2)}`", code_hidden(text))


@functools.lru_cache(maxsize=2)
def _lines(request: Request) -> tuple[Line, ...]:
    """List what is still to be done. The statements will not do, since they have lost their markers and blanks."""
    plans = {source.name for source in request.sources if source.name.endswith((".yaml", ".yml"))}
    said = (each for each in request.statements if each.citation.path in plans)
    own = (line for source in request.sources if source.name not in plans for line in _read(*source))
    return (*own, *(Line(each.text, each.citation) for each in said))


def _read(name: str, text: str) -> Iterator[Line]:
    section, heading = None, ""
    for block, following in zip_longest(blocks := layout(text).blocks, blocks[1:]):
        if isinstance(block, Heading) and re.fullmatch(_TOKEN, block.text):
            if block.text != "TODO" or is_empty(block, following):  # or else it heads a list of tasks
                yield Line(block.text, Citation(name, block.line), 0, section, heading)
        elif isinstance(block, Heading):
            section, heading = sections.suggested(block.text), block.text
            if not sections.named(block.text) and section is not Section.NON_GOAL:
                yield Line(block.text, Citation(name, block.line))
        elif not (isinstance(block, Code) or block.is_ticked or (block.section or section) is Section.NON_GOAL):
            place, breaks = Citation(name, block.line), block.text.count("\n")
            words = f"{block.label}: {block.text}" if re.fullmatch(_TOKEN, block.label) else block.text
            yield Line(one_line(words), place, breaks, block.section or section, block.label or heading)
