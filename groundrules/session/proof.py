"""Runs one of the repository's commands, when the user asks for exactly that."""

import os
import re
import select
import subprocess
import threading
import time
from collections.abc import Callable, Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Any

from groundrules.model.evidence import Command
from groundrules.model.proof import Proof, Status
from groundrules.system.errors import GroundrulesError, UsageError
from groundrules.system.process_group import GRACE_SECONDS, end_group
from groundrules.system.state import StateDirectory
from groundrules.text.patterns import lazy

TIME_LIMIT_SECONDS = 600.0

_FILE = "proofs.json"
_POLL_SECONDS = 0.05
_LONGEST_LINE = 4096
_STYLING = lazy(r"\x1b\[[0-9;?]*[A-Za-z]")


def check_runnable(command: Command) -> None:
    if blank := re.search(r"<[a-z]+>", command.run):
        raise UsageError(f"`{command.run}` cannot be run as it stands: {blank[0]} is for you to fill in")


class Run:
    """Runs the command in a process group of its own, which is ended however the run ends."""

    def __init__(self, root: Path, command: Command, limit: float = TIME_LIMIT_SECONDS) -> None:
        check_runnable(command)
        self._cancelled = threading.Event()
        self._started = time.monotonic()
        self._limit = limit
        self._stopped: Status | None = None
        try:
            self._process = subprocess.Popen(
                command.run,
                shell=True,
                cwd=root / command.cwd,
                env=os.environ | {"NO_COLOR": "1", "PYTHONUNBUFFERED": "1"},
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                start_new_session=True,
            )
        except (OSError, ValueError) as error:
            raise GroundrulesError(f"cannot start `{command.run}`: {error}") from None

    def follow(self, on_line: Callable[[str], None]) -> Proof:
        """Pass on the output until the command ends, runs out of time or is cancelled."""
        try:
            for line in self._lines():
                on_line(_STYLING.sub("", line.decode(errors="replace")).rstrip().rpartition("\r")[2])
        finally:
            seconds = time.monotonic() - self._started
            end_group(self._process)
        if self._stopped or self._cancelled.is_set():
            return Proof(self._stopped or "cancelled", seconds)
        return Proof("failed" if self._process.returncode else "passed", seconds, self._process.returncode)

    def cancel(self) -> None:
        """End the processes, and wait until they are gone. This may be called from another thread."""
        self._cancelled.set()
        end_group(self._process)

    def _lines(self) -> Iterator[bytes]:
        assert self._process.stdout
        rest, exited_at = b"", None
        with self._process.stdout as pipe:
            while not self._cancelled.is_set():
                now = time.monotonic()
                exited_at = exited_at or (now if self._process.poll() is not None else None)
                if not exited_at and now - self._started > self._limit:
                    self._stopped = "timed out"
                    break
                chunk = os.read(pipe.fileno(), 65536) if select.select([pipe], [], [], _POLL_SECONDS)[0] else b""
                *lines, rest = (rest + chunk).split(b"\n")
                yield from (line[:_LONGEST_LINE] for line in lines)
                rest = rest[-_LONGEST_LINE:]
                # A child left in the background may hold the pipe open after the command itself has ended.
                if exited_at and (not chunk or now - exited_at > GRACE_SECONDS):
                    break
                if not chunk:
                    time.sleep(_POLL_SECONDS / 10)
        if rest:
            yield rest


class Proofs:
    """Keeps the last result of each command. Results hold for this machine, so they stay out of the repository."""

    def __init__(self, root: Path) -> None:
        self._state = StateDirectory.of(root)

    def load(self) -> dict[str, Proof]:
        return self._state.salvage(_FILE, _parse) or {}

    def save(self, command: Command, proof: Proof) -> None:
        with self._state.locked():
            proofs = self.load() | {command.line: proof}
            self._state.save(_FILE, {"proofs": {key: asdict(value) for key, value in proofs.items()}})


def _parse(data: dict[str, Any]) -> dict[str, Proof]:
    return {line: Proof(**proof | {"seconds": float(proof["seconds"])}) for line, proof in data["proofs"].items()}
