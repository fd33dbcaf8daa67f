"""Finds the author's own headings that divide the work, such as Backend and Frontend, or one for each feature."""

from itertools import takewhile, zip_longest

from groundrules.request import rules, sections, verbs
from groundrules.request.heading_stack import HeadingStack, item_name
from groundrules.request.inline import folded
from groundrules.request.passages import LABEL_LEVEL, Element, Heading, Passage
from groundrules.request.sections import Section

_OF_WORK = (Section.GOAL, Section.STEP, Section.CRITERION)


def marked(blocks: list[Element], title_line: int, *, is_bug_report: bool) -> list[Element]:
    """Mark the topics as headings of work. There are none in a text that has one list of tasks or only one topic."""
    headed = [_as_heading(block, following) for block, following in zip_longest(blocks, blocks[1:])]
    skipped = {at for at, block in enumerate(blocks) if block.line == title_line}
    while len(found := _outermost(headed, skipped)) == 1:
        skipped |= found.keys()
    items = [each.text for body in found.values() for each in body if isinstance(each, Passage) and each.depth]
    # "Admins:" may lead to the rules of one task, and a bug report has lists that only describe.
    are_only_rules = all(isinstance(blocks[at], Passage) for at in found) and all(map(rules.is_rule, items))
    if are_only_rules or (is_bug_report and not any(verbs.is_work(folded(text[:300])) for text in items)):
        return blocks
    return [
        block._replace(section=Section.STEP, is_topic=True)
        if at in found and isinstance(block, Heading)
        else blocks[at]
        for at, block in enumerate(headed)
    ]


def _as_heading(block: Element, following: Element | None) -> Element:
    """Take a short line that leads to a list with a colon for the list's heading."""
    if isinstance(block, Passage) and isinstance(following, Passage) and following.depth and not block.depth:
        is_lead_in = block.text.endswith((":", "：")) and "\n" not in block.text and not block.section
        if is_lead_in and len(block.text.split()) <= 4 and rules.is_subject(block.text):
            return Heading(block.text[:-1], block.line, LABEL_LEVEL)
    return block


def _outermost(blocks: list[Element], skipped: set[int]) -> dict[int, list[Element]]:
    """Map the place of each topic to what stands under it."""
    stack, found, end, task_lists = HeadingStack(), {}, 0, set[int]()
    for at, block in enumerate(blocks):
        if not isinstance(block, Heading) or at in skipped or at < end:
            continue
        stack.enter(block)
        outer, here = stack.scopes[-2:]
        if here.section is Section.STEP and outer.section is not Section.STEP:
            task_lists.add(at)
        if outer.section in (Section.OPEN, Section.GOAL) and _is_own(block, here.section, outer.section):
            level = block.level
            ends = (n for n in range(at + 1, len(blocks)) if isinstance(b := blocks[n], Heading) and b.level <= level)
            if _holds_work(body := blocks[at + 1 : next(ends, None)], is_feature=outer.section is Section.GOAL):
                found[at], end = body, at + 1 + len(body)
    # "Backend tasks" and "Frontend tasks" divide the work; "Remaining tasks" alone is all of it.
    return found if not task_lists or (len(task_lists) > 1 and task_lists <= found.keys()) else {}


def _is_own(heading: Heading, section: Section, outer: Section) -> bool:
    text = heading.text
    if heading.section or not text or sections.named(text) or sections.part_name(text):
        return False
    if outer is Section.GOAL and section is outer:
        return not rules.forbids(text) and (bool(item_name(text)) or sections.suggested(text) is not Section.GOAL)
    is_work = section is Section.STEP or (section is Section.GOAL and bool(item_name(text)))
    return is_work or (not sections.suggested(text) and not rules.forbids(text) and rules.may_lead(text))


def _holds_work(body: list[Element], *, is_feature: bool) -> bool:
    """Tell whether a list, or a section such as criteria, stands under a heading. For a feature, any text will do."""
    own = list(takewhile(lambda block: not isinstance(block, Heading) or block.level == LABEL_LEVEL, body))
    inner = [sections.suggested(block.text) for block in body[: len(own) + 1] if isinstance(block, Heading)]
    passages = [block for block in own if isinstance(block, Passage) and block.section is not Section.NON_GOAL]
    if is_feature and passages and len(own) == len(body):
        return True
    return any(passage.marker not in ("", "|") for passage in passages) or any(each in _OF_WORK for each in inner)
