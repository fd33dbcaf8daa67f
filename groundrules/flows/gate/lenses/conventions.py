"""Does the request break a written rule, or depart from how the project does things?"""

from collections.abc import Iterator, Sequence

from groundrules.flows.gate import rewording
from groundrules.flows.gate.act.wording import few
from groundrules.flows.gate.case import Case, Ground
from groundrules.flows.gate.grounds import dependencies, disputes, habits, limits, off_limits
from groundrules.flows.gate.grounds.asks import asks
from groundrules.flows.gate.grounds.rulebook import Breach, by_folder, decided, laid_down, unrelated
from groundrules.flows.gate.grounds.stances import says_it_moves
from groundrules.flows.gate.grounds.subjects import apart
from groundrules.flows.gate.grounds.technologies import mentions
from groundrules.model.gate import Concern, Examined, Severity, Way
from groundrules.model.request import Kind, Statement
from groundrules.system.words import headline

LENS = "conventions"


def examine(case: Case) -> Examined:
    ground = case.ground
    statements = asks(case.request, Kind.CONSTRAINT, Kind.CRITERION)
    folders = [folder for folder in by_folder(ground) if not folder or f"{folder}/" in case.request.text]
    breaches = [breach for statement in statements for breach in _breaches(statement, folders, ground)]
    raised = {breach.statement for breach in breaches}
    rest = [statement for statement in statements if statement not in raised]
    concerns = (
        *disputes.concerns(LENS, "rule", breaches, case.request),
        *_paths(statements, case),
        *_dependencies(rest, folders, ground),
        *_pattern(rest, case),
        *_words(statements, ground),
    )
    count = sum(len(by_folder(ground)[folder]) for folder in folders)
    rules = f"{count} written rule{'s' * (count != 1)} and " * bool(count)
    return Examined(f"the request against {rules}the tools in use", concerns, tuple(disputes.remarks("rule", breaches)))


def _breaches(statement: Statement, folders: Sequence[str], ground: Ground) -> list[Breach]:
    found = (breach for folder in folders for breach in laid_down(ground, folder).breaches(statement))
    others = (breach for breach in found if breach.precedent.citation.path != statement.citation.path)
    return unrelated(breach for breach in others if not _is_decided(breach, ground))


def _is_decided(breach: Breach, ground: Ground) -> bool:
    """A decision that sides with the request outweighs the rule."""
    if breach.kind == "technology":
        return decided(ground).chooses(breach.asked)
    return decided(ground).sides_with(breach)


def _paths(statements: Sequence[Statement], case: Case) -> Iterator[Concern]:
    lists = [statement for statement in case.request.all(Kind.CONTEXT) if statement.text.startswith(limits.FILES)]
    found = [
        off_limits.Edit(s, *edit) for s in (*statements, *lists) for edit in limits.fenced_edits(s.text, case.ground)
    ]
    if found and any(limits.is_by_tool(statement.text) for statement in asks(case.request)):
        found = [edit for edit in found if not edit.fence.is_made]
    for name, edits in apart(f"{LENS}-off-limits", found, lambda edit: edit.path):
        yield off_limits.concern(name, edits, case.ground)


def _dependencies(statements: Sequence[Statement], folders: Sequence[str], ground: Ground) -> Iterator[Concern]:
    rules = [rule for folder in folders for rule in dependencies.dependency_rules(ground, folder)]
    found = [(s, name) for s in (statements if rules else ()) for name in dependencies.new_dependencies(s.text, ground)]
    found = [(statement, name) for statement, name in found if not decided(ground).adopts(name)]
    for name, group in apart(f"{LENS}-dependency", found, lambda pair: pair[1]):
        rule = max(rules, key=dependencies.is_absolute)
        is_absolute = dependencies.is_absolute(rule)
        named = few({package.lower(): f"`{package}`" for _, package in reversed(group)}.values())
        adding = tuple(dict.fromkeys(statement for statement, _ in group))
        kept = rewording.by_other_means(adding, group[0][1]) if len({name.lower() for _, name in group}) == 1 else ()
        yield Concern(
            name,
            Severity.MAJOR if is_absolute else Severity.MINOR,
            LENS,
            f"The request adds {named}, but a rule stands against new dependencies. May it be added?",
            disputes.evidence((statement, disputes.cited(rule)) for statement in adding),
            f"The approach differs with and without {named}, and so do the slices.",
            (
                Way("keep", f"Do without {named}{disputes.dropping(adding, kept)}", retracts=adding, rewrites=kept),
                Way("overturn", f"Add {named} as an exception"),
            ),
            f"{named} is added although {rule.citation.path} {'forbids' if is_absolute else 'discourages'} "
            "new dependencies.",
            replaces=adding,
        )


def _pattern(statements: Sequence[Statement], case: Case) -> Iterator[Concern]:
    naming = [statement.text for statement in case.request.statements if mentions(statement.text)]
    found = [
        (statement, departure)
        for statement in statements
        for wanted, departure in habits.rival_tools(statement.text, case.ground)
        if not decided(case.ground).chooses(wanted.name) and not any(says_it_moves(text, wanted) for text in naming)
    ]
    for name, group in apart(f"{LENS}-pattern", found, lambda pair: pair[1].asked):
        asked, usual = few(each.asked for _, each in group), few(each.usual for _, each in group)
        asking = tuple(statement for statement, _ in group)
        kept = rewording.by_other_means(asking, asked, usual)
        yield Concern(
            name,
            Severity.MINOR,
            LENS,
            f"The request names {asked}, but the project uses {usual}. Which is meant?",
            disputes.evidence((statement, departure.quote) for statement, departure in group),
            f"The plan's commands and files differ between {asked} and {usual}.",
            (
                Way(
                    "keep", f"Use {usual}, not {asked}{disputes.dropping(asking, kept)}", retracts=asking, rewrites=kept
                ),
                Way("overturn", f"Use {asked} as well as {usual}"),
            ),
            f"The work uses {asked} although the rest of the project uses {usual}.",
        )


def _words(statements: Sequence[Statement], ground: Ground) -> Iterator[Concern]:
    found = {d.asked: (s, d) for s in reversed(statements) for d in habits.shunned_words(s.text, ground)}
    for name, pairs in apart(f"{LENS}-term", reversed(found.values()), lambda pair: pair[1].asked):
        asked, usual, _ = pairs[0][1]
        yield Concern(
            name,
            Severity.MINOR,
            LENS,
            f'The request says "{asked}" where the glossary says "{headline(usual, 40)}". Is it the same thing?',
            disputes.evidence((statement, departure.quote) for statement, departure in pairs),
            "The names in the plan, and in the code that follows it, depend on the term.",
            (Way("keep", f'Yes: call it "{usual}"'), Way("other", f'No: "{asked}" is something else')),
            f'"{asked}" means what the glossary calls "{usual}".',
        )
