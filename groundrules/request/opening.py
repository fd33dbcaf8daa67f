"""Works out what a source is about, from its first lines and its headings."""

import re
from dataclasses import dataclass, replace

from groundrules.model.request import Kind
from groundrules.request import cues, paired_headings, retired, sections, solutions, titles, topics
from groundrules.request.blocks import Layout
from groundrules.request.boilerplate import is_boilerplate
from groundrules.request.code import Code
from groundrules.request.heading_stack import item_name
from groundrules.request.inline import folded
from groundrules.request.passages import Element, Heading, Passage
from groundrules.request.sections import Section
from groundrules.request.statements import units
from groundrules.request.wording import says

_BUG_SECTIONS = (Section.REPRODUCTION, Section.EXPECTED)


@dataclass(frozen=True)
class Opening:
    blocks: list[Element]
    title: str = ""
    line: int = 0  # of the title; 0 where the text has none
    kind: Kind = Kind.CONTEXT
    change: titles.Change = ""
    is_bug_report: bool = False
    names_tasks: bool = False
    has_boxes: bool = False
    has_criteria: bool = False
    lists_work: bool = False  # it has a section of goals or steps
    is_english: bool = True


def opening(page: Layout, text: str, *, finds_topics: bool) -> Opening:
    blocks = list(retired.marked(page.blocks))
    at = next((at for at, block in enumerate(blocks) if not is_boilerplate(block.text)), None)
    first = blocks[at] if at is not None else None
    prefix = title = ""
    if isinstance(first, Heading) and _is_title(first) and not _is_topic(first, blocks):
        prefix, title = titles.without_prefix(first.text)
    elif at is not None and isinstance(first, Passage) and not first.depth:
        if says("title_label", sections.bare(first.label)):
            first = blocks[at] = replace(first, text=f"{first.label}: {first.text}", label="", section=None)
        if not first.section:
            prefix, title = titles.without_prefix(_title_sentence(first))
    change, kind = titles.change(text, prefix, title), titles.kind(title, prefix)
    found = {_section(block) for block in blocks}
    if not change and any(isinstance(block, Heading) and says("feature_form", block.text) for block in blocks):
        change = "feature"
    is_specification = not found.isdisjoint((Section.GOAL, Section.CRITERION, Section.STEP))
    if kind is Kind.CONTEXT and not (change or is_specification) and len(blocks) > 1 and cues.is_report(folded(title)):
        kind = Kind.PROBLEM
    has_traceback = any(isinstance(block, Code) and "Traceback (most recent" in block.text for block in blocks)
    is_plan = any(isinstance(block, Heading) and sections.part_name(block.text) for block in blocks)
    has_bug_sections = not (is_plan or found.isdisjoint(_BUG_SECTIONS))
    is_bug_report = change == "fix" or (not change and (kind is Kind.PROBLEM or has_traceback or has_bug_sections))
    if is_bug_report and kind is Kind.CONTEXT:
        kind = Kind.PROBLEM
    if is_bug_report and (has_bug_sections or (kind is Kind.PROBLEM and any(isinstance(b, Code) for b in blocks))):
        change = "fix"
    line = first.line if first and title else 0
    if not is_bug_report and found.isdisjoint((Section.GOAL, Section.STEP)):
        blocks = [*map(solutions.as_wanted, blocks)]
    passages = [block for block in blocks if isinstance(block, Passage)]
    blocks = paired_headings.marked(blocks)  # only now, since such a pair does not make a bug report
    is_english = cues.is_english(folded(" ".join([title, *(passage.text for passage in passages[:100])])))
    return Opening(
        topics.marked(blocks, line, is_bug_report=is_bug_report, is_english=is_english) if finds_topics else blocks,
        title,
        line,
        kind,
        change,
        is_bug_report,
        names_tasks=prefix.lower().startswith("tasks"),
        has_boxes=any(passage.is_ticked is not None for passage in passages),
        has_criteria=Section.CRITERION in found,
        lists_work=not found.isdisjoint((Section.GOAL, Section.STEP)),
        is_english=is_english,
    )


def _title_sentence(passage: Passage) -> str:
    """Return the first sentence, unless it only sets a condition for those that follow."""
    first, *others = [text for _, text in units(passage.text)] or [""]
    is_condition = cues.declared(folded(first)) or cues.implied(folded(first)) is Kind.CONSTRAINT
    return "" if others and is_condition else first


def _is_title(heading: Heading) -> bool:
    if (
        heading.section
        or sections.named(heading.text)
        or sections.part_name(heading.text)
        or titles.is_generic(heading.text)
    ):
        return False
    if heading.level == 1 or titles.without_prefix(heading.text)[0]:
        return True
    is_section = sections.suggested(heading.text) and len(heading.text.split()) < 5
    return not (
        is_section or item_name(heading.text) or re.match(r"\d+\. ", heading.text) or heading.text.endswith("?")
    )


def _is_topic(first: Heading, blocks: list[Element]) -> bool:
    """Tell whether a text has no title, but opens with the first of several headings that divide its work."""
    found = topics.marked(blocks, 0, is_bug_report=False, is_english=True) if first.level > 1 else []
    return any(isinstance(block, Heading) and block.is_topic and block.line == first.line for block in found)


def _section(block: Element) -> Section | None:
    if isinstance(block, Heading):
        return sections.named(block.text)
    return block.section if isinstance(block, Passage) else None
