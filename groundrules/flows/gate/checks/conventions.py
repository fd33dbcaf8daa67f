"""Checks that the request keeps to the written rules, and to the project's tools and terms."""

from collections.abc import Sequence

from groundrules.flows.gate.context import CheckContext, RepoContext
from groundrules.flows.gate.repo_conflicts import dependencies, off_limits, rule_questions, tools_and_terms
from groundrules.flows.gate.repo_conflicts.requested import NOTHING_REQUESTED, requested
from groundrules.flows.gate.repo_conflicts.rule_index import (
    Violation,
    by_folder,
    convention_index,
    decision_index,
    distinct_violations,
)
from groundrules.model.evidence import Field
from groundrules.model.gate import CheckResult
from groundrules.model.request import Kind, Statement
from groundrules.text.display import counted

CHECK = "conventions"


def examine(context: CheckContext) -> CheckResult:
    repo_context = context.repo_context
    statements = requested(context.request, Kind.CONSTRAINT, Kind.CRITERION)
    folders = [folder for folder in by_folder(repo_context) if not folder or f"{folder}/" in context.request.text]
    violations = [violation for statement in statements for violation in _violations(statement, folders, repo_context)]
    raised = {violation.statement for violation in violations}
    rest = [statement for statement in statements if statement not in raised]
    findings = (
        *rule_questions.findings(CHECK, "rule", violations, context.request),
        *off_limits.findings(statements, context),
        *dependencies.findings(rest, folders, repo_context),
        *tools_and_terms.tool_findings(rest, context),
        *tools_and_terms.term_findings(statements, repo_context),
    )
    if not (statements or findings):
        return CheckResult("", unchecked=NOTHING_REQUESTED)
    count = sum(len(by_folder(repo_context)[folder]) for folder in folders)
    against = [counted(count, "written rule")] if count else []
    against += ["the tools in use"] if repo_context.evidence.all(Field.STACK, Field.MANAGER) else []
    return CheckResult(
        f"the request against {' and '.join(against)}" if against else "",
        findings,
        tuple(rule_questions.remarks("rule", violations)),
        unchecked="" if count else "no written rules were found",
    )


def _violations(statement: Statement, folders: Sequence[str], repo_context: RepoContext) -> list[Violation]:
    found = (
        violation for folder in folders for violation in convention_index(repo_context, folder).violations(statement)
    )
    others = (violation for violation in found if violation.rule.citation.path != statement.citation.path)
    return distinct_violations(violation for violation in others if not _is_decided(violation, repo_context))


def _is_decided(violation: Violation, repo_context: RepoContext) -> bool:
    """Tell whether a past decision sides with the request, which outweighs a convention."""
    if violation.kind == "technology":
        return decision_index(repo_context).chooses(violation.asked)
    return decision_index(repo_context).sides_with(violation)
