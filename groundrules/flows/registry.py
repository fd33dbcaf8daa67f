"""Lists the flows. A row is plain data, so reading the list loads none of them."""

from collections.abc import Mapping
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple

from groundrules.model.team import BANKS, TEMPLATES

if TYPE_CHECKING:
    from groundrules.flows.flow import Flow


class FlowRow(NamedTuple):
    """Describes the flow in `flows/<name>/`, whose command is `cli/<name>.py`."""

    team_files: tuple[str, ...] = ()  # a fault in one of these stops the run before its first question
    subject: Mapping[str, Any] = {}  # the saved fields that say what it was started on, with their types
    is_built_in: bool = True  # its questions are ours, so `questions` prints them and bare `groundrules` resumes it


_INIT_FILES = (BANKS["init"], TEMPLATES["agents"])

FLOWS = {
    "init": FlowRow(_INIT_FILES),
    "start": FlowRow(
        (BANKS["start"], TEMPLATES["planning"], TEMPLATES["documents"], *_INIT_FILES), {"document": list | None}
    ),
    "plan": FlowRow(
        (BANKS["plan"],),
        {"sources": list, "files": list, "amend": str, "out": str, "only": int | None, "phase": int | str | None},
    ),
    "gate": FlowRow((), {"sources": list, "mode": str | None, "path": str}),
    "ask": FlowRow(is_built_in=False),
}
BUILT_IN = tuple(name for name, row in FLOWS.items() if row.is_built_in)


def load(name: str) -> "Flow":
    """Import a flow that needs only the evidence. The others are built by their setups, in `session/setups/`."""
    flow: Flow = import_module(f"groundrules.flows.{name}.flow").FLOW
    return flow
