"""Saves a drafter's reply as it came. It is verified again whenever it is used."""

import contextlib
import hashlib
import json
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from groundrules.evidence.guard import MAX_FILE_BYTES, read_heads
from groundrules.system import git, git_changes
from groundrules.system.state import StateDirectory, notices, text_of
from groundrules.text.masking import masked_data

if TYPE_CHECKING:
    from groundrules.drafting.assignment import Assignment


class Saved(NamedTuple):
    by: str
    identity: str  # of the drafter
    reply: dict[str, Any]
    answers: list[str]  # the gate's answers that it was drafted with
    remarks: str  # all that the user has asked for in redrafts


def request_key(assignment: "Assignment") -> str:
    """Give the start of the name of every draft of this request."""
    mode = assignment.gate_result and assignment.gate_result.mode
    return f"drafts/{_digest(assignment.parts, mode, assignment.request.sources, assignment.planned_files)}"


def name(assignment: "Assignment", drafter: str) -> str:
    """Name the draft by all that it rests on: the request, the drafter and the state of the tracked files."""
    root, state = assignment.root, []
    with contextlib.suppress(git.GitError):
        state.append(git.head(root))
        changed = sorted(git_changes.changed_since(root, "HEAD") & assignment.shared_files)
        state += (
            *changed,
            *(hashlib.sha256(data).hexdigest() for _, data in read_heads(root, changed, MAX_FILE_BYTES)),
        )
    return f"{request_key(assignment)}-{_digest(drafter, state)}.json"


def load(root: Path, file_name: str) -> Saved | None:
    return StateDirectory.of(root).salvage(file_name, parse)


def save(root: Path, file_name: str, saved: Saved) -> None:
    state = StateDirectory.of(root)
    try:
        state.save(file_name, masked_data(saved._asdict()))
    except OSError as error:
        notices.append(f"cannot save the draft in {state.path}: {error.strerror}")


def parse(data: dict[str, Any]) -> Saved:
    return Saved(
        text_of(data["by"]),
        text_of(data["identity"]),
        dict(data["reply"]),
        [*map(text_of, data["answers"])],
        text_of(data["remarks"]),
    )


def _digest(*values: object) -> str:
    return hashlib.sha256(json.dumps(values).encode()).hexdigest()[:12]
