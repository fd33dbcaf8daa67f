"""Takes back the last write, and gives the user back the answers that led to it."""

from collections.abc import Sequence
from pathlib import Path

from groundrules.changes.journal import Journal
from groundrules.model.proposal import Change
from groundrules.session.interview_file import InterviewFile
from groundrules.session.unfinished import Unfinished
from groundrules.system.errors import MachineError
from groundrules.system.state import StateDirectory, notices


def undo(root: Path, changes: Sequence[Change]) -> None:
    """The answers come back first, as an unfinished interview, so that a run that is cut off has lost none."""
    journal, state = Journal(root), StateDirectory.of(root)
    interviews = journal.interviews(Unfinished.parse) if changes else {}
    try:
        for name, interview in interviews.items():
            InterviewFile(state, name).bring_back(interview)
    except OSError as error:
        raise MachineError(f"cannot save your answers in {state.path}: {error.strerror}. Nothing was changed") from None
    journal.undo(changes)
    if interviews:
        notices.append("your answers are kept; the same command, or bare `groundrules`, goes on with them")
