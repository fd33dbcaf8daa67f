"""What a list is, where no heading says: work to do, a reproduction, or just a list."""

import re

from groundrules.request import cues, sections
from groundrules.request.inline import folded
from groundrules.request.passages import Passage
from groundrules.request.sections import Section

_INTRODUCTIONS = {
    Section.REPRODUCTION: r"reproduc|\brepro\b",
    Section.NON_GOAL: r"out of scope|not in scope|(?:won't|will not|not going to) (?:do|cover|include|support)",
    Section.CRITERION: r"\b(?:done|complete|finished) (?:when|if|once)|acceptance|criteria",
    Section.CONSTRAINT: r"\bconstraints?\b",
    Section.QUESTION: r"\bquestions\b",
    Section.ASIDE: r"\b(?:alternatives|options|versions?|workarounds?|tried)\b",
    Section.STEP: r"\b(?:steps|tasks|to-?do|in (?:this )?order|the plan)\b",
}
_UNDECIDED = (Section.OPEN, Section.BACKGROUND, Section.PROBLEM, Section.GOAL, Section.STEP)


def section_of_list(
    items: list[Passage], section: Section, introduction: str, *, in_bug_report: bool, is_english: bool
) -> Section:
    """`items` are those at the top level; `introduction` is the sentence before them, if it ends in a colon."""
    if section not in _UNDECIDED:
        return section
    lead = folded(introduction)
    told = next((each for each, pattern in _INTRODUCTIONS.items() if re.search(pattern, lead)), None)
    if told and told is not Section.STEP:
        return told
    texts = [folded(item.text[:300]) for item in items]
    instructions, uses = sum(bool(cues.verb(text)) for text in texts), sum(map(cues.is_use, texts))
    is_numbered, has_boxes = items[0].marker.isdecimal(), items[0].is_ticked is not None
    is_open = section in (Section.OPEN, Section.BACKGROUND)
    if section is not Section.GOAL and not has_boxes:
        if (
            uses
            and (in_bug_report or section is Section.PROBLEM)
            and (section is not Section.STEP or cues.is_use(texts[0]))
        ):
            return Section.REPRODUCTION
        if is_open and in_bug_report and is_numbered and instructions and not re.search(r"fix|solution|propos", lead):
            return Section.REPRODUCTION
        if is_open and uses * 2 > len(items):
            return Section.REPRODUCTION
    if told or (section is Section.OPEN and all(sections.part_name(item.text) for item in items)):
        return Section.STEP
    if section is Section.OPEN and items[0].marker != "|":
        if has_boxes or (len(items) > 1 and (instructions * 2 > len(items) or not is_english)):
            return Section.STEP
    if is_open and lead and cues.implied(lead) is cues.Kind.GOAL:
        return Section.GOAL
    return section
