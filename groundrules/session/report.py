"""Words the review and what is said after a write, in the app and on the command line alike."""

import contextlib
import shlex
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from groundrules.changes.diff import has_mask, summary
from groundrules.evidence.instructions.inventory import verification
from groundrules.model.interview import Answer, Question
from groundrules.model.proposal import Change, Offer, Proposal
from groundrules.system import git_index
from groundrules.system.git import GitError
from groundrules.text.display import counted, one_line
from groundrules.text.encoding import skim
from groundrules.text.masking import MASKED_NOTE, spans
from groundrules.text.words import headline

if TYPE_CHECKING:  # the overview shows reviews too, and starts sooner without a session
    from groundrules.session.session import Session

_SLICES_TOLD = 10
_DONE = {"create": "Created", "update": "Updated", "delete": "Removed"}


class Review(NamedTuple):
    """Holds what the confirm step shows."""

    changes: Sequence[Change] = ()
    offers: Sequence[tuple[Offer, Sequence[Change]]] = ()
    notes: Sequence[str] = ()


def review(session: "Session", unticked: Collection[str]) -> Review:
    proposal = session.propose()
    notes = [*filter(None, [proposal.refusal]), *proposal.notes, *assumed(session.assumptions())]
    notes += (f"Assumed at the gate: {text}" for text in (session.gate.keeper.assumed.values() if session.gate else ()))
    changes = session.changes(unticked)
    if any(map(has_mask, changes)):
        notes.append(MASKED_NOTE)
    return Review(changes, session.offers(), notes)


def written(changes: Sequence[Change]) -> list[str]:
    return [f"{_DONE[change.action]} {one_line(change.path)} ({summary(change)})" for change in changes]


def assumed(assumptions: Sequence[tuple[Question, Answer]]) -> list[str]:
    """Give a line for each of the flow's own assumptions, and one for all of a slice's."""
    scopes: dict[str, list[tuple[Question, Answer]]] = {}
    for question, answer in assumptions:
        scope = question.id.partition("/")[0] if question.id.startswith("slice-") else ""
        scopes.setdefault(scope, []).append((question, answer))
    lines = []
    for scope, pairs in list(scopes.items())[:_SLICES_TOLD]:
        taken = [
            f"{question.header}: {_taken(question, answer, bool(scope))}"
            for question, answer in pairs
            if not answer.skipped
        ]
        left = ", ".join(dict.fromkeys(question.header for question, answer in pairs if answer.skipped))
        unanswered = [f"Left unanswered: {left}."] if left else []
        if scope:
            said = [f"assumed {'; '.join(taken)}."] if taken else []
            lines.append(f"{scope}: {' '.join(said + unanswered)}")
        else:
            lines += [f"Assumed for {text}." for text in taken] + unanswered
    if len(scopes) > _SLICES_TOLD:
        lines.append(f"The plan's open_assumptions has those of {len(scopes) - _SLICES_TOLD} more slices.")
    return lines


def _taken(question: Question, answer: Answer, is_short: bool) -> str:
    if question.id.startswith("drafted."):  # the diff has their text
        return f"{counted(len(answer.keys), 'line')} that nobody has reviewed"
    return headline(question.describe(answer), 100) if is_short else question.describe(answer)


def next_steps(changes: Sequence[Change], session: "Session", proposal: Proposal) -> list[tuple[str, str]]:
    """List what to do next, and the command for it."""
    paths = [path.removesuffix("/record.yaml") for path in _to_commit(session.root, changes)]
    steps = [*proposal.next_steps, ("Take it back", "groundrules undo")]
    if paths and session.evidence.is_git:
        # `:/` makes a path start at the root, whichever folder the user is in.
        start = ":/" if session.root in Path.cwd().parents else ""
        steps.insert(0, ("Stage it for a commit", shlex.join(["git", "add", *(start + path for path in paths)])))
    return steps


def _to_commit(root: Path, changes: Sequence[Change]) -> list[str]:
    """Leave out what git ignores, what holds a secret, and a removed file that git never had."""
    ignored: set[str] = set()
    with contextlib.suppress(GitError):
        ignored = git_index.ignored(root, [change.path for change in changes])
    tracked = git_index.shared_files(root) if any(change.after is None for change in changes) else set()
    return [
        change.path
        for change in changes
        if change.path not in ignored
        and (change.after is not None or change.path in tracked)
        and not (isinstance(change.after, bytes) and spans(skim(change.after)))
    ]


def verified(session: "Session") -> list[str]:
    """Check the three-file layout as a whole, if it was chosen. Each single file was read back when written."""
    if session.setup.name != "init" or not session.situation().chose("layout", "split"):
        return []
    lacking = [check["message"] for check in verification(session.root)["checks"] if not check["ok"]]
    return [
        f"The three-file layout is not complete: {'; '.join(lacking)}."
        if lacking
        else "Verified the three-file layout."
    ]
