"""Puts what a request goes against as questions."""

from collections.abc import Iterable, Sequence

from groundrules.flows.gate import rewording
from groundrules.flows.gate.act.wording import few
from groundrules.flows.gate.repo_conflicts.asks import QUOTED_WORDS, and_more, asks, quoted
from groundrules.flows.gate.repo_conflicts.rulebook import Breach
from groundrules.flows.gate.repo_conflicts.subjects import apart
from groundrules.model.gate import Effect, Finding, GateOption, Precedent, Quote, Remark, Rewrites, Severity
from groundrules.model.request import Kind, Request, Statement
from groundrules.text.patterns import lazy
from groundrules.text.words import first_sentences, headline

MAX_SHOWN = 5

_DATE = lazy(r"^\d{4}-\d\d-\d\d\W+")


def cited(precedent: Precedent) -> Quote:
    """An answer of a word or two means nothing without its question."""
    is_bare = precedent.title.endswith("?") and len(precedent.text.split()) < 4
    text = f"{precedent.title} {precedent.text}" if is_bare else precedent.text
    return Quote(precedent.citation, first_sentences(text, QUOTED_WORDS))


def evidence(pairs: Iterable[tuple[Statement, Quote]]) -> tuple[Quote, ...]:
    quotes = [quote for statement, against in list(pairs)[:MAX_SHOWN] for quote in (quoted(statement), against)]
    return tuple(dict.fromkeys(quotes))


def findings(lens: str, noun: str, breaches: Sequence[Breach], request: Request) -> list[Finding]:
    """One for each thing that is settled. `noun` is what the lens calls a precedent."""
    kinds: dict[str, list[Breach]] = {}
    for breach in breaches:
        if not breach.in_code:
            kinds.setdefault(breach.kind, []).append(breach)
    groups = (group for kind, alike in kinds.items() for group in apart(f"{lens}-{kind}", alike, _subject))
    return [_finding(name, lens, noun, group, request) for name, group in groups]


def remarks(noun: str, breaches: Sequence[Breach]) -> list[Remark]:
    """The code outweighs what is written about it."""
    overtaken = {breach.asked: breach for breach in breaches if breach.in_code}
    return [
        Remark(
            f"A {noun} speaks against {name}, but the code already uses it.",
            (Quote(breach.in_code, name), cited(breach.precedent)),
        )
        for name, breach in overtaken.items()
    ]


def _subject(breach: Breach) -> str:
    return breach.asked or _DATE.sub("", cited(breach.precedent).text)


def _finding(name: str, lens: str, noun: str, breaches: Sequence[Breach], request: Request) -> Finding:
    first = breaches[0]
    statements = tuple(dict.fromkeys(breach.statement for breach in breaches))
    count = len({_subject(breach).lower() for breach in breaches})
    asked = few((headline(breach.asked, 40) for breach in breaches), 50) if first.asked else ""
    rule = and_more(headline(_DATE.sub("", cited(first.precedent).text), 50), count)
    # Answers are logged and read back as decisions, so each label has to state its choice in full.
    if first.settled and count == 1:
        question = f"The request uses {asked}, but a {noun} says {first.settled}. Which holds?"
        keep, overturn = f"use {first.settled}, not {asked}", f"use {asked} instead of {first.settled}"
    elif asked:
        question = f'A {noun} rules out "{asked}", which the request asks for. Which holds?'
        keep, overturn = rule, f"allow {asked}"
    else:
        question = f'The request goes against "{rule}". Does that {noun} still hold?'
        keep, overturn = rule, headline(first.statement.text, 70)
    rewrites = _kept(breaches, request, follows=True)
    wanted = asked or f'"{headline(first.statement.text, 60)}"'
    return Finding(
        name,
        Severity.MAJOR,
        lens,
        question,
        evidence((breach.statement, cited(breach.precedent)) for breach in breaches),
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
        f'The plan keeps {wanted} although a {noun} says "{rule}".',
        replaces=statements,
        rewrites=lambda said: _kept(breaches, request, follows=False),
    )


def dropping(statements: Iterable[Statement], rewrites: Rewrites) -> str:
    """The end of the label of an option that retracts them."""
    return "; drop what asks otherwise" * bool({statement.text for statement in statements} - dict(rewrites).keys())


def _kept(breaches: Sequence[Breach], request: Request, *, follows: bool) -> Rewrites:
    """The statements without what they go against; if it `follows` the precedent, with that in its place."""
    first, statements = breaches[0], asks(request, Kind.CONSTRAINT, Kind.CRITERION)
    if first.kind == "value" and follows:
        return rewording.giving_way((breach.statement, breach.precedent.text) for breach in breaches)
    is_one_technology = first.kind == "technology" and all(breach.asked == first.asked for breach in breaches)
    return rewording.by_other_means(statements, first.asked, first.settled * follows) if is_one_technology else ()
