"""Finds where a request names another tool than the project's, or a term that its glossary avoids."""

import functools
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from groundrules.evidence import technologies
from groundrules.evidence.technologies import Technology, mentions
from groundrules.flows.gate import rewording
from groundrules.flows.gate.context import CheckContext, RepoContext
from groundrules.flows.gate.repo_conflicts import rule_questions
from groundrules.flows.gate.repo_conflicts.rule_index import decision_index
from groundrules.flows.gate.repo_conflicts.technology_choices import says_it_moves, taken_up
from groundrules.flows.gate.repo_conflicts.usage import usage
from groundrules.flows.gate.wording import by_subject, few
from groundrules.model.evidence import DISPUTED, Citation, Field
from groundrules.model.gate import Finding, GateOption, Quote, Severity, WrittenRule
from groundrules.model.request import Statement
from groundrules.text.patterns import lazy
from groundrules.text.words import headline

_TOOLS = ("package manager", "test framework", "build tool")
_ENTRY = lazy(r"(?P<term>.+) \(avoid: (?P<others>.+)\)")
_SAY = lazy(
    r"(?i)\b(?:say|use the (?:term|word)|call (?:it|them)(?: an?)?) [\"“`]?(?P<term>[\w -]{2,30}?)[\"”`]?,? "
    r"(?:not|never|instead of|rather than) (?P<others>[^.;]+)"
)


class Difference(NamedTuple):
    asked: str
    usual: str
    quote: Quote


def tool_findings(statements: Sequence[Statement], context: CheckContext) -> Iterator[Finding]:
    naming = [statement.text for statement in context.request.statements if mentions(statement.text)]
    found = [
        (statement, difference)
        for statement in statements
        for wanted, difference in _other_tools(statement.text, context.repo_context)
        if not decision_index(context.repo_context).chooses(wanted.name)
        and not any(says_it_moves(text, wanted) for text in naming)
    ]
    for name, group in by_subject("conventions-pattern", found, lambda pair: pair[1].asked):
        asked, usual = few(each.asked for _, each in group), few(each.usual for _, each in group)
        asking = tuple(statement for statement, _ in group)
        kept = rewording.with_other_technology(asking, asked, usual)
        yield Finding(
            name,
            Severity.MINOR,
            "conventions",
            f"The request names {asked}, but the project uses {usual}. Which is meant?",
            rule_questions.evidence((statement, difference.quote) for statement, difference in group),
            f"The plan's commands and files differ between {asked} and {usual}.",
            (
                GateOption(
                    "keep",
                    f"Use {usual}, not {asked}{rule_questions.dropping(asking, kept)}",
                    retracts=asking,
                    rewrites=kept,
                ),
                GateOption("overturn", f"Use {asked} as well as {usual}"),
            ),
            f"The work uses {asked} although the rest of the project uses {usual}.",
        )


def term_findings(statements: Sequence[Statement], repo_context: RepoContext) -> Iterator[Finding]:
    found = {d.asked: (s, d) for s in reversed(statements) for d in _avoided_words(s.text, repo_context)}
    for name, pairs in by_subject("conventions-term", reversed(found.values()), lambda pair: pair[1].asked):
        asked, usual, _ = pairs[0][1]
        yield Finding(
            name,
            Severity.MINOR,
            "conventions",
            f'The request says "{asked}" where the glossary says "{headline(usual, 40)}". Is it the same thing?',
            rule_questions.evidence((statement, difference.quote) for statement, difference in pairs),
            "The names in the plan, and in the code that follows it, depend on the term.",
            (GateOption("keep", f'Yes: call it "{usual}"'), GateOption("other", f'No: "{asked}" is something else')),
            f'"{asked}" means what the glossary calls "{usual}".',
        )


def _other_tools(text: str, repo_context: RepoContext) -> Iterator[tuple[Technology, Difference]]:
    for wanted in taken_up(text):
        usual = _tools(repo_context).get(wanted.family)
        if usual and usual[0] != wanted.name and not usage(repo_context).of(wanted):
            yield wanted, Difference(wanted.name, usual[0], Quote(usual[1], f"the project uses {usual[0]}"))


def _avoided_words(text: str, repo_context: RepoContext) -> Iterator[Difference]:
    """Yield the avoided words in the text. A sentence that has both words tells two things apart."""
    prose = re.sub(r"`[^`]*`", "", text).lower()
    for word, term, rule in _glossary(repo_context):
        if word in prose and term.lower() not in prose and re.search(rf"\b{re.escape(word)}s?\b", prose):
            yield Difference(word, term, Quote(rule.citation, rule.text))


@functools.lru_cache(maxsize=4)
def _tools(repo_context: RepoContext) -> dict[str, tuple[str, Citation]]:
    """Map each job to the project's tool for it, where it has only one."""
    found: dict[str, dict[str, Citation]] = {}
    for fact in repo_context.evidence.all(Field.STACK, Field.MANAGER):
        tool = technologies.named(fact.value)
        if tool and tool.family.endswith(_TOOLS) and fact.citations and fact.detail != DISPUTED:
            found.setdefault(tool.family, {}).setdefault(tool.name, fact.citations[0])
    return {family: next(iter(tools.items())) for family, tools in found.items() if len(tools) == 1}


@functools.lru_cache(maxsize=4)
def _glossary(repo_context: RepoContext) -> list[tuple[str, str, WrittenRule]]:
    entries = [(m, p) for p in repo_context.conventions if (m := _ENTRY.fullmatch(p.text) or _SAY.search(p.text))]
    defined = {match["term"].lower() for match, _ in entries}
    return [
        (word, match["term"], rule)
        for match, rule in entries
        for other in re.split(r",? or |[,;/] ?", match["others"])
        if len(word := other.strip(' "“”`').lower()) > 2 and word not in defined
    ]
