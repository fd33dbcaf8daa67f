"""Does the request break a written rule, or depart from how the project does things?"""

from collections.abc import Iterator, Sequence

from groundrules.flows.gate.case import Case, Ground
from groundrules.flows.gate.grounds import dependencies, disputes, habits, limits
from groundrules.flows.gate.grounds.asks import and_more, asks
from groundrules.flows.gate.grounds.rulebook import Breach, by_folder, decided, laid_down
from groundrules.flows.gate.grounds.stances import says_it_moves
from groundrules.flows.gate.grounds.technologies import mentions
from groundrules.model.gate import Concern, Effect, Examined, Severity, Way
from groundrules.model.request import Kind, Statement
from groundrules.system.words import folded, headline

LENS = "conventions"


def examine(case: Case) -> Examined:
    ground = case.ground
    statements = asks(case.request, Kind.CONSTRAINT, Kind.CRITERION)
    folders = [folder for folder in by_folder(ground) if not folder or f"{folder}/" in case.request.text]
    breaches = [breach for statement in statements if (breach := _breach(statement, folders, ground))]
    raised = {breach.statement for breach in breaches}
    rest = [statement for statement in statements if statement not in raised]
    concerns = (
        *disputes.concerns(LENS, "rule", breaches),
        *_paths(rest, case),
        *_dependencies(rest, folders, ground),
        *_pattern(rest, case),
        *_words(statements, ground),
    )
    count = sum(len(by_folder(ground)[folder]) for folder in folders)
    rules = f"{count} written rule{'s' * (count != 1)} and " * bool(count)
    return Examined(f"the request against {rules}the tools in use", concerns, tuple(disputes.remarks("rule", breaches)))


def _breach(statement: Statement, folders: Sequence[str], ground: Ground) -> Breach | None:
    found = (breach for folder in folders for breach in laid_down(ground, folder).breaches(statement))
    others = (breach for breach in found if breach.precedent.citation.path != statement.citation.path)
    return next((breach for breach in others if not _is_decided(breach, ground)), None)


def _is_decided(breach: Breach, ground: Ground) -> bool:
    """A decision that sides with the request outweighs the rule."""
    if breach.kind == "technology":
        return decided(ground).chooses(breach.asked)
    return decided(ground).sides_with(breach)


def _paths(statements: Sequence[Statement], case: Case) -> Iterator[Concern]:
    lists = [statement for statement in case.request.all(Kind.CONTEXT) if statement.text.startswith(limits.FILES)]
    found = [
        (s, path, fence) for s in (*statements, *lists) for path, fence in limits.fenced_edits(s.text, case.ground)
    ]
    if found and any(limits.is_by_tool(statement.text) for statement in asks(case.request)):
        found = [(statement, path, fence) for statement, path, fence in found if not fence.is_made]
    if not found:
        return
    _, path, fence = found[0]
    named = and_more(f"`{path}`", len({path for _, path, _ in found}))
    leave = f"Change what `{path}` is made from" if fence.is_made else f"Leave `{path}` as it is"
    edits = tuple(dict.fromkeys(statement for statement, _, _ in found))
    yield Concern(
        f"{LENS}-off-limits",
        Severity.MAJOR,
        LENS,
        f"The request edits {named}, which is not to be edited by hand. What changes instead?",
        disputes.evidence((statement, fence.quote) for statement, _, fence in found),
        "The files of the slice cannot be listed while the one that it names is off limits.",
        (
            Way("keep", leave, retracts=() if fence.is_made else edits, adds=(Kind.CONSTRAINT, fence.quote.text)),
            Way("overturn", f"Edit `{path}` by hand this once"),
            Way("other", "Name the file to change instead", Effect.WANTS_TEXT),
        ),
        f"`{path}` is not edited by hand.",
    )


def _dependencies(statements: Sequence[Statement], folders: Sequence[str], ground: Ground) -> Iterator[Concern]:
    rules = [rule for folder in folders for rule in dependencies.dependency_rules(ground, folder)]
    found = [(s, name) for s in (statements if rules else ()) for name in dependencies.new_dependencies(s.text, ground)]
    found = [(statement, name) for statement, name in found if not decided(ground).adopts(name)]
    if not found:
        return
    rule = max(rules, key=dependencies.is_absolute)
    name = found[0][1]
    named = and_more(f"`{name}`", len({folded(name) for _, name in found}))
    adding = tuple(dict.fromkeys(statement for statement, _ in found))
    yield Concern(
        f"{LENS}-dependency",
        Severity.MAJOR if dependencies.is_absolute(rule) else Severity.MINOR,
        LENS,
        f"The request adds {named}, but a rule stands against new dependencies. May it be added?",
        disputes.evidence((statement, disputes.cited(rule)) for statement in adding),
        f"The approach differs with and without `{name}`, and so do the slices.",
        (
            Way("keep", f"Do without `{name}`", retracts=adding, adds=(Kind.CONSTRAINT, rule.text)),
            Way("overturn", f"Add `{name}` as an exception"),
        ),
        f"The work is done without `{name}`." if dependencies.is_absolute(rule) else f"`{name}` is added, as asked.",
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
    if found:
        asked, usual, _ = found[0][1]
        yield Concern(
            f"{LENS}-pattern",
            Severity.MINOR,
            LENS,
            f"The request names {asked}, but the project uses {usual}. Which is meant?",
            disputes.evidence((statement, departure.quote) for statement, departure in found),
            f"The plan's commands and files differ between {asked} and {usual}.",
            (
                Way("keep", f"Use {usual}, not {asked}", adds=(Kind.CONSTRAINT, f"Use {usual}, not {asked}.")),
                Way("overturn", f"Use {asked} as well as {usual}"),
            ),
            f"The work uses {usual}, as the rest of the project does.",
        )


def _words(statements: Sequence[Statement], ground: Ground) -> Iterator[Concern]:
    found = {d.asked: (s, d) for s in reversed(statements) for d in habits.shunned_words(s.text, ground)}
    if pairs := list(reversed(found.values())):
        asked, usual, _ = pairs[0][1]
        yield Concern(
            f"{LENS}-term",
            Severity.MINOR,
            LENS,
            f'The request says "{asked}" where the glossary says "{headline(usual, 40)}". Is it the same thing?',
            disputes.evidence((statement, departure.quote) for statement, departure in pairs),
            "The names in the plan, and in the code that follows it, depend on the term.",
            (Way("keep", f'Yes: call it "{usual}"'), Way("other", f'No: "{asked}" is something else')),
            f'"{asked}" means what the glossary calls "{usual}".',
        )
