"""Collects the values that a team's template can name."""

from collections.abc import Sequence

from groundrules.interview import team_bank
from groundrules.model.evidence import Evidence, Role
from groundrules.model.team import Team
from groundrules.team.filling import Said
from groundrules.team.sandbox import Values


def sample(team: Team, flow: str) -> Values:
    """Return a value for every name, for checking a template before there is an answer."""
    return {
        "name": "name",
        "purpose": "purpose",
        "stack": ["one", "two"],
        "commands": {str(role): "run" for role in Role},
        "answers": dict.fromkeys(team_bank.ids(team, flow), "answer"),
    }


def values(evidence: Evidence, flow: str, said: Said, name: str, purpose: str, stack: Sequence[str]) -> Values:
    """Return the real values, each on one line. An unknown one is empty."""
    answers = {question.id: question.describe(answer) for question, answer in said}
    picked = {c.role: c.run for c in reversed(evidence.commands) if c.picked and c.cwd == "."}
    return {
        "name": _one_line(name),
        "purpose": _one_line(purpose),
        "stack": [_one_line(each) for each in stack if each.strip()],
        "commands": {str(role): _one_line(picked.get(role, "")) for role in Role},
        "answers": {key: answers.get(key, "") for key in team_bank.ids(evidence.team, flow)},
    }


def _one_line(text: str) -> str:
    return " ".join(text.split())
