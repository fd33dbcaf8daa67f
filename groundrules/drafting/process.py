"""Runs a drafter's program in a process group of its own, without a terminal."""

import os
import selectors
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from groundrules.drafting.reply import NoDraft
from groundrules.system.process_group import end_group

_POLL_SECONDS = 0.05
_KEPT_ERROR_BYTES = 20_000


class Call(NamedTuple):
    command: str | list[str]  # a shell line, or a program and its arguments
    seconds: float
    megabytes: int  # the most that it may print
    folder: Path | None = None
    environment: dict[str, str] | None = None


class Ended(NamedTuple):
    code: int
    printed: bytes
    errors: str  # the end of its standard error


def run(call: Call, prompt: str, check: Callable[[], None], on_line: Callable[[bytes], None]) -> Ended:
    """Run it on a prompt. `check` is called often, and stops it by raising. The group is ended however this ends."""
    with tempfile.TemporaryFile() as given:  # unlike a pipe, it cannot fill up while nobody reads
        given.write(prompt.encode(errors="replace"))
        given.seek(0)
        process = subprocess.Popen(
            call.command,
            shell=isinstance(call.command, str),
            cwd=call.folder,
            env=call.environment,
            stdin=given,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            start_new_session=True,
        )
    with process:
        try:
            printed, errors = _collect(process, call, check, on_line)
        finally:
            end_group(process)
    return Ended(process.returncode, printed, errors.decode(errors="replace"))


def _collect(
    process: "subprocess.Popen[bytes]", call: Call, check: Callable[[], None], on_line: Callable[[bytes], None]
) -> tuple[bytes, bytes]:
    assert process.stdout and process.stderr
    printed, errors, told = bytearray(), bytearray(), 0
    deadline = time.monotonic() + call.seconds
    with selectors.DefaultSelector() as pipes:
        pipes.register(process.stdout, selectors.EVENT_READ, printed)
        pipes.register(process.stderr, selectors.EVENT_READ, errors)
        while True:
            has_exited, before = process.poll() is not None, len(printed)
            for pipe, _ in pipes.select(0 if has_exited else _POLL_SECONDS if pipes.get_map() else _POLL_SECONDS / 10):
                pipe.data.extend(chunk := os.read(pipe.fd, 65536))
                if not chunk:
                    pipes.unregister(pipe.fileobj)
            del errors[:-_KEPT_ERROR_BYTES]
            # Not the end of the pipe: a child left in the background may hold that open.
            if has_exited and len(printed) == before:
                return bytes(printed), bytes(errors)
            if len(printed) > call.megabytes * 1_000_000:
                raise NoDraft(f"printed more than {call.megabytes} MB")
            if (end := printed.rfind(b"\n", before)) >= 0:
                for line in printed[told:end].split(b"\n"):
                    on_line(bytes(line))
                told = end + 1
            check()
            if time.monotonic() > deadline:
                raise NoDraft(f"timed out after {call.seconds:g} s (--assist-timeout allows more)")
