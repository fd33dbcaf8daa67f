"""Makes the temporary copy that an agent runs in, so that it meets neither the repository's secrets nor its hooks."""

import contextlib
import os
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

from groundrules.drafting import agents
from groundrules.drafting.selection import MAX_FILE_BYTES, Selection, is_text
from groundrules.evidence.guard import read_heads
from groundrules.system import git
from groundrules.text.encoding import encoding_of, skim
from groundrules.text.masking import masked

NOTE = "PARTIAL-COPY.txt"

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
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )

    def fill(self, check: Callable[[], None]) -> None:
        """Write the files. `check` is called before each, and stops the work by raising."""
        self.folder.mkdir(0o700)
        made = {""}
        for path, data in read_heads(self.selection.root, (file.path for file in self.selection.files), MAX_FILE_BYTES):
            check()
            if is_text(data):
                if (parent := path.rpartition("/")[0]) not in made:
                    os.makedirs(f"{self.folder}/{parent}", exist_ok=True)
                    made.add(parent)
                self._write(path, _without_secrets(data))
        if self.selection.note:
            self._write(NOTE, self.selection.note.encode())

    def make_repository(self) -> None:
        """Make it a repository without history, since Codex starts only in one unless it is told otherwise."""
        with contextlib.suppress(git.GitError):
            git.run(self.folder, f"--git-dir={self.folder}/.git", "init", "--template=")

    def environment(self) -> dict[str, str]:
        """Return our environment without the variables by which an agent would find the repository again."""
        return {name: value for name, value in os.environ.items() if name not in _POINTERS} | {"PWD": str(self.folder)}

    def remove(self) -> None:
        self._remover.communicate()

    def _write(self, path: str, data: bytes) -> None:
        with (
            contextlib.suppress(FileExistsError),  # two names may be one, where the file system ignores case
            open(f"{self.folder}/{path}", "xb", opener=lambda name, flags: os.open(name, flags, 0o400)) as file,
        ):
            file.write(data)


def _without_secrets(data: bytes) -> bytes:
    text = skim(data) if encoding_of(data) in ("utf-16", "utf-32") else data.decode(errors="surrogateescape")
    return masked(text).encode(errors="surrogateescape")
