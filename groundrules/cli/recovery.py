"""Puts the state directory in order before every command, and reports on it afterwards."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from groundrules.changes.journal import Journal
from groundrules.cli import output
from groundrules.session import moved
from groundrules.system.errors import GroundrulesError
from groundrules.system.state import notices


@contextmanager
def recovered(root: Path) -> Iterator[None]:
    """Roll back a write that was cut off, and end by printing the notices that the command gathered."""
    start = len(notices)  # the overview runs one command within another
    moved.follow(root)
    try:
        if restored := Journal(root).recover():
            notices.append(f"an earlier write was cut off; put back {', '.join(restored)}")
    except GroundrulesError as error:
        notices.append(str(error))
    try:
        yield
    finally:
        moved.remember(root)
        output.warn_all(dict.fromkeys(notices[start:]))
        del notices[start:]
