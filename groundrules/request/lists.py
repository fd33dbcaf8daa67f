"""Classes a list where no heading does: as work to do, a reproduction, or just a list."""

from itertools import pairwise

from groundrules.model.request import Kind, Statement
from groundrules.request import cues, rules, sections, topics, verbs
from groundrules.request.inline import folded
from groundrules.request.opening import Opening
from groundrules.request.passages import Element, Passage, is_wordy
from groundrules.request.sections import Section
from groundrules.request.wording import says

_INTRODUCED = (
    *(Section.REPRODUCTION, Section.NON_GOAL, Section.CRITERION, Section.CONSTRAINT),
    *(Section.QUESTION, Section.ASIDE, Section.STEP),
)
_UNDECIDED = (Section.OPEN, Section.BACKGROUND, Section.PROBLEM, Section.GOAL, Section.STEP, Section.DECISION)


def section_of_list(
    items: list[Passage], section: Section, introduction: str, opening: Opening, *, has_work: bool
) -> Section:
    """Class a list by its top-level `items` and its `introduction`, the sentence that leads to it with a colon."""
    if section not in _UNDECIDED:
        return section
    lead = folded(introduction)
    told = next((each for each in _INTRODUCED if says(f"introduces_{each.name.lower()}", lead)), None)
    if told and told is not Section.STEP:
        return told
    if rules.tells_inability(introduction):
        return Section.PROBLEM
    texts = [folded(item.text[:300]) for item in items]
    is_numbered, has_boxes = items[0].marker.isdecimal(), items[0].is_ticked is not None
    are_instructions = len(items) > 1 and sum(bool(verbs.verb(text)) for text in texts) * 2 > len(items)
    is_remedy = says("introduces_remedy", lead)
    if not (has_boxes or is_remedy) and _reproduces(texts, section, is_numbered, opening.is_bug_report):
        return Section.REPRODUCTION
    if told or (section is Section.DECISION and (has_boxes or (is_numbered and are_instructions))):
        return Section.STEP
    is_ticked_off = has_boxes and (opening.is_bug_report or all(item.is_ticked for item in items))
    if is_ticked_off and opening.is_english and not any(map(verbs.verb, texts)) and section is not Section.GOAL:
        return section if section is Section.STEP else Section.ASIDE
    is_work = has_boxes or are_instructions or (len(items) > 1 and not opening.is_english)
    if section is Section.OPEN and items[0].marker != "|" and is_work:
        return Section.STEP
    if section is Section.OPEN and not opening.is_bug_report and _tabulates_work(items, has_work):
        return Section.GOAL
    is_wanted = cues.implied(lead) is Kind.GOAL or (not lead and opening.kind is Kind.GOAL and section is Section.OPEN)
    return Section.GOAL if is_wanted and section in (Section.OPEN, Section.BACKGROUND) else section


def is_outline(blocks: list[Element], lead: str, opening: Opening) -> bool:
    """Tell whether each item of a list only heads further items of work, as Backend and Frontend do."""
    items = [block for block in blocks if isinstance(block, Passage) and block.marker not in ("", "|")]
    heads = [item for item, following in pairwise(items) if item.depth == 1 < following.depth]
    inner = [item for item in items if item.depth > 1]
    if len(heads) < 2 or len(heads) + len(inner) < len(items) or not rules.may_lead(lead):
        return False
    return topics.may_be_work(inner, has_colons=heads[0].text.endswith(":"), is_bug_report=opening.is_bug_report)


def holds_rules(items: list[Passage], section: Section, before: Statement | None, lead: str) -> bool:
    """Tell whether a list states rules. `section` is what it would be otherwise, and `lead` its lead-in or heading."""
    texts = [item.text for item in items]
    if items[0].marker == "|" or not (rules.are_rules(texts) and rules.may_lead(lead)):
        return False
    follows_task = before is not None and before.kind is Kind.GOAL and not before.is_title
    if section is Section.STEP:
        return follows_task and all(map(rules.is_rule, texts))
    if section is Section.GOAL:
        return rules.is_subject(lead) and not any(map(rules.is_ability, texts))
    # After a complaint or a description, a bare list goes on with that.
    goes_on = before is not None and not before.is_title and before.kind in (Kind.PROBLEM, Kind.CONTEXT)
    return section is Section.OPEN and (not goes_on or rules.announces(lead))


def _tabulates_work(rows: list[Passage], has_work: bool) -> bool:
    """Tell a table of features from one of data: by a column's name, or by sentences with ids or no other work."""
    if any(sections.names_work(name) for name, _ in rows[0].columns[:2]):
        return True
    are_sentences = all(any(is_wordy(cell) for _, cell in row.columns) for row in rows)
    return len(rows) > 1 and are_sentences and (not has_work or all(row.id[:1].isalpha() for row in rows))


def _reproduces(texts: list[str], section: Section, is_numbered: bool, in_bug_report: bool) -> bool:
    uses = sum(map(verbs.is_use, texts))
    match section:
        case Section.STEP:
            ends_in_seeing = verbs.verb(texts[-1]) in ("see", "observe", "notice") or not verbs.verb(texts[-1])
            return in_bug_report and uses > 0 and (verbs.is_use(texts[0]) or ends_in_seeing or uses * 2 >= len(texts))
        case Section.PROBLEM:
            return uses > 0
        case Section.OPEN | Section.BACKGROUND if in_bug_report:
            return uses > 0 or (is_numbered and any(map(verbs.verb, texts)))
        case Section.OPEN:
            return uses * 2 > len(texts) and cues.is_fault(texts[-1])
    return False
