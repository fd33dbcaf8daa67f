"""Classes one sentence, by its section first and then by its wording."""

import re

from groundrules.model.request import Kind
from groundrules.request import clauses, cues, extra_tasks, verbs
from groundrules.request.inline import folded
from groundrules.request.sections import Section
from groundrules.request.wording import pattern, says

_FIXED = {
    Section.ASIDE: Kind.CONTEXT,
    Section.ORDER: Kind.CONTEXT,
    Section.CRITERION: Kind.CRITERION,
    Section.CONSTRAINT: Kind.CONSTRAINT,
    Section.NON_GOAL: Kind.NON_GOAL,
    Section.QUESTION: Kind.QUESTION,
}
_USUAL = _FIXED | {
    Section.PROBLEM: Kind.PROBLEM,
    Section.REPRODUCTION: Kind.REPRODUCTION,
    Section.EXPECTED: Kind.GOAL,
    Section.GOAL: Kind.GOAL,
    Section.STEP: Kind.STEP,
    Section.DECISION: Kind.DECISION,
}


def usual(section: Section) -> Kind:
    return _USUAL.get(section, Kind.CONTEXT)


def is_fixed(section: Section) -> bool:
    """Tell whether all in the section has one kind, however it is worded."""
    return section in _FIXED


def kinds(text: str, section: Section, *, is_listed: bool = False, in_bug_report: bool = False) -> list[Kind]:
    """Return the sentence's main kind, then any other that it also has."""
    words = folded(text)
    if section in _FIXED:
        return [_FIXED[section]]
    declared = cues.declared(words)
    if declared is Kind.CRITERION or (declared and not _is_work_with_exception(text, section, is_listed)):
        return [declared]
    kind = _main(text, section, is_listed, in_bug_report)
    found = [kind]
    if kind is Kind.GOAL:
        is_expected = section is Section.EXPECTED or cues.is_expectation(words)
        if (is_expected or (in_bug_report and "should" in words)) and cues.is_observable(words):
            found.append(Kind.CRITERION)
        if declared:
            found.append(declared)
        elif cues.sets_limit(words):
            found.append(Kind.CONSTRAINT)
        is_contrast = in_bug_report and says("contrast", words) and not verbs.verb(words)
        if section not in (Section.GOAL, Section.EXPECTED) and (is_contrast or _complains(words)):
            found.append(Kind.PROBLEM)
    elif kind is Kind.CONSTRAINT and _is_also_goal(words, section, is_listed, in_bug_report):
        found.insert(0, Kind.GOAL)
    return found


def _complains(wish: str) -> bool:
    """Tell whether a wish has a clause about today's state. "Show the loans that are due today" has none."""
    first, *others = pattern("clause_break").split(wish)
    told = (pattern("wishing_verb").split(clause)[0] for clause in (others if verbs.verb(first) else [first, *others]))
    return any(map(cues.is_about_today, told)) and not re.search(r"\bas an? ", wish)


def _is_also_goal(constraint: str, section: Section, is_listed: bool, in_bug_report: bool) -> bool:
    if section is Section.GOAL:
        return is_listed or "shall" in constraint
    return section is Section.EXPECTED or (in_bug_report and "should" in constraint)


def _is_work_with_exception(text: str, section: Section, is_listed: bool) -> bool:
    """Tell "Add export without touching the schema", which is work, from "Add export in a later release"."""
    words = folded(text)
    if says("put_off", words) and not (is_listed and section is Section.STEP) and not clauses.exception(text):
        return False
    return bool(verbs.verb(words)) or (section is Section.STEP and is_listed and not words.startswith("do"))


def _main(text: str, section: Section, is_listed: bool, in_bug_report: bool) -> Kind:
    words = folded(text)
    if section is Section.STEP and in_bug_report and not is_listed and verbs.is_use(words):
        return Kind.REPRODUCTION
    if section is Section.STEP and is_listed:
        return Kind.STEP
    cue = cues.implied(words)
    is_bare_instruction = cue is Kind.GOAL and not cues.is_wish(words)
    match section:
        case Section.REPRODUCTION:
            if is_listed or is_bare_instruction or cue not in (Kind.GOAL, Kind.PROBLEM, Kind.DECISION):
                return Kind.REPRODUCTION
        case Section.GOAL | Section.EXPECTED:
            if cue is Kind.PROBLEM and cues.is_about_today(words) and not is_listed:
                return cue
            if cue is Kind.QUESTION and not words.endswith("?") and cues.is_wish(words):
                return Kind.GOAL
            if cue in (None, Kind.PROBLEM, Kind.REPRODUCTION):
                return Kind.GOAL
        case Section.DECISION:
            if cue is not Kind.QUESTION:
                return Kind.DECISION
        case Section.PROBLEM:
            if cue is None or (is_listed and cue is not Kind.QUESTION and not cues.is_expectation(words)):
                return Kind.PROBLEM
        case Section.STEP:
            if verbs.verb(words) and cue in (None, Kind.GOAL):
                return Kind.STEP
        case Section.OPEN:
            if words.startswith("use ") and not (is_listed or in_bug_report):
                return Kind.DECISION
        case Section.BACKGROUND:
            if is_bare_instruction and not (
                says("reminder", words) or (not in_bug_report and extra_tasks.is_concrete(text))
            ):
                return Kind.CONTEXT
    if in_bug_report and verbs.verb(words) and (verbs.is_use(words) or words.endswith(":")) and not cues.is_wish(words):
        return Kind.CONTEXT if verbs.verb(words) in ("see", "look", "notice") else Kind.REPRODUCTION
    if cue is Kind.QUESTION and not words.startswith("should") and (in_bug_report or says("to_the_reader", words)):
        return Kind.CONTEXT  # "Is this intended?" leaves nothing for the builder to decide
    if cue is None and not in_bug_report and says("after_the_change", words):
        return Kind.CRITERION
    return cue or Kind.CONTEXT
