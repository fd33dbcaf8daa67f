"""The README's opening: what the project is."""

import re
from collections.abc import Iterator

from groundrules.evidence import documents
from groundrules.evidence.repository import Repository
from groundrules.model.evidence import Citation, Fact, Field
from groundrules.system.markdown import plain

_INTRODUCTION = re.compile(r"(?i)about|overview|intro|what is|description|summary")
_NOT_A_PURPOSE = re.compile(
    r"(?i)^(todo|tbd|wip|note|warning|important|welcome|please|see |for more|looking for|read |check out|join |english\b|\[!|⚠)"
    r"|bootstrapped with|this template provides|sponsor|[|·•]"
)


def detect(repository: Repository) -> Iterator[Fact]:
    path = documents.readme(repository)
    if not path:
        return
    yield Fact(Field.README, path, (Citation(path),))
    blocks = documents.blocks(repository, path)
    headings = [block for block in blocks if block.kind == "heading"]
    if headings and 0 < len((title := plain(headings[0].text)).split()) <= 4 and not _INTRODUCTION.match(title):
        yield Fact(Field.NAME, title, (Citation(path, headings[0].line),))
    opening = {heading.text for heading in headings[:1]}
    for block in blocks[:30]:
        in_opening = all(heading in opening or _INTRODUCTION.match(heading) for heading in block.headings)
        if block.kind in ("text", "html") and in_opening and not block.listed and (sentence := _sentence(block.text)):
            yield Fact(Field.PURPOSE, sentence, (Citation(path, block.line),))
            return


def _sentence(paragraph: str) -> str:
    paragraph = re.sub(r"(?s)<!--.*?(-->|$)|<(h1|a|sub|sup|details)\b.*?(</\2>|$)", " ", paragraph[:3000])
    sentence = re.split(r"(?<=[^A-Z.][.!])(?<!e\.g\.)(?<!i\.e\.) (?=[A-Z`])|(?<=。)", plain(paragraph))[0]
    long_enough = len(sentence.split()) >= 3 or (len(sentence) >= 8 and not sentence.isascii())
    usable = long_enough and len(sentence) <= 240 and not sentence.endswith((":", "?"))
    return sentence if usable and not _NOT_A_PURPOSE.search(sentence) else ""
