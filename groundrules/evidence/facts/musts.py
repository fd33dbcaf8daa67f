"""Finds the sentences of the contributor guides that are marked as rules. Each is kept whole."""

import re
from collections.abc import Iterator

from groundrules.evidence import documents, rules
from groundrules.evidence.repository import Repository
from groundrules.model.evidence import Citation, Fact, Field
from groundrules.text.markdown import Block, plain
from groundrules.text.sentences import split_sentences

MAX_MUSTS = 4
SHORTEST, LONGEST = 20, 220  # characters


def detect(repository: Repository) -> Iterator[Fact]:
    found = [
        (block.listed, Fact(Field.RULE_CANDIDATE, text, (Citation(path, block.line),), "the guide says so"))
        for path in documents.guides(repository)
        for block in documents.blocks(repository, path)
        for text in _musts(block)
    ]
    # One that names code is most likely about this project, and a list is where a guide keeps its rules.
    found.sort(key=lambda each: ("`" not in each[1].value, not each[0]))
    yield from (fact for _, fact in found[:MAX_MUSTS])


def _musts(block: Block) -> Iterator[str]:
    """Yield a short list item whole, and otherwise each marked sentence that can stand by itself."""
    if block.kind != "text" or block.text.startswith("|") or not rules.matches("candidates.must", text := _text(block)):
        return
    if any(rules.matches("candidates.for_people", heading) for heading in block.headings[1:] or block.headings):
        return
    for part in [text] if block.listed and len(text) <= LONGEST else split_sentences(text):
        is_whole = SHORTEST <= len(part) <= LONGEST and not part.endswith((":", "?"))
        if is_whole and rules.matches("candidates.must", part) and not rules.matches("candidates.not_alone", part):
            yield part


def _text(block: Block) -> str:
    """Return the block's words, without the bullet that reStructuredText leaves or the box of a checklist."""
    return re.sub(r"^([-*] )?(\[[ xX]\] )?", "", plain(block.text[:3000]))
