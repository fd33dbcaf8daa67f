"""Where a sitting can stop, and how it ended. Every front end speaks in these."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import TYPE_CHECKING

from groundrules.model.proposal import Change

if TYPE_CHECKING:
    from groundrules.session.session import Session


class Stop(Enum):
    MENU = auto()  # the gate's escalation
    QUESTIONS = auto()
    REVIEW = auto()  # the diff, to be confirmed
    END = auto()
    CANCELLED = auto()


@dataclass
class Outcome:
    session: "Session | None" = None
    finished: bool = False
    written: Sequence[Change] = ()
    interrupted: bool = False
    remark: str = ""
    error: BaseException | None = None
