"""Takes back the last write, and gives the user back the answers that led to it."""

import contextlib
from collections.abc import Sequence
from pathlib import Path

from groundrules.changes.journal import Journal
from groundrules.model.proposal import Change, Link
from groundrules.session import record
from groundrules.session.interview_file import InterviewFile
from groundrules.session.unfinished import Unfinished
from groundrules.system.errors import GroundrulesError, MachineError
from groundrules.system.state import StateDirectory, notices


def undo(root: Path, changes: Sequence[Change]) -> None:
    """The answers come back first, as an unfinished interview, so that a run that is cut off has lost none."""
    journal, state = Journal(root), StateDirectory.of(root)
    interviews = (journal.interviews(Unfinished.parse) or _typed_in_record(changes)) if changes else {}
    try:
        for name, interview in interviews.items():
            InterviewFile(state, name).bring_back(interview)
    except OSError as error:
        raise MachineError(f"cannot save your answers in {state.path}: {error.strerror}. Nothing was changed") from None
    journal.undo(changes)
    if interviews:
        notices.append("your answers are kept; the same command, or bare `groundrules`, goes on with them")


def _typed_in_record(changes: Sequence[Change]) -> dict[str, Unfinished]:
    """For a write that kept no interview, gather the typed answers that leave the record with the undo."""
    for change in changes:
        if change.path == record.PATH and not (isinstance(change.before, Link) or isinstance(change.after, Link)):
            with contextlib.suppress(GroundrulesError):
                going, staying = record.parse(change.before).answers, record.parse(change.after).answers
                if typed := {name: a for name, a in going.items() if a.text and a != staying.get(name)}:
                    return {"init.json": Unfinished(typed)}
    return {}
