"""Names where a run can stand and how it can end, the same for every front end."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import TYPE_CHECKING

from groundrules.model.proposal import Change

if TYPE_CHECKING:
    from groundrules.session.session import Session


class Stop(Enum):
    OFFER = auto()  # to let an agent draft; only the app makes it
    WAITING = auto()  # for a draft
    MENU = auto()  # the gate has stopped the request
    QUESTIONS = auto()
    REVIEW = auto()  # the diff, to be confirmed
    END = auto()
    CANCELLED = auto()


class Ending(Enum):
    """Says what follows the last question."""

    REVIEW = auto()
    WRITE = auto()  # --yes
    NOTHING = auto()  # --dry-run, and `ask`


@dataclass
class Outcome:
    session: "Session | None" = None
    finished: bool = False
    written: Sequence[Change] = ()
    interrupted: bool = False
    remark: str = ""
    error: BaseException | None = None
