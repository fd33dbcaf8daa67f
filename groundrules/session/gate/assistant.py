"""Runs the program that `--assist` names."""

import contextlib
import os
import select
import subprocess
import tempfile
import threading
import time
from collections.abc import Callable
from pathlib import Path

from groundrules.flows.gate.assist.reply import NoOpinion
from groundrules.session import agent_folder
from groundrules.system.process_group import end_group
from groundrules.text.masking import masked

MAX_OUTPUT_BYTES = 1_000_000

_POLL_SECONDS = 0.05
_KEPT_ERROR_BYTES = 2000


class Assistant:
    """Runs it in a process group of its own, without a terminal. The group is ended however a call ends."""

    def __init__(self, command: str, limit: float, announce: Callable[[str], None]) -> None:
        self.announce = announce
        self._command, self._limit = command, limit
        self._running = threading.Lock()
        self._is_skipped = self._is_closed = False

    def notice(self, about: str) -> str:
        return f"waiting for the assistant's opinion on {about}, for {self._limit:g} s at most"

    def ask(self, prompt: str, about: str, root: Path) -> bytes:
        """Run it on a prompt and give what it printed, or raise `NoOpinion`."""
        self._is_skipped = False
        self.announce(self.notice(about))
        with self._running, contextlib.ExitStack() as cleanup:
            if self._is_closed:
                raise NoOpinion("was stopped")
            process = self._start(prompt, root, cleanup)
            with process:
                try:
                    printed, errors = self._collect(process)
                finally:
                    end_group(process)
        if code := process.returncode:
            last_words = masked(errors.decode(errors="replace")).strip().rpartition("\n")[2][-200:]
            ending = f"failed with exit code {code}" if code > 0 else f"was ended by signal {-code}"
            raise NoOpinion(f"{ending} ({last_words})" if last_words else ending)
        return printed

    def skip(self) -> None:
        """Give up on the call that another thread is waiting for."""
        self._is_skipped = True

    def close(self) -> None:
        """Wait until its processes are gone, and let no more start."""
        self._is_closed = True
        with self._running:
            return

    def _start(self, prompt: str, root: Path, cleanup: contextlib.ExitStack) -> "subprocess.Popen[bytes]":
        command, folder = self._command, None
        try:
            if agent_folder.names_an_agent(command):
                command = agent_folder.with_absolute_paths(command)
                folder = cleanup.enter_context(agent_folder.empty_folder(root))
            with tempfile.TemporaryFile() as given:  # unlike a pipe, it cannot fill up while nobody reads
                given.write(prompt.encode(errors="replace"))
                given.seek(0)
                return subprocess.Popen(
                    command,
                    shell=True,
                    cwd=folder,
                    env=agent_folder.environment(folder) if folder else None,
                    stdin=given,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.PIPE,
                    start_new_session=True,
                )
        except OSError as error:
            raise NoOpinion(f"could not be started ({error.strerror})") from None

    def _collect(self, process: "subprocess.Popen[bytes]") -> tuple[bytes, bytes]:
        assert process.stdout and process.stderr
        printed, errors = bytearray(), bytearray()
        pipes = {process.stdout.fileno(): printed, process.stderr.fileno(): errors}
        deadline = time.monotonic() + self._limit
        while True:
            has_exited = process.poll() is not None
            ready = select.select([*pipes], [], [], _POLL_SECONDS)[0]
            for pipe in ready:
                pipes[pipe] += (chunk := os.read(pipe, 65536))
                if not chunk:
                    del pipes[pipe]
            del errors[:-_KEPT_ERROR_BYTES]
            # Not the end of the pipe: a child left in the background may hold that open.
            if has_exited and process.stdout.fileno() not in ready:
                return bytes(printed), bytes(errors)
            if len(printed) > MAX_OUTPUT_BYTES:
                raise NoOpinion(f"printed more than {MAX_OUTPUT_BYTES // 1_000_000} MB")
            if self._is_skipped or self._is_closed:
                raise NoOpinion("was stopped")
            if time.monotonic() > deadline:
                raise NoOpinion(f"timed out after {self._limit:g} s (--assist-timeout allows more)")
