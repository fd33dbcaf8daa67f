"""Checks that the request does not go against what the project has already decided."""

import posixpath
import re

from groundrules.flows.gate.context import CheckContext
from groundrules.flows.gate.repo_conflicts import rule_questions
from groundrules.flows.gate.repo_conflicts.requested import NOTHING_REQUESTED, is_denied, quoted, requested
from groundrules.flows.gate.repo_conflicts.rule_index import Violation, decision_index, distinct_violations
from groundrules.flows.gate.word_lists import pattern
from groundrules.model.gate import CheckResult, Remark
from groundrules.model.request import Kind, Statement
from groundrules.text.display import counted
from groundrules.text.patterns import lazy
from groundrules.text.words import terms

CHECK = "decisions"

_NUMBER = lazy(r"(?i)\b(?:adrs?|decisions?)[ /#-]{0,2}0*(\d+)\b(?!-\d\d-)")


def examine(context: CheckContext) -> CheckResult:
    if not context.repo_context.decisions:
        return CheckResult("", unchecked="no past decisions were found")
    if not (statements := requested(context.request, Kind.CONSTRAINT, Kind.CRITERION)):
        return CheckResult("", unchecked=NOTHING_REQUESTED)
    index = decision_index(context.repo_context)
    replacing = [statement for statement in context.request.statements if _replaces_one(statement)]
    violations: list[Violation] = []
    remarks: dict[str, Remark] = {}
    for statement in statements:
        # A request may be the very record that it would be held against.
        found = (b for b in index.violations(statement) if b.rule.citation.path != statement.citation.path)
        for violation in distinct_violations(b for b in found if b.kind == "technology" or not index.sides_with(b)):
            if notice := next((notice for notice in replacing if _is_about(notice, violation)), None):
                remarks[violation.rule.citation.path] = Remark(
                    "The request says that it replaces a decision, whose record will need an update.",
                    (quoted(notice), rule_questions.quote_of(violation.rule)),
                )
            else:
                violations.append(violation)
    count = len({rule.citation.path for rule in context.repo_context.decisions})
    return CheckResult(
        f"the request against the past decisions in {counted(count, 'file')}",
        tuple(rule_questions.findings(CHECK, "decision", violations, context.request)),
        (*remarks.values(), *rule_questions.remarks("decision", violations)),
    )


def _replaces_one(statement: Statement) -> bool:
    match = pattern("replaces_decision").search(statement.text)
    return bool(match and statement.kind is not Kind.NON_GOAL and not is_denied(statement.text, match.start()))


def _is_about(notice: Statement, violation: Violation) -> bool:
    """Tell whether "this replaces a decision" means the broken one. With a number, it means only that record."""
    rule = violation.rule
    own = re.search(r"[1-9]\d*", posixpath.basename(rule.citation.path))
    if own and (numbers := _NUMBER.findall(notice.text)):
        return own[0] in numbers
    is_beside = notice.citation.path == violation.statement.citation.path
    return is_beside or bool(terms(notice.text) & terms(f"{rule.title} {rule.text}"))
