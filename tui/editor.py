"""Opens a text in the user's editor."""

import os
import shlex
import shutil
import subprocess
import tempfile
from pathlib import Path

from groundrules.system.errors import FileError, GroundrulesError
from groundrules.text.encoding import decode


def command() -> list[str]:
    chosen = os.environ.get("VISUAL") or os.environ.get("EDITOR") or next(filter(shutil.which, ("nano", "vi")), "")
    try:
        words = shlex.split(chosen)
    except ValueError as error:
        raise GroundrulesError(f"$EDITOR cannot be read: {error}") from None
    if not words or not shutil.which(words[0]):
        raise GroundrulesError(f"The editor {chosen} was not found." if words else "Set $EDITOR to edit a file here.")
    return words


def edit(editor: list[str], name: str, content: bytes) -> str:
    """Edit a copy outside the repository, and return its text. If that fails, the copy is kept."""
    copy = Path(tempfile.mkdtemp(prefix="groundrules-")) / name
    copy.write_bytes(content)
    had_terminal = os.isatty(0)
    try:
        status = subprocess.call([*editor, str(copy)])
        if status and not (had_terminal and not os.isatty(0)):  # after a dropped connection, what was saved counts
            raise GroundrulesError(
                f"The editor exited with status {status}, so its text was not taken. It is in {copy}"
            )
        text = decode(copy.read_bytes(), str(copy), "utf-8")
    except OSError as error:
        raise FileError(str(error.filename), None, str(error.strerror)) from None
    shutil.rmtree(copy.parent)
    return text
