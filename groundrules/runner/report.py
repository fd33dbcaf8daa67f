"""What to tell the user after a write, in the app and on the command line alike."""

import shlex
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import NamedTuple

from groundrules.changes.diff import summary
from groundrules.evidence.instructions.inventory import verification
from groundrules.interview.bank import Situation
from groundrules.model.interview import Answer, Question
from groundrules.model.proposal import Change, Offer
from groundrules.runner.session import Session

_DONE = {"create": "Created", "update": "Updated", "delete": "Removed"}


class Review(NamedTuple):
    """What the confirm step shows."""

    changes: Sequence[Change] = ()
    offers: Sequence[tuple[Offer, Sequence[Change]]] = ()
    notes: Sequence[str] = ()


def review(session: Session, unticked: Collection[str]) -> Review:
    proposal = session.propose()
    notes = [*filter(None, [proposal.refusal]), *proposal.notes, *assumed(session.assumptions())]
    return Review(session.changes(unticked), session.offers(), notes)


def written(changes: Sequence[Change]) -> list[str]:
    return [f"{_DONE[change.action]} {change.path} ({summary(change)})" for change in changes]


def assumed(assumptions: Sequence[tuple[Question, Answer]]) -> list[str]:
    taken = [f"Assumed for {q.header}: {q.describe(answer)}." for q, answer in assumptions if not answer.skipped]
    left = [question.header for question, answer in assumptions if answer.skipped]
    return taken + [f"Left unanswered: {', '.join(left)}."] * bool(left)


def next_steps(changes: Sequence[Change], root: Path, is_git: bool) -> list[tuple[str, str]]:
    """What to do, and the command for it."""
    paths = [change.path.removesuffix("/record.yaml") for change in changes]
    # `:/` makes a path start at the root, whichever folder the user is in.
    start = ":/" if Path.cwd().is_relative_to(root) and Path.cwd() != root else ""
    stage = [("Stage it for a commit", shlex.join(["git", "add", *(start + path for path in paths)]))]
    return [
        *stage * is_git,
        ("Say more, or refresh it", "groundrules init"),
        ("Keep it true, in CI or a pre-commit hook", "groundrules check"),
        ("Take it back", "groundrules undo"),
    ]


def verified(session: Session) -> list[str]:
    """Each file was read back as it was written; the three-file layout is also checked as a whole."""
    if not Situation(session.evidence, session.answers).chose("layout", "split"):
        return []
    lacking = [check["message"] for check in verification(session.root)["checks"] if not check["ok"]]
    return [
        f"The three-file layout is not complete: {'; '.join(lacking)}."
        if lacking
        else "Verified the three-file layout."
    ]
