"""Asks a team's own questions. Each answer becomes a decision or a constraint of the project."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from groundrules.flows.start import closing
from groundrules.flows.start.questions import BANK
from groundrules.flows.start.subject import StartContext
from groundrules.interview import lists
from groundrules.model.interview import Question
from groundrules.model.kickoff import Decision, Project

_LIMIT = 4


def names(context: StartContext) -> list[str]:
    return BANK.within(context.evidence).team_ids


def stages(context: StartContext) -> Iterator[dict[str, Any]]:
    bank = BANK.within(context.evidence)
    for key, title, asked in bank.team_rounds([name for name in bank.team_ids if bank.is_open(name, context)], _LIMIT):
        yield {"key": key, "title": title, "ask": asked}


def origin(question: Question, context: StartContext) -> str:
    """Return the key that links the answer's lines in PROJECT.md to the question."""
    return "constraints" if _is_constraint(question, context) else question.header


def answered(question: Question, context: StartContext) -> Project:
    project, answer = context.project, context.answers.get(question.id)
    if answer is None:
        return project
    chosen = [option.writes for option in question.options if option.key in answer.keys and option.writes]
    typed = lists.lines(answer.text)
    if _is_constraint(question, context):
        texts = [f"{text} (assumed)" if answer.assumed else text for text in chosen]
        texts += (f"{question.header}: {line}" for line in typed)
        return replace(project, constraints=tuple(dict.fromkeys([*project.constraints, *texts])))
    rationale = closing.INFERRED if answer.assumed else closing.CHOSEN
    rows = (Decision(question.header, rationale, text) for text in (*chosen, *typed))
    return replace(project, decisions=(*project.decisions, *rows))


def _is_constraint(question: Question, context: StartContext) -> bool:
    return bool(BANK.within(context.evidence).entries[question.id]["section"] == "constraints")
