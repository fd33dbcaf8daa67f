"""Finds the markers of a merge conflict that nobody has resolved."""

import re

from groundrules.system.errors import FileError

CONFLICT = "an unresolved merge conflict"

_START = re.compile(r"^\ufeff?<{7,} (?!SEARCH\b)\S", re.MULTILINE)  # SEARCH opens an edit in an agent's prompt
_FENCE = re.compile(r"\s*(`{3,}(?!.*`)|~{3,}(?=\w|$))(.*)")
_SHELLS = ("sh", "bash", "shell", "zsh")


def refuse_conflict(text: str, path: str, is_instructions: bool = False) -> None:
    """Raise `FileError` at the first marker. One in a code block is an example, except among an agent's commands."""
    if "<<<<<<< " not in text:
        return
    fence, language = "", ""
    for number, line in enumerate(text.split("\n"), 1):
        if _START.match(line) and (not fence or (is_instructions and language in _SHELLS)):
            raise FileError(path, number, f"{CONFLICT}; keep the lines that you want, and delete the markers")
        mark = None if path.endswith((".yaml", ".yml", ".toml")) else _FENCE.match(line)
        if mark and not fence:
            fence, language = mark[1], mark[2].strip()
        elif mark and mark[1].startswith(fence) and not mark[2].strip():
            fence = ""
