"""Ends a command together with all that it started."""

import contextlib
import os
import signal
import subprocess

GRACE_SECONDS = 2.0


def end_group(process: "subprocess.Popen[bytes]") -> None:
    """End a process that was given a session of its own. A second interrupt only cuts the grace short."""
    with contextlib.suppress(ProcessLookupError, PermissionError):
        os.killpg(process.pid, signal.SIGTERM)
        try:
            with contextlib.suppress(subprocess.TimeoutExpired):
                process.wait(GRACE_SECONDS)
        finally:
            os.killpg(process.pid, signal.SIGKILL)
    process.wait()
