"""Does the request break a written rule, or depart from how the project does things?"""

from collections.abc import Iterator, Sequence

from groundrules.evidence.technologies import mentions
from groundrules.flows.gate import rewording
from groundrules.flows.gate.act.wording import few
from groundrules.flows.gate.context import CheckContext, RepoContext
from groundrules.flows.gate.repo_conflicts import dependencies, disputes, habits, limits, off_limits
from groundrules.flows.gate.repo_conflicts.asks import asks
from groundrules.flows.gate.repo_conflicts.rulebook import Breach, by_folder, decided, laid_down, unrelated
from groundrules.flows.gate.repo_conflicts.stances import says_it_moves
from groundrules.flows.gate.repo_conflicts.subjects import apart
from groundrules.model.gate import CheckResult, Finding, GateOption, Severity
from groundrules.model.request import Kind, Statement
from groundrules.text.words import headline

CHECK = "conventions"


def examine(context: CheckContext) -> CheckResult:
    repo_context = context.repo_context
    statements = asks(context.request, Kind.CONSTRAINT, Kind.CRITERION)
    folders = [folder for folder in by_folder(repo_context) if not folder or f"{folder}/" in context.request.text]
    breaches = [breach for statement in statements for breach in _breaches(statement, folders, repo_context)]
    raised = {breach.statement for breach in breaches}
    rest = [statement for statement in statements if statement not in raised]
    findings = (
        *disputes.findings(CHECK, "rule", breaches, context.request),
        *_paths(statements, context),
        *_dependencies(rest, folders, repo_context),
        *_pattern(rest, context),
        *_words(statements, repo_context),
    )
    count = sum(len(by_folder(repo_context)[folder]) for folder in folders)
    rules = f"{count} written rule{'s' * (count != 1)} and " * bool(count)
    return CheckResult(
        f"the request against {rules}the tools in use", findings, tuple(disputes.remarks("rule", breaches))
    )


def _breaches(statement: Statement, folders: Sequence[str], repo_context: RepoContext) -> list[Breach]:
    found = (breach for folder in folders for breach in laid_down(repo_context, folder).breaches(statement))
    others = (breach for breach in found if breach.precedent.citation.path != statement.citation.path)
    return unrelated(breach for breach in others if not _is_decided(breach, repo_context))


def _is_decided(breach: Breach, repo_context: RepoContext) -> bool:
    """A decision that sides with the request outweighs the rule."""
    if breach.kind == "technology":
        return decided(repo_context).chooses(breach.asked)
    return decided(repo_context).sides_with(breach)


def _paths(statements: Sequence[Statement], context: CheckContext) -> Iterator[Finding]:
    lists = [statement for statement in context.request.all(Kind.CONTEXT) if statement.text.startswith(limits.FILES)]
    found = [
        off_limits.Edit(s, *edit)
        for s in (*statements, *lists)
        for edit in limits.fenced_edits(s.text, context.repo_context)
    ]
    if found and any(limits.is_by_tool(statement.text) for statement in asks(context.request)):
        found = [edit for edit in found if not edit.fence.is_made]
    for name, edits in apart(f"{CHECK}-off-limits", found, lambda edit: edit.path):
        yield off_limits.finding(name, edits, context.repo_context)


def _dependencies(
    statements: Sequence[Statement], folders: Sequence[str], repo_context: RepoContext
) -> Iterator[Finding]:
    rules = [rule for folder in folders for rule in dependencies.dependency_rules(repo_context, folder)]
    found = [
        (s, name) for s in (statements if rules else ()) for name in dependencies.new_dependencies(s.text, repo_context)
    ]
    found = [(statement, name) for statement, name in found if not decided(repo_context).adopts(name)]
    for name, group in apart(f"{CHECK}-dependency", found, lambda pair: pair[1]):
        rule = max(rules, key=dependencies.is_absolute)
        is_absolute = dependencies.is_absolute(rule)
        named = few({package.lower(): f"`{package}`" for _, package in reversed(group)}.values())
        adding = tuple(dict.fromkeys(statement for statement, _ in group))
        kept = rewording.by_other_means(adding, group[0][1]) if len({name.lower() for _, name in group}) == 1 else ()
        yield Finding(
            name,
            Severity.MAJOR if is_absolute else Severity.MINOR,
            CHECK,
            f"The request adds {named}, but a rule stands against new dependencies. May it be added?",
            disputes.evidence((statement, disputes.cited(rule)) for statement in adding),
            f"The approach differs with and without {named}, and so do the slices.",
            (
                GateOption(
                    "keep", f"Do without {named}{disputes.dropping(adding, kept)}", retracts=adding, rewrites=kept
                ),
                GateOption("overturn", f"Add {named} as an exception"),
            ),
            f"{named} is added although {rule.citation.path} {'forbids' if is_absolute else 'discourages'} "
            "new dependencies.",
            replaces=adding,
        )


def _pattern(statements: Sequence[Statement], context: CheckContext) -> Iterator[Finding]:
    naming = [statement.text for statement in context.request.statements if mentions(statement.text)]
    found = [
        (statement, departure)
        for statement in statements
        for wanted, departure in habits.rival_tools(statement.text, context.repo_context)
        if not decided(context.repo_context).chooses(wanted.name)
        and not any(says_it_moves(text, wanted) for text in naming)
    ]
    for name, group in apart(f"{CHECK}-pattern", found, lambda pair: pair[1].asked):
        asked, usual = few(each.asked for _, each in group), few(each.usual for _, each in group)
        asking = tuple(statement for statement, _ in group)
        kept = rewording.by_other_means(asking, asked, usual)
        yield Finding(
            name,
            Severity.MINOR,
            CHECK,
            f"The request names {asked}, but the project uses {usual}. Which is meant?",
            disputes.evidence((statement, departure.quote) for statement, departure in group),
            f"The plan's commands and files differ between {asked} and {usual}.",
            (
                GateOption(
                    "keep", f"Use {usual}, not {asked}{disputes.dropping(asking, kept)}", retracts=asking, rewrites=kept
                ),
                GateOption("overturn", f"Use {asked} as well as {usual}"),
            ),
            f"The work uses {asked} although the rest of the project uses {usual}.",
        )


def _words(statements: Sequence[Statement], repo_context: RepoContext) -> Iterator[Finding]:
    found = {d.asked: (s, d) for s in reversed(statements) for d in habits.shunned_words(s.text, repo_context)}
    for name, pairs in apart(f"{CHECK}-term", reversed(found.values()), lambda pair: pair[1].asked):
        asked, usual, _ = pairs[0][1]
        yield Finding(
            name,
            Severity.MINOR,
            CHECK,
            f'The request says "{asked}" where the glossary says "{headline(usual, 40)}". Is it the same thing?',
            disputes.evidence((statement, departure.quote) for statement, departure in pairs),
            "The names in the plan, and in the code that follows it, depend on the term.",
            (GateOption("keep", f'Yes: call it "{usual}"'), GateOption("other", f'No: "{asked}" is something else')),
            f'"{asked}" means what the glossary calls "{usual}".',
        )
