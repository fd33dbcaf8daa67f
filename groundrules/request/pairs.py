"""Headings and labels that set how things are against how they are to be. "Old" or "After" alone says nothing."""

import itertools
from dataclasses import replace

from groundrules.request import verbs
from groundrules.request.inline import folded
from groundrules.request.passages import LABEL_LEVEL, Block, Heading, Passage
from groundrules.request.sections import Section, bare
from groundrules.request.wording import says

_NOUN = r"(?: (?:behaviou?r|state|situation|flow|process|logic|output|results?|way))"
_CHANGE = r"(?: (?:the |this )?(?:change|fix))?"


def marked(blocks: list[Block]) -> list[Block]:
    found = list(blocks)
    names = [(at, name) for at, block in enumerate(blocks) if (name := _name(block))]
    sides = [(at, name) for at, name in names if says("present_heading", name) or says("wanted_heading", name)]
    for (first, present), (second, wanted) in itertools.pairwise(sides):
        if says("present_heading", present) and says("wanted_heading", wanted) and not _gives_orders(blocks, first):
            found[first] = _as(blocks[first], Section.PROBLEM)
            found[second] = _as(blocks[second], Section.EXPECTED)
    return found


def _name(block: Block) -> str:
    if isinstance(block, Heading):
        return bare(block.text)
    return bare(_label(block)) if isinstance(block, Passage) else ""


def _label(passage: Passage) -> str:
    label, colon, _ = passage.text[:40].partition(":")
    return passage.label or label * bool(colon)


def _gives_orders(blocks: list[Block], at: int) -> bool:
    """As in "Before: stop the workers"."""
    own = blocks[at].text.split(":", 1)[-1] * isinstance(blocks[at], Passage)
    text = own or "".join(block.text for block in blocks[at + 1 : at + 2])
    return bool(verbs.verb(folded(text[:200])))


def _as(block: Block, section: Section) -> Block:
    if isinstance(block, Heading):
        return block._replace(section=section)
    assert isinstance(block, Passage)
    if block.text == f"{_label(block)}:" and not block.depth:
        return Heading(block.text[:-1], block.line, LABEL_LEVEL, section)
    return replace(block, section=section, label=_label(block))
