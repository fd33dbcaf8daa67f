"""Splits a document into sentences and table rows, each with its line number."""

import functools
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from groundrules.evidence import documents
from groundrules.evidence.repository import Repository
from groundrules.model.evidence import Citation
from groundrules.system.yaml import Scalar
from groundrules.text.markdown import Block, blocks, plain
from groundrules.text.patterns import lazy
from groundrules.text.sentences import sentences

LONGEST_SENTENCE = 600

_RULER = lazy(r"[\s|:-]+")
_ASCIIDOC_HEADING = lazy(r"(?m)^=+(?= \S)")
_FIELD = lazy(r"\n(?=[*_]{0,2}[A-Z][\w -]{0,24}[*_]{0,2}:)|(?<=[aA]ccepted)\n")


class Line(NamedTuple):
    text: str
    citation: Citation
    headings: tuple[str, ...]
    is_heading: bool = False
    is_listed: bool = False
    opens: bool = True  # it is the first sentence of its paragraph or item
    lead: str = ""  # for an item, the sentence that introduces its list with a colon
    cells: tuple[tuple[str, str], ...] = ()  # for a row, each under its column's name in lower case

    @property
    def heading(self) -> str:
        return self.headings[-1] if self.headings else ""


def lines(repository: Repository, path: str) -> list[Line]:
    found: list[Line] = []
    lead = ""
    plain_heading = functools.cache(plain)
    for block in _blocks(repository, path):
        headings = tuple(map(plain_heading, block.headings))
        lead = lead if block.listed else ""
        if block.kind == "heading":
            found.append(Line(plain(block.text), Citation(path, block.line), headings, is_heading=True))
        elif block.kind == "text" and _is_table(block.text):
            found += _rows(block, path, headings)
        elif block.kind == "text":
            for index, (offset, text) in enumerate(_sentences(block.text)):
                citation = Citation(path, block.line + offset)
                found.append(Line(text, citation, headings, False, block.listed, not index, "" if index else lead))
            if not block.listed and found and found[-1].text.endswith(":"):
                lead = found[-1].text[-LONGEST_SENTENCE:]
    return [line for line in found if line.text and len(line.text) <= LONGEST_SENTENCE]


def _blocks(repository: Repository, path: str) -> list[Block]:
    if path.endswith((".yaml", ".yml")):
        return _of_openspec(repository.yaml(path))
    if path.endswith(".adoc"):
        text = _ASCIIDOC_HEADING.sub(lambda match: "#" * len(match[0]), repository.text(path))
        return documents.with_short_headings(blocks(text))
    return documents.blocks(repository, path)


def _of_openspec(config: Mapping[str, object]) -> list[Block]:
    """Read `context` as Markdown, and each entry of `rules` as an item under the document that it is for."""
    found = []
    if isinstance(context := config.get("context"), Scalar):
        found = [block._replace(line=context.line + block.line - 1) for block in blocks(context)]
    rules = config.get("rules")
    for name, entries in rules.items() if isinstance(rules, dict) else ():
        texts = (entry for entry in (entries if isinstance(entries, list) else ()) if isinstance(entry, Scalar))
        found += (Block("text", text, text.line, (name,), listed=True) for text in texts)
    return documents.with_short_headings(found)


def _sentences(paragraph: str) -> Iterator[tuple[int, str]]:
    """Split a paragraph. A line such as `Status: accepted` starts a sentence, with no full stop before it."""
    offset = 0
    for field in _FIELD.split(paragraph):
        for breaks, text in sentences(field.replace("**", "")):
            yield offset + breaks, plain(text)
        offset += field.count("\n") + 1


def _is_table(text: str) -> bool:
    rows = text.split("\n", 2)
    return len(rows) > 1 and "|" in rows[0] and bool(_RULER.fullmatch(rows[1]))


def _rows(block: Block, path: str, headings: tuple[str, ...]) -> Iterator[Line]:
    header, _, *rows = ([plain(cell) for cell in row.strip(" |").split("|")] for row in block.text.split("\n"))
    names = [name[:LONGEST_SENTENCE].lower() for name in header]
    for number, row in enumerate(rows, block.line + 2):
        cells = tuple(zip(names, row, strict=False))
        yield Line(": ".join(filter(None, row)), Citation(path, number), headings, is_listed=True, cells=cells)
