"""Makes the temporary copy that an agent runs in, so that it meets neither the repository's secrets nor its hooks."""

import contextlib
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from subprocess import DEVNULL, PIPE
from typing import IO, cast

from groundrules.drafting import agents, clean_files, copier
from groundrules.drafting.reply import NoDraft, with_last_words
from groundrules.drafting.selection import Selection
from groundrules.system import git

NOTE = "PARTIAL-COPY.txt"
MAX_CORES = 6
BYTES_PER_CORE = 2_000_000  # less is masked sooner than a process starts

_POLL_SECONDS = 0.005
_POINTERS = ("OLDPWD", "INIT_CWD", "CLAUDE_PROJECT_DIR", "GEMINI_PROJECT_DIR")
_REMOVE = 'read -r _; rm -rf "$0" || { chmod -R u+rwx "$0"; rm -rf "$0"; }'


class Copy:
    """A private folder outside the repository. `folder` holds the files, and `beside` has room for an agent's own."""

    def __init__(self, selection: Selection) -> None:
        self.selection = selection
        is_inside = Path(tempfile.gettempdir()).resolve().is_relative_to(selection.root.resolve())
        self.beside = Path(tempfile.mkdtemp("", "groundrules-", "/tmp" if is_inside else None)).resolve()
        self.folder = self.beside / "repository"
        # It waits for the end of its input, which also comes if we are killed.
        self._remover = subprocess.Popen(
            ["/bin/sh", "-c", _REMOVE, self.beside],
            cwd="/",
            env={"PATH": os.pathsep.join([os.defpath, *agents.search_path(selection.root)])},
            stdin=PIPE,
            stdout=DEVNULL,
            stderr=DEVNULL,
            start_new_session=True,
        )
        self._lifeline = cast(IO[bytes], self._remover.stdin)

    def fill(self, check: Callable[[], None]) -> None:
        """Write the files, on several cores if there are many. `check` is called often, and stops it by raising."""
        self.folder.mkdir(0o700)
        paths, size = [file.path for file in self.selection.files], sum(file.size for file in self.selection.files)
        shares = min(MAX_CORES, os.cpu_count() or 1, size // BYTES_PER_CORE) or 1
        known = clean_files.load(self.selection.root)
        with contextlib.ExitStack() as stack:
            reports = [stack.enter_context(tempfile.TemporaryFile()) for _ in range(1, shares)]
            workers = [stack.enter_context(self._worker(paths[n::shares], out)) for n, out in enumerate(reports, 1)]
            clean = copier.copy_files(self.selection.root, self.folder, paths[::shares], known, check)
            for worker, report in zip(workers, reports, strict=True):
                while worker.poll() is None:
                    check()
                    time.sleep(_POLL_SECONDS)
                if worker.returncode:
                    said = worker.communicate()[1].decode(errors="replace")
                    raise NoDraft(with_last_words("could not be given a copy", said))
                report.seek(0)
                clean.update(report.read().decode().split())
        if clean != known:
            clean_files.save(self.selection.root, clean)
        if self.selection.note:
            copier.write(f"{self.folder / NOTE}", self.selection.note.encode())

    def make_repository(self) -> None:
        """Make it a repository without history, since Codex starts only in one unless it is told otherwise."""
        with contextlib.suppress(git.GitError):
            git.run(self.folder, f"--git-dir={self.folder}/.git", "init", "--template=")

    def environment(self) -> dict[str, str]:
        """Return our environment without the variables by which an agent would find the repository again."""
        return {name: value for name, value in os.environ.items() if name not in _POINTERS} | {"PWD": str(self.folder)}

    def drop(self) -> None:
        """Start its removal."""
        self._lifeline.close()

    def wait(self) -> None:
        """Wait until it is removed."""
        self._remover.wait()

    @contextlib.contextmanager
    def _worker(self, paths: list[str], report: IO[bytes]) -> Iterator["subprocess.Popen[bytes]"]:
        # -P keeps the current folder, which is the user's repository, out of the import path.
        command = [sys.executable, "-P", "-m", copier.__name__, str(self.selection.root), str(self.folder)]
        with tempfile.TemporaryFile() as given:
            given.write(os.fsencode("\0".join(paths)))
            given.seek(0)
            held = [self._lifeline.fileno()]  # so that the removal starts only once nothing is written any more
            worker = subprocess.Popen(command, stdin=given, stdout=report, stderr=PIPE, pass_fds=held)
        with worker:
            try:
                yield worker
            finally:
                worker.kill()
