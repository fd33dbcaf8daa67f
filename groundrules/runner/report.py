"""What to tell the user after a write, in the app and on the command line alike."""

import shlex
from collections.abc import Sequence
from pathlib import Path

from groundrules.changes.diff import summary
from groundrules.model.interview import Answer, Question
from groundrules.model.proposal import Change
from groundrules.system.files import resolve_inside

_DONE = {"create": "Created", "update": "Updated", "delete": "Removed"}


def written(changes: Sequence[Change]) -> list[str]:
    return [f"{_DONE[change.action]} {change.path} ({summary(change) or 'empty'})" for change in changes]


def assumed(assumptions: Sequence[tuple[Question, Answer]]) -> list[str]:
    taken = [f"Assumed for {q.header}: {q.describe(answer)}." for q, answer in assumptions if not answer.skipped]
    left = [question.header for question, answer in assumptions if answer.skipped]
    return taken + [f"Not answered, so nothing is added for: {', '.join(left)}."] * bool(left)


def next_steps(changes: Sequence[Change], root: Path, is_git: bool) -> list[tuple[str, str]]:
    """What to do, and the command for it."""
    real = (
        (resolve_inside(root, change.path) or root / change.path).relative_to(root).as_posix() for change in changes
    )
    paths = dict.fromkeys(path.removesuffix("/record.yaml") for path in (*(change.path for change in changes), *real))
    # `:/` makes a path start at the root, whichever folder the user is in.
    start = ":/" if Path.cwd().is_relative_to(root) and Path.cwd() != root else ""
    stage = [("Stage it for a commit", shlex.join(["git", "add", *(start + path for path in paths)]))]
    return [*stage * is_git, ("Say more, or refresh it", "groundrules init"), ("Take it back", "groundrules undo")]
