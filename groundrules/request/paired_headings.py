"""Reads pairs of headings such as Before and After as a problem and its expected behaviour."""

import itertools
from dataclasses import replace

from groundrules.request import verbs
from groundrules.request.inline import folded
from groundrules.request.passages import LABEL_LEVEL, Element, Heading, Passage
from groundrules.request.sections import Section, bare
from groundrules.request.wording import says


def marked(blocks: list[Element]) -> list[Element]:
    found = list(blocks)
    names = [(at, name) for at, block in enumerate(blocks) if (name := _name(block))]
    sides = [(at, name) for at, name in names if says("present_heading", name) or says("wanted_heading", name)]
    for (first, present), (second, wanted) in itertools.pairwise(sides):
        if says("present_heading", present) and says("wanted_heading", wanted) and not _gives_orders(blocks, first):
            found[first] = _as(blocks[first], Section.PROBLEM)
            found[second] = _as(blocks[second], Section.EXPECTED)
    return found


def _name(block: Element) -> str:
    if isinstance(block, Heading):
        return bare(block.text)
    return bare(_label(block)) if isinstance(block, Passage) else ""


def _label(passage: Passage) -> str:
    label, colon, _ = passage.text[:40].partition(":")
    return passage.label or (label if colon else "")


def _gives_orders(blocks: list[Element], at: int) -> bool:
    """Tell whether an instruction follows the heading or label, as in "Before: stop the workers"."""
    own = blocks[at].text.split(":", 1)[-1] if isinstance(blocks[at], Passage) else ""
    text = own or "".join(block.text for block in blocks[at + 1 : at + 2])
    return bool(verbs.verb(folded(text[:200])))


def _as(block: Element, section: Section) -> Element:
    if isinstance(block, Heading):
        return block._replace(section=section)
    assert isinstance(block, Passage)
    if block.text == f"{_label(block)}:" and not block.depth:
        return Heading(block.text[:-1], block.line, LABEL_LEVEL, section)
    return replace(block, section=section, label=_label(block))
