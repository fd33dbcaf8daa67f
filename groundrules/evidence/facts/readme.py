"""Reads the project's name and purpose from the opening of the README."""

import html
import re
from collections.abc import Iterator, Sequence

from groundrules.evidence import documents, rules
from groundrules.evidence.place import says_something
from groundrules.evidence.repository import Repository
from groundrules.model.evidence import Citation, Fact, Field
from groundrules.text.markdown import Block, plain
from groundrules.text.patterns import lazy
from groundrules.text.sentences import split_sentences

_DEFINITION = lazy(r"(The )?\S+( \S+){0,3} (is (an?|the)|provides|lets you|allows|helps) ")
_DESCRIPTION = lazy("(An?|The) ")
_ANY = lazy(r"(?i)(?!.*\b(we|our|my|I(?=[ '’]))\b)")


def detect(repository: Repository) -> Iterator[Fact]:
    path = documents.readme(repository)
    if not path:
        return
    yield Fact(Field.README, path, (Citation(path),))
    blocks = documents.blocks(repository, path)[:40]
    first = next((block for block in blocks if block.kind == "heading"), None)
    title = plain(first.text) if first and first.level == 1 else ""
    if first and 0 < len(title.split()) <= 4 and not _is_introduction(title):
        yield Fact(Field.NAME, title, (Citation(path, first.line),))
    found = opening_sentences(blocks)
    # A slogan or an advertisement often comes before the sentence that says what the project is.
    for pattern in (_DEFINITION, _DESCRIPTION, _ANY):
        for sentence, block in found if pattern is not _ANY else found[:1]:
            if pattern.match(sentence):
                yield Fact(Field.PURPOSE, sentence, (Citation(path, block.line),))
                return


def opening_sentences(blocks: Sequence[Block]) -> list[tuple[str, Block]]:
    """Return the first sentence of each paragraph that stands under a README's title or introduction."""
    first = next((block for block in blocks if block.kind == "heading"), None)
    prose = [block for block in blocks if block.kind in ("text", "html") and not block.listed]
    opening = [b for b in prose if all((first and h in first.headings) or _is_introduction(h) for h in b.headings)]
    return [(sentence, block) for block in opening for sentence in _first_sentences(block)][:8]


def describes(sentence: str) -> bool:
    """Tell whether the sentence has the form of a description, which an instruction does not."""
    return bool(_DEFINITION.match(sentence) or _DESCRIPTION.match(sentence)) or sentence.startswith("This ")


def _is_introduction(heading: str) -> bool:
    return bool(rules.matches("guides.introduction", heading))


def _first_sentences(block: Block) -> list[str]:
    text = re.sub(r"(?s)<!--.*?(-->|$)|<(h1|sub|sup|details)\b.*?(</\2>|$)", " ", block.text[:3000])
    paragraphs = re.split(r"</(?:p|h\d|div)>", re.sub(r"(?s)<a\b[^<>]*>\s*<(div|img|picture).{0,5000}?</a>", " ", text))
    return [sentence for paragraph in paragraphs if (sentence := _sentence(paragraph))]


def _sentence(paragraph: str) -> str:
    unlinked = re.sub(r"(?s)<a\b.{0,1000}?</a>|\[[^\]]{0,500}+\]", "", paragraph)
    text = html.unescape(plain(paragraph)).strip("_* ")
    sentence = next(iter(split_sentences(text)), "")
    usable = says_something(sentence) and says_something(plain(unlinked)[:200]) and not sentence.endswith((":", "?"))
    return sentence if usable and not rules.matches("guides.not_a_purpose", sentence) else ""
