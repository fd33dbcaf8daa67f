"""Writes the questions about decisions and conventions that a request goes against."""

from collections.abc import Iterable, Sequence

from groundrules.flows.gate import rewording
from groundrules.flows.gate.repo_conflicts.requested import QUOTED_WORDS, and_more, quoted, requested
from groundrules.flows.gate.repo_conflicts.rule_index import Violation
from groundrules.flows.gate.wording import by_subject, few
from groundrules.model.gate import Effect, Finding, GateOption, Quote, Remark, Rewrites, Severity, WrittenRule
from groundrules.model.request import Kind, Request, Statement
from groundrules.text.patterns import lazy
from groundrules.text.words import first_sentences, headline

MAX_SHOWN = 5

_DATE = lazy(r"^\d{4}-\d\d-\d\d\W+")


def quote_of(rule: WrittenRule) -> Quote:
    """Quote a rule. An answer of a word or two comes with its question."""
    is_bare = rule.title.endswith("?") and len(rule.text.split()) < 4
    text = f"{rule.title} {rule.text}" if is_bare else rule.text
    return Quote(rule.citation, first_sentences(text, QUOTED_WORDS))


def evidence(pairs: Iterable[tuple[Statement, Quote]]) -> tuple[Quote, ...]:
    quotes = [quote for statement, against in list(pairs)[:MAX_SHOWN] for quote in (quoted(statement), against)]
    return tuple(dict.fromkeys(quotes))


def findings(check: str, noun: str, violations: Sequence[Violation], request: Request) -> list[Finding]:
    """Make one finding for each subject. `noun` is "decision" or "rule"."""
    kinds: dict[str, list[Violation]] = {}
    for violation in violations:
        if not violation.in_code:
            kinds.setdefault(violation.kind, []).append(violation)
    groups = (group for kind, alike in kinds.items() for group in by_subject(f"{check}-{kind}", alike, _subject))
    return [_finding(name, check, noun, group, request) for name, group in groups]


def remarks(noun: str, violations: Sequence[Violation]) -> list[Remark]:
    """State, without asking, where the code already goes against a rule, since the code outweighs it."""
    overtaken = {violation.asked: violation for violation in violations if violation.in_code}
    return [
        Remark(
            f"A {noun} speaks against {name}, but the code already uses it.",
            (Quote(violation.in_code, name), quote_of(violation.rule)),
        )
        for name, violation in overtaken.items()
    ]


def _subject(violation: Violation) -> str:
    return violation.asked or _DATE.sub("", quote_of(violation.rule).text)


def _finding(name: str, check: str, noun: str, violations: Sequence[Violation], request: Request) -> Finding:
    first = violations[0]
    statements = tuple(dict.fromkeys(violation.statement for violation in violations))
    count = len({_subject(violation).lower() for violation in violations})
    asked = few((headline(violation.asked, 40) for violation in violations), 50) if first.asked else ""
    short_rule = and_more(headline(_DATE.sub("", quote_of(first.rule).text), 50), count)
    # Answers are logged and read back as decisions, so each label has to state its choice in full.
    if first.settled and count == 1:
        question = f"The request uses {asked}, but a {noun} says {first.settled}. Which holds?"
        keep, overturn = f"use {first.settled}, not {asked}", f"use {asked} instead of {first.settled}"
    elif asked:
        question = f'A {noun} rules out "{asked}", which the request asks for. Which holds?'
        keep, overturn = short_rule, f"allow {asked}"
    else:
        question = f'The request goes against "{short_rule}". Does that {noun} still hold?'
        keep, overturn = short_rule, headline(first.statement.text, 70)
    rewrites = _kept(violations, request, follows=True)
    wanted = asked or f'"{headline(first.statement.text, 60)}"'
    return Finding(
        name,
        Severity.MAJOR,
        check,
        question,
        evidence((violation.statement, quote_of(violation.rule)) for violation in violations),
        f'The slice for "{headline(first.statement.text, 60)}" cannot follow both the request and the {noun}.',
        (
            GateOption(
                "keep",
                f"Keep the {noun}: {keep}{dropping(statements, rewrites)}",
                retracts=statements,
                rewrites=rewrites,
            ),
            GateOption("overturn", f"Overturn the {noun}: {overturn}"),
            GateOption("hold", "Take it back to the request's author", Effect.HOLDS),
        ),
        f'The plan keeps {wanted} although a {noun} says "{short_rule}".',
        replaces=statements,
        rewrites=lambda said: _kept(violations, request, follows=False),
    )


def dropping(statements: Iterable[Statement], rewrites: Rewrites) -> str:
    """Return the end of an option's label, which warns if the option drops a statement."""
    dropped = {statement.text for statement in statements} - dict(rewrites).keys()
    return "; drop what asks otherwise" if dropped else ""


def _kept(violations: Sequence[Violation], request: Request, *, follows: bool) -> Rewrites:
    """Reword the statements without what breaks the rule, and with the rule's choice if it `follows` that."""
    first, statements = violations[0], requested(request, Kind.CONSTRAINT, Kind.CRITERION)
    if first.kind == "value" and follows:
        return rewording.with_winning_values((violation.statement, violation.rule.text) for violation in violations)
    is_one_technology = first.kind == "technology" and all(violation.asked == first.asked for violation in violations)
    return (
        rewording.with_other_technology(statements, first.asked, first.settled if follows else "")
        if is_one_technology
        else ()
    )
