"""Reads a feature request's "Proposed solution" as its work, where no section lists goals or steps."""

from dataclasses import replace

from groundrules.model.request import Kind, Statement
from groundrules.request import cues, rules, verbs
from groundrules.request.inline import folded
from groundrules.request.passages import Element, Heading, Passage
from groundrules.request.sections import Section, bare
from groundrules.request.wording import says


def as_wanted(block: Element) -> Element:
    if isinstance(block, Heading) and _is_solution(block.text):
        return block._replace(section=Section.GOAL)
    if isinstance(block, Passage) and _is_solution(block.label):
        return replace(block, section=Section.GOAL)
    return block


def with_ideas_as_decisions(statements: list[Statement]) -> list[Statement]:
    """Make a decision of each sentence of the solution that asks for nothing. One goal always stays."""
    goals = [s for s in statements if s.kind is Kind.GOAL and any(map(_is_solution, s.headings[-1:]))]
    ideas = [goal for goal in goals if not (goal.is_listed or _asks(goal.text))]
    idle = set(ideas[len(ideas) == len(goals) :])
    return [replace(s, kind=Kind.DECISION) if s in idle else s for s in statements] if idle else statements


def _is_solution(heading: str) -> bool:
    return bool(says("solution_heading", bare(heading)))


def _asks(sentence: str) -> bool:
    words = folded(sentence)
    return bool(verbs.verb(words) or cues.is_wish(words) or rules.is_rule(sentence))
