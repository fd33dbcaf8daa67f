"""Finds the markers of a merge conflict that nobody has resolved."""

from collections.abc import Callable

from groundrules.system.errors import FileError
from groundrules.text.patterns import lazy

CONFLICT = "an unresolved merge conflict"

# An edit in an agent's prompt has such lines too, and so has a deeply quoted e-mail.
_MARKER = lazy(r"\ufeff?(?:<{7,} (?!SEARCH\b)\S|\|{7,} \w|>{7,} (?!REPLACE\b)(?:\S+|\w+ \(.*\)|Stashed changes)\s*$)")
_FENCE = lazy(r"\s*(`{3,}(?!.*`)|~{3,}(?=\w|$))(.*)")
_SHELLS = ("sh", "bash", "shell", "zsh", "console")


def refuse_conflict(text: str, path: str, is_unmerged: Callable[[], bool] | None = None) -> None:
    """Raise `FileError` at the first marker. One in a code block is an example, unless `is_unmerged` is given.

    It then counts if git says so, or if it stands among shell commands.
    """
    if not any(f"{mark * 7} " in text for mark in "<|>"):
        return
    fence, language = "", ""
    for number, line in enumerate(text.split("\n"), 1):
        if _MARKER.match(line) and (not fence or (is_unmerged and (language in _SHELLS or is_unmerged()))):
            raise FileError(path, number, f"{CONFLICT}; keep the lines that you want, and delete the markers")
        mark = None if path.endswith((".yaml", ".yml", ".toml")) else _FENCE.match(line)
        if mark and not fence:
            fence, language = mark[1], mark[2].strip()
        elif mark and mark[1].startswith(fence) and not mark[2].strip():
            fence = ""
