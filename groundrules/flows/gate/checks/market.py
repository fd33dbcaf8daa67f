"""Notes common practice on which neither the request nor the repository says anything."""

import functools
import re
from itertools import islice
from typing import NamedTuple

from groundrules.flows.gate.completeness.sorting import sort_statements
from groundrules.flows.gate.completeness.vocabulary import lowered
from groundrules.flows.gate.context import CheckContext, RepoContext
from groundrules.flows.gate.word_lists import phrases, whole_words
from groundrules.flows.gate.wording import quotes
from groundrules.model.gate import CheckResult, Finding, GateOption, Quote, Severity
from groundrules.model.request import Kind, Statement
from groundrules.system.resources import packaged
from groundrules.text.negation import is_prohibition
from groundrules.text.patterns import lazy

CHECK = "market"

_MOST_CONCERNS = 2


class Practice(NamedTuple):
    id: str
    topic: str
    when: re.Pattern[str]
    settled_by: re.Pattern[str]
    code: list[str]
    question: str
    practice: str


def examine(context: CheckContext) -> CheckResult:
    work = [
        each
        for each in sort_statements(context.request).wishes
        if (each.is_title or each.kind in (Kind.GOAL, Kind.STEP))
        and not (is_prohibition(each.text) or phrases("adds_nothing").match(lowered(each.text)))
    ]
    if not work:
        return CheckResult("", unchecked="no sentence was recognised that asks for something new")
    everything = " ".join([context.request.text, *(each.text for each in context.request.statements)]).lower()
    findings = (
        _finding(practice, wish)
        for practice in _bank()
        if (wish := next((each for each in work if practice.when.search(lowered(each.text))), None))
        and not practice.settled_by.search(everything)
        and not _repository_speaks(practice.id, context.repo_context)
    )
    checked = f"whether it names the subject of one of {len(_bank())} common practices"
    return CheckResult(checked, tuple(islice(findings, _MOST_CONCERNS)))


@functools.cache
def _bank() -> tuple[Practice, ...]:
    return tuple(
        Practice(**entry | {"when": whole_words(entry["when"]), "settled_by": lazy(entry["settled_by"])})
        for entry in packaged("banks", "market.yaml")["practices"]
    )


@functools.lru_cache(maxsize=32)
def _repository_speaks(practice_id: str, repo_context: RepoContext) -> bool:
    practice = next(each for each in _bank() if each.id == practice_id)
    for rule in (*repo_context.decisions, *repo_context.conventions):
        text = f"{rule.title} {rule.text}".lower()
        if re.search(practice.topic, text) and practice.settled_by.search(text):
            return True
    return any(repo_context.search.mentions(name, 1) for name in practice.code)


def _finding(practice: Practice, wish: Statement) -> Finding:
    return Finding(
        f"{CHECK}-{practice.id}",
        Severity.MINOR,
        CHECK,
        practice.question,
        (*quotes([wish]), Quote(None, "anything on this, in the request, the code, the decisions or the conventions")),
        "The plan's constraints say nothing on it, so whoever builds it will choose.",
        (
            GateOption("follow", practice.practice, adds=(Kind.CONSTRAINT, f"{practice.practice}.")),
            GateOption("leave", "Leave it to whoever builds it"),
        ),
        f"Left to whoever builds it. Common practice: {practice.practice[0].lower()}{practice.practice[1:]}.",
        asks_for=Kind.CONSTRAINT,
    )
