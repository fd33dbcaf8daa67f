"""Makes the first scan in a forked process, while this one imports Textual and builds the screen.

The two take about as long, and both are mostly imports, so a thread would gain nothing. Whatever the other process
does not deliver is worked out again here, so that a fault shows in the usual way.
"""

import atexit
import contextlib
import os
import pickle
import signal
import threading
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

if TYPE_CHECKING:
    from groundrules.model.evidence import Evidence, Progress

Question = Callable[[Path], bool]

_under_way: dict[Path, BinaryIO] = {}


def begin(root: Path, question: Question | None = None) -> None:
    """Start the scan, unless it is under way.

    A `question` is worked out before it, and `answer` must collect that. A yes makes the scan needless.
    """
    if root in _under_way or threading.active_count() > 1:
        return
    import_module("groundrules.system.yaml")  # both processes need it, and they slow each other down
    reading, writing = os.pipe()
    if process := os.fork():
        os.close(writing)
        _under_way[root] = os.fdopen(reading, "rb")
        atexit.register(os.kill, process, signal.SIGKILL)  # it is never reaped, so the id stays its own
        return
    try:
        os.close(reading)
        for stream in (0, 1, 2):  # or it would keep an SSH session open
            os.dup2(os.open(os.devnull, os.O_RDWR), stream)
        with os.fdopen(writing, "wb") as pipe:

            def send(message: object) -> None:
                pickle.dump(message, pipe)
                pipe.flush()

            if question:
                send(is_needless := question(root))
            if not (question and is_needless):
                send(scan(root, send, with_names=True))
    finally:
        os._exit(0)


def answer(root: Path, question: Question) -> bool:
    """Wait for the answer to the question that `begin` was given."""
    if pipe := _under_way.get(root):
        with contextlib.suppress(EOFError, pickle.UnpicklingError):
            return bool(pickle.load(pipe))
    return question(root)


def scan(root: Path, progress: "Progress" = lambda stage: None, with_names: bool = False) -> "Evidence":
    """Wait for the scan that is under way, or else make one."""
    if pipe := _under_way.pop(root, None):
        with pipe, contextlib.suppress(EOFError, pickle.UnpicklingError):
            while isinstance(message := pickle.load(pipe), str):
                progress(message)
            evidence: Evidence = message
            return evidence
    from groundrules.evidence.scan import scan

    return scan(root, progress, with_names=with_names)


def drop(root: Path) -> None:
    """Give up a scan that nothing has collected, so that a later command does not take it for a fresh one."""
    if pipe := _under_way.pop(root, None):
        pipe.close()
