"""What a piece of quoted code or output shows."""

import re

from groundrules.model.request import Kind
from groundrules.request import cues, kinds
from groundrules.request.code import Code
from groundrules.request.inline import folded
from groundrules.request.sections import Section
from groundrules.system.patterns import lazy

_FAILURE = lazy(r"Traceback \(most recent|^[\w.]{0,80}(?:Error|Exception): |^panic: ", re.MULTILINE)
_OUTPUT = lazy(r"\b(?:gives|produces|prints|returns|outputs?|results?|i get|instead)\b")


def kind(code: Code, section: Section, introduction: str, *, in_bug_report: bool) -> Kind:
    if code.language in ("diff", "patch") or code.text.startswith(("diff --git", "--- a/")):
        return Kind.DECISION
    if section is Section.STEP and _FAILURE.search(code.text):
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
        return Kind.PROBLEM if _OUTPUT.search(lead) else Kind.REPRODUCTION
    return usual
