"""What to tell the user after a write, in the app and on the command line alike."""

from collections.abc import Sequence

from groundrules.changes.diff import summary
from groundrules.model.interview import Answer, Question
from groundrules.model.proposal import Change

_DONE = {"create": "Created", "update": "Updated", "delete": "Removed"}


def written(changes: Sequence[Change]) -> list[str]:
    return [f"{_DONE[change.action]} {change.path} ({summary(change) or 'empty'})" for change in changes]


def assumed(assumptions: Sequence[tuple[Question, Answer]]) -> list[str]:
    taken = [f"Assumed for {q.header}: {q.describe(answer)}." for q, answer in assumptions if not answer.skipped]
    left = [question.header for question, answer in assumptions if answer.skipped]
    return taken + [f"Left open: {', '.join(left)}."] * bool(left)


def next_steps(changes: Sequence[Change], is_git: bool) -> list[tuple[str, str]]:
    """What to do, and the command for it."""
    paths = " ".join(dict.fromkeys(change.path.removesuffix("/record.yaml") for change in changes))
    commit = [("Stage it for a commit", f"git add {paths}")]
    return [*commit * is_git, ("Say more, or refresh it", "groundrules init"), ("Take it back", "groundrules undo")]
