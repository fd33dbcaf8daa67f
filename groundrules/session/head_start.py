"""The first scan, made in a second process while this one loads the screen library.

The two take about as long, and both are mostly imports, so a thread would gain nothing.
"""

import atexit
import contextlib
import os
import pickle
import signal
import threading
from pathlib import Path
from typing import BinaryIO

from groundrules.model.evidence import Evidence, Progress

_under_way: dict[Path, BinaryIO] = {}


def begin(root: Path) -> None:
    if threading.active_count() > 1:
        return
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

            def tell(news: str | Evidence) -> None:
                pickle.dump(news, pipe)
                pipe.flush()

            tell(scan(root, tell))
    finally:
        os._exit(0)


def scan(root: Path, progress: Progress) -> Evidence:
    """Where the other process failed, the scan is made again here, so that the fault shows."""
    if pipe := _under_way.pop(root, None):
        with pipe, contextlib.suppress(EOFError, pickle.UnpicklingError):
            while isinstance(news := pickle.load(pipe), str):
                progress(news)
            assert isinstance(news, Evidence)
            return news
    from groundrules.evidence.scan import scan

    return scan(root, progress)
