"""What a source is about, as far as its first lines and its headings show."""

import re
from dataclasses import dataclass, replace

from groundrules.model.request import Kind
from groundrules.request import sections, titles
from groundrules.request.blocks import Block, Layout
from groundrules.request.boilerplate import is_boilerplate, without_greeting
from groundrules.request.code import Code
from groundrules.request.inline import one_line
from groundrules.request.passages import Heading, Passage
from groundrules.request.sections import Section
from groundrules.request.sentences import sentences
from groundrules.request.trail import item_name

_BUG_SECTIONS = (Section.REPRODUCTION, Section.EXPECTED)
_TITLE_LABEL = re.compile(r"bug|bug report|feature request|summary|issue|proposal", re.IGNORECASE)


@dataclass(frozen=True)
class Opening:
    blocks: list[Block]
    title: str = ""
    line: int = 0  # of the title; 0 where the text has none
    kind: Kind = Kind.CONTEXT
    change: titles.Change = ""
    is_bug_report: bool = False
    names_tasks: bool = False


def opening(page: Layout, text: str) -> Opening:
    blocks = list(page.blocks)
    at = next((at for at, block in enumerate(blocks) if not is_boilerplate(block.text)), None)
    first = blocks[at] if at is not None else None
    prefix = title = ""
    if isinstance(first, Heading) and _is_title(first):
        prefix, title = titles.without_prefix(first.text)
    elif at is not None and isinstance(first, Passage) and not first.depth:
        if _TITLE_LABEL.fullmatch(first.label):
            first = blocks[at] = replace(first, text=f"{first.label}: {first.text}", label="", section=None)
        if not first.section:
            spoken = (without_greeting(one_line(each)) for _, each in sentences(first.text) if not is_boilerplate(each))
            prefix, title = titles.without_prefix(next(spoken, ""))
    change, kind = titles.change(text, prefix, title), titles.kind(title, prefix)
    found = {_section(block) for block in blocks}
    has_traceback = any(isinstance(block, Code) and "Traceback (most recent" in block.text for block in blocks)
    is_bug_report = change == "fix" or (
        not change and (kind is Kind.PROBLEM or has_traceback or not found.isdisjoint(_BUG_SECTIONS))
    )
    if is_bug_report and kind is Kind.CONTEXT:
        kind = Kind.PROBLEM
    if is_bug_report and Section.REPRODUCTION in found:
        change = "fix"
    line = first.line if first and title else 0
    return Opening(blocks, title, line, kind, change, is_bug_report, prefix.lower().startswith("tasks"))


def _is_title(heading: Heading) -> bool:
    if sections.named(heading.text) or sections.part_name(heading.text):
        return False
    if heading.level == 1 or titles.without_prefix(heading.text)[0]:
        return True
    is_section = sections.suggested(heading.text) and len(heading.text.split()) < 5
    return not (
        is_section or item_name(heading.text) or re.match(r"\d+\. ", heading.text) or heading.text.endswith("?")
    )


def _section(block: Block) -> Section | None:
    if isinstance(block, Heading):
        return sections.named(block.text)
    return block.section if isinstance(block, Passage) else None
