"""Classes a piece of quoted code or output."""

import re

from groundrules.model.request import Kind
from groundrules.request import cues, kinds
from groundrules.request.code import Code
from groundrules.request.inline import folded
from groundrules.request.sections import Section
from groundrules.request.wording import says
from groundrules.text.patterns import lazy

_FAILURE = lazy(
    r"Traceback \(most recent|^[\w.]{0,80}(?:Error|Exception): |^panic: |^Exception in thread ", re.MULTILINE
)
_WANTING = (Section.EXPECTED, Section.GOAL, Section.CRITERION, Section.CONSTRAINT)


def kind(code: Code, section: Section, introduction: str, before: str, *, in_bug_report: bool) -> Kind:
    """Return what the code shows. `before` is what was last said under the same heading."""
    if code.language in ("diff", "patch") or code.text.startswith(("diff --git", "--- a/")):
        return Kind.DECISION
    if section is Section.STEP and _FAILURE.search(code.text):
        return Kind.PROBLEM
    if section in _WANTING and _shows_today(code, folded(introduction), before.lower()):
        return Kind.PROBLEM
    usual = Kind.CRITERION if section is Section.EXPECTED else kinds.usual(section)
    if usual not in (Kind.CONTEXT, Kind.PROBLEM, Kind.REPRODUCTION) or section in (Section.ASIDE, Section.ORDER):
        return usual
    lead = folded(introduction)
    if _FAILURE.search(code.text) and usual is not Kind.REPRODUCTION:
        return Kind.PROBLEM
    if cues.implied(lead) is Kind.DECISION:
        return Kind.DECISION
    if cues.is_expectation(lead) or "should" in lead:
        return Kind.CRITERION
    if in_bug_report and usual is Kind.CONTEXT:
        return Kind.PROBLEM if says("introduces_output", lead) else Kind.REPRODUCTION
    return usual


def _shows_today(code: Code, lead: str, before: str) -> bool:
    """Tell whether the code shows the fault. A log is often pasted under whichever heading comes last."""
    if (says("introduces_actual", lead) or cues.is_about_today(lead)) and not cues.is_wish(lead):
        return True
    is_asked_for = not before or cues.is_wish(lead) or (says("an_error", before) and not says("no_error", before))
    return bool(_FAILURE.search(code.text)) and not is_asked_for
