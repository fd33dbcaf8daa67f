"""Finds the author's own headings that divide the work, such as Backend and Frontend, or one for each feature."""

from itertools import takewhile, zip_longest

from groundrules.request import rules, sections, verbs
from groundrules.request.heading_stack import HeadingStack, item_name
from groundrules.request.inline import folded
from groundrules.request.passages import LABEL_LEVEL, Element, Heading, Passage
from groundrules.request.sections import Section

_OF_WORK = (Section.GOAL, Section.STEP, Section.CRITERION)


def marked(blocks: list[Element], title_line: int, *, is_bug_report: bool, is_english: bool) -> list[Element]:
    """Mark the topics as headings of work. There are none in a text that has one list of tasks or only one topic."""
    headed = [_as_heading(block, following) for block, following in zip_longest(blocks, blocks[1:])]
    skipped = {at for at, block in enumerate(blocks) if block.line == title_line}
    while len(found := _outermost(headed, skipped, is_english)) == 1:
        skipped |= found.keys()
    items = [each for body in found.values() for each in body if isinstance(each, Passage) and each.depth]
    has_colons = all(isinstance(blocks[at], Passage) for at in found)
    if not may_be_work(items, has_colons=has_colons, is_bug_report=is_bug_report):
        return blocks
    return [
        each._replace(section=Section.STEP, is_topic=True) if at in found and isinstance(each, Heading) else blocks[at]
        for at, each in enumerate(headed)
    ]


def may_be_work(items: list[Passage], *, has_colons: bool, is_bug_report: bool) -> bool:
    """Tell work from the rules that "Admins:" and "Clerks:" lead to, and from the lists that describe a bug."""
    are_rules = has_colons and all(rules.is_rule(item.text) for item in items)
    return not are_rules and (not is_bug_report or _instructs(items))


def _as_heading(block: Element, following: Element | None) -> Element:
    """Take a short line that leads to a list with a colon for the list's heading."""
    if isinstance(block, Passage) and isinstance(following, Passage) and following.depth and not block.depth:
        is_lead_in = block.text.endswith((":", "：")) and "\n" not in block.text and not block.section
        if is_lead_in and len(block.text.split()) <= 4 and rules.is_subject(block.text):
            return Heading(block.text[:-1], block.line, LABEL_LEVEL)
    return block


def _outermost(blocks: list[Element], skipped: set[int], is_english: bool) -> dict[int, list[Element]]:
    """Map the place of each topic to what stands under it."""
    stack, found, end, task_lists = HeadingStack(), {}, 0, set[int]()
    has_requirements = is_english and any(map(_lists_requirements, blocks, blocks[1:]))
    for at, block in enumerate(blocks):
        if not isinstance(block, Heading) or at in skipped or at < end:
            continue
        stack.enter(block)
        outer, own = (scope.section for scope in stack.scopes[-2:])
        if own is Section.STEP and outer is not Section.STEP:
            task_lists.add(at)
        if outer in (Section.OPEN, Section.GOAL) and _is_own(block, own):
            later = ((n, blocks[n]) for n in range(at + 1, len(blocks)))
            ends = (n for n, other in later if isinstance(other, Heading) and other.level <= block.level)
            body = blocks[at + 1 : next(ends, None)]
            # "Key findings" and "Order history" are alike, so what stands under them decides.
            is_doubtful = own is Section.BACKGROUND or has_requirements or not rules.may_lead(block.text)
            if _holds_work(body, is_feature=own is Section.GOAL, is_doubtful=is_doubtful):
                found[at], end = body, at + 1 + len(body)
    # "Backend tasks" and "Frontend tasks" divide the work; "Remaining tasks" alone is all of it.
    return found if not task_lists or (len(task_lists) > 1 and task_lists <= found.keys()) else {}


def _lists_requirements(block: Element, following: Element) -> bool:
    is_goal = isinstance(block, Heading) and sections.named(block.text) is Section.GOAL
    return is_goal and isinstance(following, Passage) and not sections.names_aims(block.text)


def _is_own(heading: Heading, section: Section) -> bool:
    """Tell a heading in the author's own words from the name of a section, of a ban, or of "Options"."""
    text = heading.text
    if heading.section or not text or sections.named(text) or sections.part_name(text) or rules.forbids(text):
        return False
    if section is Section.GOAL:
        return bool(item_name(text)) or sections.suggested(text) is not Section.GOAL
    return section in (Section.OPEN, Section.BACKGROUND, Section.STEP) and (" " in text or rules.may_lead(text))


def _holds_work(body: list[Element], *, is_feature: bool, is_doubtful: bool) -> bool:
    """Tell whether a list, an instruction or criteria stand under a heading. For a feature, any text will do."""
    own = list(takewhile(lambda block: not isinstance(block, Heading) or block.level == LABEL_LEVEL, body))
    inner = [sections.suggested(block.text) for block in body[: len(own) + 1] if isinstance(block, Heading)]
    passages = [block for block in own if isinstance(block, Passage) and block.section is not Section.NON_GOAL]
    items = [passage for passage in passages if passage.marker not in ("", "|")]
    if any(each in _OF_WORK for each in inner) or _instructs(items or [p for p in passages[:1] if not p.depth]):
        return True
    return bool(items or (passages and len(own) == len(body))) if is_feature else bool(items) and not is_doubtful


def _instructs(passages: list[Passage]) -> bool:
    return any(verbs.is_work(folded(passage.text[:300])) for passage in passages)
